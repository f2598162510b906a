package figment.engine.boosting;

import java.util.random.RandomGenerator;

/**
 * A split feature: the difference between two channel values, each read at an offset from the pixel. Channel 0 is all
 * zeros, so a feature may also be a single value.
 */
record PixelDifferenceFeature(ChannelOffset first, ChannelOffset second) {
    private static final ChannelOffset ZERO_CHANNEL = new ChannelOffset(0, 0, 0);

    static PixelDifferenceFeature createRandom(int channelCount, int maxOffset, RandomGenerator random) {
        int channel = random.nextInt(1, channelCount);
        ChannelOffset center = new ChannelOffset(channel, 0, 0);
        ChannelOffset displaced = center.displaceRandomly(maxOffset, maxOffset, random);
        return switch (random.nextInt(8)) {
            case 0, 1 -> new PixelDifferenceFeature(center, ZERO_CHANNEL);
            case 2, 3, 4, 5 -> new PixelDifferenceFeature(displaced, ZERO_CHANNEL);
            case 6 -> new PixelDifferenceFeature(displaced, center);
            default ->
                new PixelDifferenceFeature(displaced, displaced.displaceRandomly(maxOffset / 2, maxOffset, random));
        };
    }

    /** Returns this feature with its first offset displaced or, with probability 1/3, unchanged. */
    PixelDifferenceFeature perturb(int maxOffset, RandomGenerator random) {
        ChannelOffset displaced = first.displaceRandomly(Math.max(2, maxOffset / 3), maxOffset, random);
        return random.nextInt(3) == 0 ? this : new PixelDifferenceFeature(displaced, second);
    }

    /** A channel index and an offset in pixels. */
    record ChannelOffset(int channel, int x, int y) {
        /**
         * Adds a step of uniform direction and log-uniform length, and clamps each coordinate to ±{@code maxOffset}.
         */
        ChannelOffset displaceRandomly(int maxStepLength, int maxOffset, RandomGenerator random) {
            double length = StrictMath.pow(maxStepLength + 0.5, random.nextDouble());
            double angle = random.nextDouble(2 * Math.PI);
            return new ChannelOffset(
                    channel,
                    Math.clamp(x + Math.round(length * StrictMath.cos(angle)), -maxOffset, maxOffset),
                    Math.clamp(y + Math.round(length * StrictMath.sin(angle)), -maxOffset, maxOffset));
        }

        int toArrayOffset(QuantizedFeatureStack featureStack) {
            return featureStack.getOffset(channel, x, y);
        }
    }
}

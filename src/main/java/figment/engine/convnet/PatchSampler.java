package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.image.Size;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Renders training patches, with geometric and photometric augmentation. Immutable. */
final class PatchSampler {
    /** The probability that a patch is centered near a foreground pixel, which keeps thin structures from being rare. */
    private static final double FOREGROUND_PROBABILITY = 0.5;

    /** The other patches are aligned with the pixel grid, since interpolation blurs structures one pixel wide. */
    private static final double WARP_PROBABILITY = 0.3;

    private static final double MAX_LOG_ZOOM = 0.25;
    private static final double MAX_LOG_STRETCH = 0.12;

    /** The standard deviation of the rotation of an upright patch, in radians. */
    private static final double TILT_DEVIATION = 0.15;

    private static final double MAX_LOG_GAIN = 0.3;

    /** The standard deviation of an input's offset, in standard deviations of that input. */
    private static final double OFFSET_DEVIATION = 0.3;

    private static final double GRAYSCALE_PROBABILITY = 0.1;
    private static final int MAX_CENTERS_PER_IMAGE = 4096;

    private final List<Centers> foregroundCenters;
    private final List<Centers> backgroundCenters;
    private final List<ChannelStatistics> statistics;
    private final boolean isColor;

    /** A sample of the indices of the pixels that have one label in {@code image}. */
    private record Centers(LabeledImage image, int[] pixels) {
        static Centers of(LabeledImage image, GrayF32 coverage) {
            int[] pixels = IntStream.range(0, coverage.data.length)
                    .filter(i -> coverage.data[i] > 0)
                    .toArray();
            int count = Math.min(pixels.length, MAX_CENTERS_PER_IMAGE);
            SplittableRandom random = new SplittableRandom(0);
            return new Centers(
                    image,
                    IntStream.range(0, count)
                            .map(i -> pixels[(int) ((i + random.nextDouble()) * pixels.length / count)])
                            .toArray());
        }
    }

    /**
     * Creates a sampler of {@code images}, each of which must have a labeled pixel.
     *
     * @param statistics the channel statistics of the training set
     * @param isColor whether the channels are lightness and chroma, so that some patches can be made gray
     */
    PatchSampler(List<LabeledImage> images, List<ChannelStatistics> statistics, boolean isColor) {
        foregroundCenters = listCenters(images, LabeledImage::foreground);
        backgroundCenters = listCenters(images, LabeledImage::background);
        this.statistics = statistics;
        this.isColor = isColor;
    }

    private static List<Centers> listCenters(List<LabeledImage> images, Function<LabeledImage, GrayF32> getCoverage) {
        return images.stream()
                .map(image -> Centers.of(image, getCoverage.apply(image)))
                .filter(centers -> centers.pixels.length > 0)
                .toList();
    }

    /**
     * Renders one patch. Pixels outside the image are 0 in both tensors.
     *
     * @param rotates whether the patch has any orientation, or is upright; its other parameters do not depend on this
     * @param labels receives the foreground and background coverage
     */
    void sample(boolean rotates, RandomGenerator random, Tensor input, Tensor labels) {
        boolean isForeground = random.nextDouble() < FOREGROUND_PROBABILITY;
        List<Centers> candidates = backgroundCenters.isEmpty() || (isForeground && !foregroundCenters.isEmpty())
                ? foregroundCenters
                : backgroundCenters;
        Centers centers = candidates.get(random.nextInt(candidates.size()));
        LabeledImage image = centers.image;
        int center = centers.pixels[random.nextInt(centers.pixels.length)];
        BilinearWarp warp = new BilinearWarp(
                createTransform(center, image.size(), input.width, rotates, random), image.size(), input.width);
        warp.write(warp.interpolate(image.foreground()), new InputTransform(0, 1, 0), labels, 0);
        warp.write(warp.interpolate(image.background()), new InputTransform(0, 1, 0), labels, 1);

        List<float[]> channels =
                image.channels().stream().map(warp::interpolate).toList();
        List<ChannelStatistics> imageStatistics = new ArrayList<>(image.statistics());
        if (isColor && random.nextDouble() < GRAYSCALE_PROBABILITY) {
            for (int channel = 1; channel < channels.size(); channel++) {
                Arrays.fill(channels.get(channel), 0);
                imageStatistics.set(channel, new ChannelStatistics(0, 0));
            }
        }
        double logGain = random.nextDouble(-MAX_LOG_GAIN, MAX_LOG_GAIN);
        int inputIndex = 0;
        for (InputTransform transform : InputTransform.listFor(statistics, imageStatistics)) {
            float gain = (float) StrictMath.exp(logGain + random.nextDouble(-MAX_LOG_GAIN, MAX_LOG_GAIN) / 2);
            float offset = gain * transform.offset() + (float) (OFFSET_DEVIATION * random.nextGaussian());
            InputTransform jittered = new InputTransform(transform.channel(), gain * transform.scale(), offset);
            warp.write(channels.get(transform.channel()), jittered, input, inputIndex++);
        }
    }

    /** Returns a random map from patch pixels to image pixels, such that the patch contains the pixel {@code center}. */
    private static AffineTransform createTransform(
            int center, Size size, int side, boolean rotates, RandomGenerator random) {
        int x = jitter(center % size.width(), size.width(), side, random);
        int y = jitter(center / size.width(), size.height(), side, random);
        AffineTransform transform = AffineTransform.getTranslateInstance(x, y);
        int quadrants = random.nextInt(4);
        if (rotates) transform.quadrantRotate(quadrants);
        if (random.nextDouble() < WARP_PROBABILITY) {
            double anyAngle = random.nextDouble(Math.PI / 2), tilt = TILT_DEVIATION * random.nextGaussian();
            transform.rotate(StrictMath.cos(rotates ? anyAngle : tilt), StrictMath.sin(rotates ? anyAngle : tilt));
            double zoom = StrictMath.exp(random.nextDouble(-MAX_LOG_ZOOM, MAX_LOG_ZOOM));
            double stretch = StrictMath.exp(random.nextDouble(-MAX_LOG_STRETCH, MAX_LOG_STRETCH));
            transform.scale(zoom * stretch, zoom / stretch);
        }
        if (random.nextBoolean()) transform.scale(-1, 1);
        transform.translate(-side / 2.0, -side / 2.0);
        return transform;
    }

    /** Shifts a coordinate randomly, and keeps most of the patch inside the image. */
    private static int jitter(int coordinate, int length, int side, RandomGenerator random) {
        int margin = Math.min(side * 3 / 8, length / 2);
        return Math.clamp(coordinate + (long) random.nextInt(-side / 4, side / 4), margin, length - margin);
    }
}

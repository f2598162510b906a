package figment.engine.convnet;

import java.util.ArrayList;
import java.util.List;

/** One network input: {@code scale * value + offset} of an image channel, clamped to bound the effect of outliers. */
record InputTransform(int channel, float scale, float offset) {
    static final int INPUTS_PER_CHANNEL = 2;

    private static final float MAX_INPUT = 16;

    /** Added to an image's deviation, relative to the training set's, so that a uniform image stays uniform. */
    private static final float DEVIATION_EPSILON = 0.2f;

    /**
     * Returns two inputs per channel: one standardized over the training set, which keeps absolute intensity, and one
     * standardized over its own image, which is invariant to exposure.
     */
    static List<InputTransform> listFor(List<ChannelStatistics> trainingSet, List<ChannelStatistics> image) {
        List<InputTransform> transforms = new ArrayList<>();
        for (int channel = 0; channel < trainingSet.size(); channel++) {
            ChannelStatistics pooled = trainingSet.get(channel), own = image.get(channel);
            transforms.add(standardize(channel, pooled.mean(), pooled.deviation()));
            transforms.add(standardize(channel, own.mean(), own.deviation() + DEVIATION_EPSILON * pooled.deviation()));
        }
        return transforms;
    }

    private static InputTransform standardize(int channel, float mean, float deviation) {
        return new InputTransform(channel, 1 / deviation, -mean / deviation);
    }

    float apply(float value) {
        float input = scale * value + offset;
        return input > MAX_INPUT ? MAX_INPUT : input < -MAX_INPUT ? -MAX_INPUT : input;
    }
}

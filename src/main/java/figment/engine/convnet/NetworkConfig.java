package figment.engine.convnet;

import figment.kernel.Convolution;
import java.util.Arrays;

/**
 * Hyperparameters of {@link NetworkTrainer}.
 *
 * @param widths the channel count of each U-Net level from the finest, each a multiple of 4
 * @param patchSide the side of a training patch in pixels, a multiple of {@code 2^(widths.length - 1)}
 * @param batchSize the patches per step, which are computed in parallel
 * @param learningRate the initial rate, which decays linearly to 0
 * @param weightDecay relative to the learning rate
 */
public record NetworkConfig(
        int[] widths, int patchSide, int batchSize, int stepCount, float learningRate, float weightDecay) {
    public NetworkConfig {
        if (Arrays.stream(widths).anyMatch(width -> width < 1 || width % Convolution.OUTPUT_BLOCK != 0))
            throw new IllegalArgumentException(
                    "widths must be positive multiples of 4, but are " + Arrays.toString(widths));
        int multiple = 1 << (widths.length - 1);
        if (patchSide % multiple != 0)
            throw new IllegalArgumentException("patchSide must be a multiple of " + multiple + ", but is " + patchSide);
    }

    public NetworkConfig withStepCount(int count) {
        return new NetworkConfig(widths, patchSide, batchSize, count, learningRate, weightDecay);
    }
}

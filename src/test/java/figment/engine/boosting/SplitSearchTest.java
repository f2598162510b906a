package figment.engine.boosting;

import static figment.engine.boosting.BoostingFixtures.createExample;
import static figment.engine.boosting.BoostingFixtures.createInput;
import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.boosting.BinnedFeatureMatrix.Split;
import figment.engine.boosting.PixelDifferenceFeature.ChannelOffset;
import figment.job.Job;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Searches one batch with 16 consecutive samples of each of four pixels. At a logit of 0, a pixel has the gradient sum
 * {@code G = 16 * (target - 1/2)} and the Hessian sum {@code H = 4}. A node's gain is {@code G² / (H + l2)}.
 */
class SplitSearchTest {
    private static final int SAMPLE_COUNT = 64;
    private static final int SAMPLES_PER_PIXEL = 16;
    private static final float[] ASCENDING = {10, 20, 30, 40};
    private static final float[] ALTERNATING = {50, 60, 50, 60};

    /** The test {@code value > threshold} on an input channel, numbered from 0. */
    private record ThresholdSplit(int channel, int threshold) {}

    /** Returns the splits of all levels, searched on the first {@code pixelCount} pixels. */
    private static List<ThresholdSplit> findSplits(
            int treeDepth, float l2Regularization, int pixelCount, float[] targets, float[]... channels) {
        BoostingExample example = createExample(createInput(channels), targets, 0);
        PixelSampleBatches samples = new PixelSampleBatches(List.of(example), 1, SAMPLE_COUNT, 1, Job.serial());
        BinnedFeatureMatrix featureMatrix = new BinnedFeatureMatrix(samples, channels.length);
        List<PixelDifferenceFeature> features = IntStream.rangeClosed(1, channels.length)
                .mapToObj(channel ->
                        new PixelDifferenceFeature(new ChannelOffset(channel, 0, 0), new ChannelOffset(0, 0, 0)))
                .toList();
        featureMatrix.replaceColumns(IntStream.range(0, channels.length).toArray(), features, Job.serial());
        long[] gradientHessians = IntStream.range(0, SAMPLE_COUNT)
                .mapToLong(sample -> PackedGradientHessian.compute(0, samples.targets[sample]))
                .toArray();
        BoostingConfig config = new BoostingConfig(4, treeDepth, 1, 0, l2Regularization, SAMPLE_COUNT, 1, 1, 2);

        List<Split> splits = new SplitSearch(featureMatrix, 0, gradientHessians, config)
                .findSplits(range -> range.accept(0, pixelCount * SAMPLES_PER_PIXEL), new SplittableRandom(1));

        return splits.stream()
                .map(split -> new ThresholdSplit(split.column(), featureMatrix.getThreshold(split)))
                .toList();
    }

    @Test
    void selectsChannelAndThresholdWithHighestGain() {
        // G = -8, -8, -8, 8. Gains: 24²/13 + 8²/5 = 57.1 at 30; 16²/9 = 28.4 at 20 and on the alternating channel.
        assertThat(findSplits(1, 1, 4, new float[] {0, 0, 0, 1}, ALTERNATING, ASCENDING))
                .startsWith(new ThresholdSplit(1, 30));
    }

    @Test
    void secondLevelIsConditionedOnFirst() {
        // G = -8, 0, 4, 8. Root gains: 8²/9 + 12²/9 = 23.1 on channel 0; 4²/9 + 8²/9 = 8.9 on channel 1.
        // Below that root, repeating it gives 23.1 again, and channel 1 gives (8² + 4² + 8²)/5 = 28.8.
        assertThat(findSplits(2, 1, 4, new float[] {0, 0.5f, 0.75f, 1}, new float[] {10, 10, 20, 20}, ALTERNATING))
                .startsWith(new ThresholdSplit(0, 10), new ThresholdSplit(1, 50));
    }

    @Test
    void l2RegularizationFavorsLargerNodes() {
        float[] targets = {0, 0.4375f, 0.625f, 0.6875f}; // G = -8, -1, 2, 3

        // 8²/5 + 4²/13 = 14.0 at 10; (9² + 5²)/9 = 11.8 at 20.
        assertThat(findSplits(1, 1, 4, targets, ASCENDING)).startsWith(new ThresholdSplit(0, 10));
        // 8²/104 + 4²/112 = 0.76 at 10; (9² + 5²)/108 = 0.98 at 20.
        assertThat(findSplits(1, 100, 4, targets, ASCENDING)).startsWith(new ThresholdSplit(0, 20));
    }

    @Test
    void ignoresSamplesOutsideTrainingRanges() {
        float[] targets = {0.25f, 0.75f, 0, 0}; // G = -4, 4, -8, -8

        // All pixels: 16²/9 = 28.4 at 20; 4²/5 + 12²/13 = 14.3 at 10. The first two pixels: 0 at 20; 6.4 at 10.
        assertThat(findSplits(1, 1, 4, targets, ASCENDING)).startsWith(new ThresholdSplit(0, 20));
        assertThat(findSplits(1, 1, 2, targets, ASCENDING)).startsWith(new ThresholdSplit(0, 10));
    }

    @Test
    void padsShallowTreeWithSplitsThatNoValueExceeds() {
        assertThat(findSplits(1, 1, 4, new float[] {0, 0, 1, 1}, ASCENDING))
                .extracting(ThresholdSplit::threshold)
                .containsExactly(20, 127, 127, 127, 127, 127);
    }
}

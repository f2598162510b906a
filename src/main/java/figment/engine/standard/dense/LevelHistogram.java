package figment.engine.standard.dense;

import static figment.engine.convnet.LogitPlane.LEVEL_COUNT;

import boofcv.struct.image.GrayF32;
import figment.engine.convnet.LogitPlane;
import figment.image.ops.LogitMath;
import java.util.Arrays;

/**
 * The pixels of a {@link LogitPlane} by level, from which the IoU at any threshold follows.
 *
 * @param foregroundCounts the true or expected number of foreground pixels per level
 */
record LevelHistogram(double[] pixelCounts, double[] foregroundCounts) {
    /** Counts against a ground-truth coverage map of the same size. */
    static LevelHistogram of(LogitPlane logits, GrayF32 foreground) {
        LevelHistogram histogram = new LevelHistogram(new double[LEVEL_COUNT], new double[LEVEL_COUNT]);
        for (int i = 0; i < foreground.data.length; i++) {
            histogram.pixelCounts[logits.getLevel(i)]++;
            if (foreground.data[i] > 0.5f) histogram.foregroundCounts[logits.getLevel(i)]++;
        }
        return histogram;
    }

    /** Takes the logits as calibrated probabilities. The lowest level, to which logits saturate, counts as 0. */
    static LevelHistogram ofExpected(LogitPlane logits) {
        LevelHistogram histogram = new LevelHistogram(new double[LEVEL_COUNT], new double[LEVEL_COUNT]);
        for (int i = 0; i < logits.values().length; i++) histogram.pixelCounts[logits.getLevel(i)]++;
        for (int level = 1; level < LEVEL_COUNT; level++)
            histogram.foregroundCounts[level] =
                    histogram.pixelCounts[level] * LogitMath.sigmoid(LogitPlane.decode(level));
        return histogram;
    }

    /** Returns the fraction of the pixels at the levels from {@code thresholdLevel} up. */
    double computeFraction(int thresholdLevel) {
        return Arrays.stream(pixelCounts, thresholdLevel, LEVEL_COUNT).sum()
                / Arrays.stream(pixelCounts).sum();
    }

    /** Returns the IoU of the levels from {@code thresholdLevel} up. It is 1 if both masks are empty. */
    double computeIou(int thresholdLevel) {
        double intersection = 0, union = 0;
        for (int level = 0; level < LEVEL_COUNT; level++) {
            if (level >= thresholdLevel) intersection += foregroundCounts[level];
            union += level >= thresholdLevel ? pixelCounts[level] : foregroundCounts[level];
        }
        return union == 0 ? 1 : intersection / union;
    }
}

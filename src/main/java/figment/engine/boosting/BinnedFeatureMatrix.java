package figment.engine.boosting;

import figment.job.Job;
import figment.kernel.ComputeKernels;
import figment.kernel.ObliviousTrees;
import java.util.List;

/**
 * Column-major matrix of feature values, with one column per candidate feature and one row per sample. Each column is
 * quantized into {@value #BIN_COUNT} quantile bins.
 */
final class BinnedFeatureMatrix {
    static final int BIN_COUNT = 16;

    private static final int QUANTILE_SAMPLE_COUNT = 1024;

    /** Samples of consecutive examples are adjacent, so a task with several examples writes whole cache lines. */
    private static final int EXAMPLES_PER_TASK = 8;

    private final PixelSampleBatches samples;
    private final PixelDifferenceFeature[] features;

    /** Bin indices by column, followed by a column of zeros that the tree kernel subtracts. */
    final byte[] bins;

    /** Per column, the largest feature value in each bin. */
    private final byte[] binUpperBounds;

    BinnedFeatureMatrix(PixelSampleBatches samples, int columnCount) {
        this.samples = samples;
        features = new PixelDifferenceFeature[columnCount];
        bins = new byte[(columnCount + 1) * samples.getSampleCount()];
        binUpperBounds = new byte[columnCount * BIN_COUNT];
    }

    /** Assigns {@code newFeatures.get(i)} to {@code columns[i]} and recomputes those columns. */
    void replaceColumns(int[] columns, List<PixelDifferenceFeature> newFeatures, Job job) {
        for (int i = 0; i < columns.length; i++) features[columns[i]] = newFeatures.get(i);
        List<byte[]> binOfValue = job.map(columns.length, i -> computeQuantileBins(columns[i]));
        job.forRanges(samples.getExampleCount(), EXAMPLES_PER_TASK, (from, to) -> {
            for (int i = 0; i < columns.length; i++) {
                for (int example = from; example < to; example++)
                    samples.writeBins(
                            newFeatures.get(i), binOfValue.get(i), example, bins, getColumnOffset(columns[i]));
            }
        });
    }

    /** Sets a column's bin bounds, and returns a lookup table from {@code value & 0xFF} to bin index. */
    private byte[] computeQuantileBins(int column) {
        int[] counts = samples.computeHistogram(features[column], QUANTILE_SAMPLE_COUNT);
        byte[] table = new byte[256];
        int bin = 0;
        int remainingCount = QUANTILE_SAMPLE_COUNT;
        for (int value = -128, binSampleCount = 0; value < 128; value++) {
            table[value & 0xFF] = (byte) bin;
            for (int laterBin = bin; laterBin < BIN_COUNT; laterBin++)
                binUpperBounds[column * BIN_COUNT + laterBin] = (byte) value;
            binSampleCount += counts[value + 128];
            if (bin < BIN_COUNT - 1 && binSampleCount > 0 && binSampleCount * (BIN_COUNT - bin) >= remainingCount) {
                remainingCount -= binSampleCount;
                binSampleCount = 0;
                bin++;
            }
        }
        return table;
    }

    int getColumnCount() {
        return features.length;
    }

    int getColumnOffset(int column) {
        return column * samples.getSampleCount();
    }

    PixelDifferenceFeature getFeature(Split split) {
        return features[split.column];
    }

    /** Returns the threshold on the unbinned feature value that is equivalent to {@code split}. */
    byte getThreshold(Split split) {
        return binUpperBounds[split.column * BIN_COUNT + split.bin];
    }

    /** Writes the leaf index of each sample in {@code batch}, for the tree defined by {@code splits}. */
    void computeLeafIndices(List<Split> splits, int batch, byte[] leafIndices) {
        int[] offsets = new int[2 * ObliviousTrees.DEPTH];
        byte[] thresholds = new byte[ObliviousTrees.DEPTH];
        for (int level = 0; level < ObliviousTrees.DEPTH; level++) {
            offsets[2 * level] = getColumnOffset(splits.get(level).column);
            offsets[2 * level + 1] = getColumnOffset(getColumnCount());
            thresholds[level] = (byte) splits.get(level).bin;
        }
        ComputeKernels.PREFERRED.computeLeafIndices(
                new ObliviousTrees(offsets, thresholds, new byte[0]), 0, bins, batch * samples.batchSize, leafIndices);
    }

    /** The test that a sample's bin in {@code column} is greater than {@code bin}. */
    record Split(int column, int bin) {}
}

package figment.engine.boosting;

import static figment.engine.boosting.BinnedFeatureMatrix.BIN_COUNT;

import figment.engine.boosting.BinnedFeatureMatrix.Split;
import figment.job.Job;
import figment.kernel.ObliviousTrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * Greedy histogram-based split search for one oblivious tree. At each level it selects, among randomly drawn columns,
 * the split that maximizes {@code G² / (H + l2Regularization)} summed over all child nodes, where G and H are a node's
 * gradient and Hessian sums.
 */
final class SplitSearch {
    /** Number of columns drawn, with replacement, at each level. */
    private static final int CANDIDATES_PER_LEVEL = 18;

    private static final int HISTOGRAM_LENGTH = ObliviousTrees.LEAF_COUNT / 2 * BIN_COUNT;

    private final BinnedFeatureMatrix featureMatrix;
    private final int batchStart;
    private final long[] gradientHessians;
    private final int treeDepth;
    private final float l2Regularization;

    /** Per sample, the histogram offset of its current node: the node index times {@code BIN_COUNT}. */
    private final int[] nodeOffsets;

    private final long[] firstHistogram = new long[HISTOGRAM_LENGTH];
    private final long[] secondHistogram = new long[HISTOGRAM_LENGTH];
    private Split bestSplit = new Split(0, 0);
    private float bestGain;

    SplitSearch(BinnedFeatureMatrix featureMatrix, int batchStart, long[] gradientHessians, BoostingConfig config) {
        this.featureMatrix = featureMatrix;
        this.batchStart = batchStart;
        this.gradientHessians = gradientHessians;
        treeDepth = config.treeDepth();
        l2Regularization = config.l2Regularization();
        nodeOffsets = new int[gradientHessians.length];
    }

    /**
     * Returns {@link ObliviousTrees#DEPTH} splits, root first.
     *
     * @param trainingRanges calls its argument with each range of batch indices to train on
     */
    List<Split> findSplits(Consumer<Job.Range> trainingRanges, RandomGenerator random) {
        List<Split> splits = new ArrayList<>();
        for (int level = 0; level < treeDepth; level++) {
            bestGain = -1;
            for (int candidate = 0; candidate < CANDIDATES_PER_LEVEL; candidate += 2) {
                int firstColumn = random.nextInt(featureMatrix.getColumnCount());
                int secondColumn = random.nextInt(featureMatrix.getColumnCount());
                Arrays.fill(firstHistogram, 0, BIN_COUNT << level, 0);
                Arrays.fill(secondHistogram, 0, BIN_COUNT << level, 0);
                trainingRanges.accept((from, to) -> accumulateHistograms(
                        featureMatrix.getColumnOffset(firstColumn) + batchStart,
                        featureMatrix.getColumnOffset(secondColumn) + batchStart,
                        from,
                        to));
                updateBestSplit(firstColumn, firstHistogram, 1 << level);
                updateBestSplit(secondColumn, secondHistogram, 1 << level);
            }
            splits.add(bestSplit);
            int columnOffset = featureMatrix.getColumnOffset(bestSplit.column()) + batchStart;
            for (int i = 0; i < nodeOffsets.length; i++)
                nodeOffsets[i] = 2 * nodeOffsets[i]
                        + ((bestSplit.bin() - featureMatrix.bins[columnOffset + i]) >>> 31) * BIN_COUNT;
        }
        // A shallower tree is padded with splits that no sample exceeds.
        while (splits.size() < ObliviousTrees.DEPTH) splits.add(new Split(bestSplit.column(), BIN_COUNT - 1));
        return splits;
    }

    /** Fills two histograms in one pass to share memory reads. The index masks only eliminate bounds checks. */
    private void accumulateHistograms(int firstOffset, int secondOffset, int from, int to) {
        byte[] bins = featureMatrix.bins;
        long[] a = firstHistogram;
        long[] b = secondHistogram;
        for (int i = from; i < to; i++) {
            a[(nodeOffsets[i] + bins[firstOffset + i]) & (a.length - 1)] += gradientHessians[i];
            b[(nodeOffsets[i] + bins[secondOffset + i]) & (b.length - 1)] += gradientHessians[i];
        }
    }

    private void updateBestSplit(int column, long[] histogram, int nodeCount) {
        float[] gains = new float[BIN_COUNT - 1];
        for (int node = 0; node < nodeCount * BIN_COUNT; node += BIN_COUNT) {
            long total = 0;
            for (int bin = 0; bin < BIN_COUNT; bin++) total += histogram[node + bin];
            long leftTotal = 0;
            for (int bin = 0; total != 0 && bin < gains.length; bin++) {
                leftTotal += histogram[node + bin];
                gains[bin] += computeGain(leftTotal) + computeGain(total - leftTotal);
            }
        }
        for (int bin = 0; bin < gains.length; bin++) {
            if (gains[bin] > bestGain) {
                bestGain = gains[bin];
                bestSplit = new Split(column, bin);
            }
        }
    }

    private float computeGain(long gradientHessian) {
        float gradient = PackedGradientHessian.getGradient(gradientHessian);
        return gradient * gradient / (PackedGradientHessian.getHessian(gradientHessian) + l2Regularization);
    }
}

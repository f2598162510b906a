package figment.engine.boosting;

import figment.image.ops.FloatImageOps;
import figment.job.Job;
import figment.kernel.LogitAccumulator;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Training pixels, drawn by stratified importance sampling. Each batch holds the same number of samples from every
 * example, ordered by fold.
 */
final class PixelSampleBatches {
    private final List<BoostingExample> examples;
    private final int samplesPerExample;
    private final int batchCount;

    /** Per example, the offset of each sample in its feature stack's array, in batch order. */
    private final int[][] pixelOffsets;

    /** Start index of each fold within a batch, followed by the end index. All are even. */
    private final int[] foldStarts = new int[GradientBoostingTrainer.FOLD_COUNT + 1];

    final int batchSize;

    /** Initial logits, in units of 1 / {@link BoostedTreeEnsemble#LOGIT_SCALE}. */
    final short[] logits;

    /** Targets as returned by {@link PackedGradientHessian#quantizeTarget}. */
    final short[] targets;

    PixelSampleBatches(List<BoostingExample> examples, int batchCount, int targetBatchSize, long seed, Job job) {
        this.examples = examples.stream()
                .sorted(Comparator.comparingInt(BoostingExample::fold))
                .toList();
        this.batchCount = batchCount;
        samplesPerExample = 2 * Math.max(1, targetBatchSize / examples.size() / 2);
        batchSize = LogitAccumulator.roundUpToBlocks(samplesPerExample * examples.size());
        pixelOffsets = new int[examples.size()][samplesPerExample * batchCount];
        for (BoostingExample example : examples) foldStarts[example.fold() + 1] += samplesPerExample;
        for (int fold = 0; fold < GradientBoostingTrainer.FOLD_COUNT; fold++) foldStarts[fold + 1] += foldStarts[fold];
        logits = new short[getSampleCount()];
        targets = new short[getSampleCount()];
        job.forEach(examples.size(), example -> samplePixels(example, new SplittableRandom(seed + example)));
    }

    int getSampleCount() {
        return batchCount * batchSize;
    }

    int getFoldStart(int fold) {
        return foldStarts[fold];
    }

    /** Draws one pixel from each stratum of equal sampling weight, and assigns the pixels to batches round-robin. */
    private void samplePixels(int exampleIndex, SplittableRandom random) {
        BoostingExample example = examples.get(exampleIndex);
        float[] weights = example.samplingWeights().data;
        double stratumWeight = FloatImageOps.sum(example.samplingWeights()) / (samplesPerExample * batchCount);
        double cumulativeWeight = weights[0];
        for (int i = 0, pixel = 0; i < samplesPerExample * batchCount; i++) {
            double targetWeight = (i + random.nextDouble()) * stratumWeight;
            while (cumulativeWeight <= targetWeight && pixel < weights.length - 1) cumulativeWeight += weights[++pixel];
            QuantizedFeatureStack featureStack = example.featureStack();
            pixelOffsets[exampleIndex][toBatchOrder(i)] = featureStack.origin()
                    + featureStack.getOffset(0, pixel % featureStack.width(), pixel / featureStack.width());
            int sample = i % batchCount * batchSize + exampleIndex * samplesPerExample + i / batchCount;
            logits[sample] = (short)
                    Math.round(BoostedTreeEnsemble.LOGIT_SCALE * example.input().logits().data[pixel]);
            targets[sample] = PackedGradientHessian.quantizeTarget(example.target().data[pixel]);
        }
    }

    private int toBatchOrder(int rasterIndex) {
        return rasterIndex % batchCount * samplesPerExample + rasterIndex / batchCount;
    }

    /** Returns the histogram of a feature over {@code sampleCount} samples; index 0 counts the value -128. */
    int[] computeHistogram(PixelDifferenceFeature feature, int sampleCount) {
        int[] counts = new int[256];
        for (int i = 0; i < sampleCount; i++) {
            int example = (int) ((long) i * examples.size() / sampleCount);
            QuantizedFeatureStack featureStack = examples.get(example).featureStack();
            int pixelOffset =
                    pixelOffsets[example][toBatchOrder((int) (i * 7919L % ((long) samplesPerExample * batchCount)))];
            byte[] data = featureStack.data();
            counts[
                    data[pixelOffset + feature.first().toArrayOffset(featureStack)]
                            - data[pixelOffset + feature.second().toArrayOffset(featureStack)]
                            + 128]++;
        }
        return counts;
    }

    int getExampleCount() {
        return examples.size();
    }

    /**
     * Writes the feature's bin for each sample of one example, into the column that begins at {@code columns[start]}.
     */
    void writeBins(PixelDifferenceFeature feature, byte[] binOfValue, int example, byte[] columns, int start) {
        QuantizedFeatureStack featureStack = examples.get(example).featureStack();
        byte[] data = featureStack.data();
        int[] offsets = pixelOffsets[example];
        int first = feature.first().toArrayOffset(featureStack);
        int second = feature.second().toArrayOffset(featureStack);
        for (int batch = 0, i = 0; batch < batchCount; batch++) {
            int shift = start + batch * batchSize + example * samplesPerExample - i;
            int end = i + samplesPerExample;
            if (second == 0) {
                for (; i < end; i++) columns[shift + i] = binOfValue[data[offsets[i] + first] & 0xFF];
            } else {
                for (; i < end; i++)
                    columns[shift + i] = binOfValue[(data[offsets[i] + first] - data[offsets[i] + second]) & 0xFF];
            }
        }
    }
}

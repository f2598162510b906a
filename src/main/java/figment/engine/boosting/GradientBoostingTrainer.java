package figment.engine.boosting;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BinnedFeatureMatrix.Split;
import figment.engine.boosting.PixelDifferenceFeature.ChannelOffset;
import figment.job.Job;
import figment.kernel.ComputeKernels;
import figment.kernel.LogitAccumulator;
import figment.kernel.ObliviousTrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains a {@link BoostedTreeEnsemble} of oblivious trees by Newton boosting of the logistic loss, on pixels sampled
 * from {@link BoostingExample}s.
 *
 * <p>The next stage of a cascade must be trained on predictions as inaccurate as those for unseen images. Each tree
 * therefore has one set of leaf values per fold, fitted without that fold; only the splits are shared. This
 * approximates cross-validation at little more than the cost of one ensemble, and the mean of the sets is the final
 * ensemble.
 */
public final class GradientBoostingTrainer {
    /** Number of cross-validation folds, and of trees that are added per boosting step. */
    public static final int FOLD_COUNT = 4;

    /** Number of trees after which the less used half of the feature pool is replaced. */
    private static final int TREES_PER_REFILL = 32;

    private final BoostingConfig config;
    private final PixelSampleBatches samples;
    private final BinnedFeatureMatrix featureMatrix;
    private final SplittableRandom random;
    private final Job job;
    private final List<LogitAccumulator> foldLogits;
    private final List<PixelDifferenceFeature> selectedFeatures = new ArrayList<>();

    /** Per column, the number of splits that have used it since the last refill. */
    private final int[] columnUseCounts;

    private final byte[] thresholds;
    private final byte[][] foldLeafValues;

    /** Leaf index of each sample, indexed by tree within the boosting step, batch and sample. */
    private final byte[][][] leafIndices;

    private GradientBoostingTrainer(
            List<BoostingExample> examples, BoostingConfig config, int treeCount, TrainingContext context) {
        this.config = config;
        random = context.random();
        job = context.job();
        int batchSize = context.scaleCount(config.batchSize(), LogitAccumulator.BLOCK_SIZE);
        samples = new PixelSampleBatches(examples, config.batchCount(), batchSize, random.nextLong(), job);
        featureMatrix = new BinnedFeatureMatrix(samples, config.featurePoolSize());
        columnUseCounts = new int[config.featurePoolSize()];
        foldLogits = Stream.generate(() -> new LogitAccumulator(samples.getSampleCount()))
                .limit(FOLD_COUNT)
                .toList();
        for (LogitAccumulator logits : foldLogits) {
            for (int sample = 0; sample < samples.getSampleCount(); sample++)
                logits.add(sample, samples.logits[sample]);
        }
        leafIndices = new byte[FOLD_COUNT][config.batchCount()][samples.batchSize];
        thresholds = new byte[treeCount * ObliviousTrees.DEPTH];
        foldLeafValues = new byte[FOLD_COUNT][treeCount * ObliviousTrees.LEAF_COUNT];
    }

    /**
     * Trains an ensemble. The tree count is scaled by the context's budget and rounded up to a multiple of
     * {@value #FOLD_COUNT}.
     *
     * @param examples at least one example; all feature stacks must have the same channels and margin
     */
    public static TrainingResult train(List<BoostingExample> examples, BoostingConfig config, TrainingContext context) {
        int treeCount = context.scaleCount(config.maxTreeCount(), FOLD_COUNT);
        GradientBoostingTrainer trainer = new GradientBoostingTrainer(examples, config, treeCount, context);
        for (int tree = 0; tree < treeCount; tree += FOLD_COUNT) {
            if (tree % TREES_PER_REFILL == 0)
                trainer.replaceLeastUsedFeatures(examples.getFirst().featureStack());
            trainer.addTrees(tree);
        }
        return trainer.buildResult();
    }

    /** Each replacement is, with equal probability, a random feature or a perturbation of a selected feature. */
    private void replaceLeastUsedFeatures(QuantizedFeatureStack featureStack) {
        List<PixelDifferenceFeature> features = new ArrayList<>();
        int[] replacedColumns = IntStream.range(0, config.featurePoolSize())
                .boxed()
                .sorted(Comparator.comparingInt(column -> columnUseCounts[column]))
                .limit(selectedFeatures.isEmpty() ? config.featurePoolSize() : config.featurePoolSize() / 2)
                .mapToInt(Integer::intValue)
                .toArray();
        Arrays.fill(columnUseCounts, 0);
        while (features.size() < replacedColumns.length) {
            features.add(
                    selectedFeatures.isEmpty() || random.nextBoolean()
                            ? PixelDifferenceFeature.createRandom(
                                    featureStack.channelCount(), featureStack.margin(), random)
                            : selectedFeatures
                                    .get(random.nextInt(selectedFeatures.size()))
                                    .perturb(featureStack.margin(), random));
        }
        // Sorting by channel keeps each channel in the CPU cache while its features are evaluated.
        features.sort(Comparator.comparingInt(feature -> feature.first().channel()));
        featureMatrix.replaceColumns(replacedColumns, features, job);
    }

    /**
     * One boosting step: each fold selects the splits of one tree, then fits its own leaf values for all of these
     * trees.
     */
    private void addTrees(int firstTree) {
        long seed = random.nextLong();
        List<List<Split>> treeSplits = job.map(FOLD_COUNT, fold -> {
            int start = (firstTree + fold + firstTree / config.batchCount()) % config.batchCount() * samples.batchSize;
            List<Split> splits = new SplitSearch(featureMatrix, start, computeGradientHessians(fold, start), config)
                    .findSplits(range -> forEachTrainingRange(fold, range), new SplittableRandom(seed + fold));
            for (int batch = 0; batch < config.batchCount(); batch++)
                featureMatrix.computeLeafIndices(splits, batch, leafIndices[fold][batch]);
            return splits;
        });
        for (Split split : treeSplits.stream().flatMap(List::stream).toList()) {
            thresholds[selectedFeatures.size()] = featureMatrix.getThreshold(split);
            selectedFeatures.add(featureMatrix.getFeature(split));
            columnUseCounts[split.column()]++;
        }
        job.forEach(FOLD_COUNT, fold -> {
            for (int i = 0; i < FOLD_COUNT; i++) fitLeaves(fold, firstTree + i, leafIndices[i]);
        });
    }

    /**
     * Returns the packed derivatives of the batch that begins at sample {@code start}; zero for the samples of
     * {@code fold}.
     */
    private long[] computeGradientHessians(int fold, int start) {
        long[] gradientHessians = new long[samples.batchSize];
        LogitAccumulator logits = foldLogits.get(fold);
        forEachTrainingRange(fold, (from, to) -> {
            for (int i = from; i < to; i++)
                gradientHessians[i] = PackedGradientHessian.compute(logits.get(start + i), samples.targets[start + i]);
        });
        return gradientHessians;
    }

    /** Visits the two index ranges of a batch that exclude the samples of {@code fold}. */
    private void forEachTrainingRange(int fold, Job.Range range) {
        range.accept(0, samples.getFoldStart(fold));
        range.accept(samples.getFoldStart(fold + 1), samples.getFoldStart(FOLD_COUNT));
    }

    /**
     * Adds each sample's packed derivatives to its leaf's total. Unrolling by two removes the parity branch in
     * {@link LogitAccumulator#get}.
     */
    private void accumulateLeafTotals(
            LogitAccumulator logits, int start, byte[] sampleLeaves, int from, int to, long[] leafTotals) {
        short[] targets = samples.targets;
        for (int pair = from / 2, globalPair = (start + from) / 2; pair < to / 2; pair++, globalPair++) {
            leafTotals[sampleLeaves[2 * pair]] +=
                    PackedGradientHessian.compute(logits.get(2 * globalPair), targets[2 * globalPair]);
            leafTotals[sampleLeaves[2 * pair + 1]] +=
                    PackedGradientHessian.compute(logits.get(2 * globalPair + 1), targets[2 * globalPair + 1]);
        }
    }

    /**
     * Sets each leaf to the damped Newton step {@code learningRate * G / (H + l2Regularization)} and updates the fold's
     * logits.
     */
    private void fitLeaves(int fold, int tree, byte[][] sampleLeaves) {
        long[] leafTotals = new long[ObliviousTrees.LEAF_COUNT];
        for (int batchOffset = 0; batchOffset < config.leafBatchCount(); batchOffset++) {
            int batch = (tree * config.leafBatchCount() + batchOffset) % config.batchCount();
            forEachTrainingRange(
                    fold,
                    (from, to) -> accumulateLeafTotals(
                            foldLogits.get(fold),
                            batch * samples.batchSize,
                            sampleLeaves[batch],
                            from,
                            to,
                            leafTotals));
        }
        float learningRate = config.learningRate()
                * (1 - config.learningRateDecay() * tree * ObliviousTrees.DEPTH / thresholds.length);
        byte[] leafValues = new byte[ObliviousTrees.LEAF_COUNT];
        for (int leaf = 0; leaf < leafValues.length; leaf++) {
            float newtonStep = PackedGradientHessian.getGradient(leafTotals[leaf])
                    / (PackedGradientHessian.getHessian(leafTotals[leaf]) + config.l2Regularization());
            leafValues[leaf] = (byte)
                    Math.clamp(Math.round(learningRate * BoostedTreeEnsemble.LOGIT_SCALE * newtonStep), -127, 127);
        }
        System.arraycopy(
                leafValues, 0, foldLeafValues[fold], tree * ObliviousTrees.LEAF_COUNT, ObliviousTrees.LEAF_COUNT);
        for (int batch = 0; batch < config.batchCount(); batch++)
            ComputeKernels.PREFERRED.addLeafValues(
                    leafValues, 0, sampleLeaves[batch], foldLogits.get(fold), batch * samples.batchSize);
    }

    /**
     * Finds by bisection the factor on the trees' output that minimizes the out-of-fold loss. It is low for small
     * training sets.
     */
    private float fitShrinkage() {
        double lowerBound = 0;
        double upperBound = 1;
        while (upperBound - lowerBound > 0.02) {
            float shrinkage = (float) (lowerBound + upperBound) / 2;
            double gradient = 0;
            for (int fold = 0; fold < FOLD_COUNT; fold++) gradient += computeHeldOutGradient(fold, shrinkage);
            if (gradient >= 0) lowerBound = shrinkage;
            else upperBound = shrinkage;
        }
        return (float) upperBound;
    }

    /**
     * Returns the negative derivative of the fold's held-out loss with respect to {@code shrinkage}, estimated on every
     * third batch.
     */
    private double computeHeldOutGradient(int fold, float shrinkage) {
        double gradient = 0;
        for (int start = 0; start < samples.getSampleCount(); start += 3 * samples.batchSize) {
            for (int i = start + samples.getFoldStart(fold); i < start + samples.getFoldStart(fold + 1); i++) {
                int correction = foldLogits.get(fold).get(i) - samples.logits[i];
                gradient += correction
                        * PackedGradientHessian.getGradient(PackedGradientHessian.compute(
                                samples.logits[i] + Math.round(shrinkage * correction), samples.targets[i]));
            }
        }
        return gradient;
    }

    private TrainingResult buildResult() {
        List<ChannelOffset> channelOffsets = selectedFeatures.stream()
                .flatMap(feature -> Stream.of(feature.first(), feature.second()))
                .toList();
        byte[] meanLeafValues = new byte[foldLeafValues[0].length];
        for (int leaf = 0; leaf < meanLeafValues.length; leaf++) {
            int sum = 0;
            for (byte[] fold : foldLeafValues) sum += fold[leaf];
            meanLeafValues[leaf] = (byte) Math.rint((double) sum / FOLD_COUNT);
        }
        List<BoostedTreeEnsemble> foldEnsembles = Arrays.stream(foldLeafValues)
                .map(fold -> new BoostedTreeEnsemble(channelOffsets, thresholds, fold))
                .toList();
        return new TrainingResult(
                new BoostedTreeEnsemble(channelOffsets, thresholds, meanLeafValues), foldEnsembles, fitShrinkage());
    }

    /**
     * The output of training.
     *
     * @param ensemble the trees, with leaf values averaged over the folds
     * @param outOfFoldEnsembles per fold, the same trees with leaf values fitted without that fold
     * @param shrinkage the factor on the leaf values, in (0, 1], that minimizes the out-of-fold loss; it has not been
     *     applied
     */
    public record TrainingResult(
            BoostedTreeEnsemble ensemble, List<BoostedTreeEnsemble> outOfFoldEnsembles, float shrinkage) {
        /** Predicts an example's logits with the leaf values that were fitted without its fold. */
        public GrayF32 predictOutOfFoldLogits(BoostingExample example) {
            return outOfFoldEnsembles.get(example.fold()).predictLogits(example.input(), Job.serial());
        }
    }
}

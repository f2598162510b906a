package figment.engine.boosting;

import figment.kernel.ObliviousTrees;

/**
 * Hyperparameters of {@link GradientBoostingTrainer}.
 *
 * @param maxTreeCount number of trees at the full training budget; {@link TrainingContext#scaleCount} scales it
 * @param treeDepth number of splits per tree, at most {@link ObliviousTrees#DEPTH}. The kernels always evaluate that
 *     many levels, so a shallower tree is no faster
 * @param learningRate fraction of the Newton step that the first tree takes, in (0, 1]
 * @param learningRateDecay fraction of {@code learningRate} that linear decay removes over all trees, in [0, 1]
 * @param l2Regularization positive term added to each leaf's Hessian sum, which shrinks leaves with few samples
 * @param batchSize sampled pixels per batch at the full training budget; split search uses one batch per tree
 * @param batchCount number of batches
 * @param leafBatchCount number of batches on which a tree's leaf values are fitted, at most {@code batchCount}
 * @param featurePoolSize number of binned candidate features that split search draws from
 */
public record BoostingConfig(
        int maxTreeCount,
        int treeDepth,
        float learningRate,
        float learningRateDecay,
        float l2Regularization,
        int batchSize,
        int batchCount,
        int leafBatchCount,
        int featurePoolSize) {

    private static final int MAX_BATCH_COUNT = 64;
    private static final int MAX_BATCH_SIZE = 1 << 15;
    private static final int MAX_FEATURE_POOL_SIZE = 512;

    /** Throws {@link IllegalArgumentException} if a parameter is outside its range. */
    public BoostingConfig {
        requireInRange("maxTreeCount", maxTreeCount, 1, BoostedTreeEnsemble.MAX_TREE_COUNT);
        requireInRange("treeDepth", treeDepth, 1, ObliviousTrees.DEPTH);
        require(learningRate > 0 && learningRate <= 1, "learningRate", "in (0, 1]", learningRate);
        require(learningRateDecay >= 0 && learningRateDecay <= 1, "learningRateDecay", "in [0, 1]", learningRateDecay);
        require(
                l2Regularization > 0 && Float.isFinite(l2Regularization),
                "l2Regularization",
                "positive and finite",
                l2Regularization);
        requireInRange("batchSize", batchSize, 1, MAX_BATCH_SIZE);
        requireInRange("batchCount", batchCount, 1, MAX_BATCH_COUNT);
        requireInRange("leafBatchCount", leafBatchCount, 1, batchCount);
        requireInRange(
                "leafBatchCount * batchSize", leafBatchCount * batchSize, 1, PackedGradientHessian.MAX_SUMMAND_COUNT);
        requireInRange("featurePoolSize", featurePoolSize, 2, MAX_FEATURE_POOL_SIZE);
    }

    /** Returns the default hyperparameters with the given tree count, which differs between stages. */
    public static BoostingConfig ofTreeCount(int maxTreeCount) {
        return new BoostingConfig(
                maxTreeCount,
                /* treeDepth= */ ObliviousTrees.DEPTH,
                /* learningRate= */ 0.6f,
                /* learningRateDecay= */ 0.9f,
                /* l2Regularization= */ 40,
                /* batchSize= */ 12_288,
                /* batchCount= */ 24,
                /* leafBatchCount= */ 10,
                /* featurePoolSize= */ 192);
    }

    private static void requireInRange(String parameter, int value, int min, int max) {
        require(value >= min && value <= max, parameter, "in [" + min + ", " + max + "]", value);
    }

    private static void require(boolean satisfied, String parameter, String constraint, Number value) {
        if (!satisfied) throw new IllegalArgumentException(parameter + " must be " + constraint + ", but is " + value);
    }
}

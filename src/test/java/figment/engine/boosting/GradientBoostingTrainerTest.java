package figment.engine.boosting;

import static figment.engine.boosting.BoostingFixtures.createExample;
import static figment.engine.boosting.BoostingFixtures.createInput;
import static figment.engine.boosting.GradientBoostingTrainer.FOLD_COUNT;
import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.boosting.GradientBoostingTrainer.TrainingResult;
import figment.engine.serialization.ModelArchive;
import figment.job.Job;
import figment.kernel.ObliviousTrees;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Trains four stumps on four two-pixel examples, one per fold. Each example contributes 8 samples of each pixel, so a
 * fold fits each of its two leaves on 24 samples. At a logit of 0, a sample has the gradient ±1/2 and the Hessian 1/4.
 * Leaf values are in units of 1/256.
 */
class GradientBoostingTrainerTest {
    private static final BoostingInput INPUT = createInput(new float[] {10, 100});
    private static final float[] TARGETS = {0, 1};
    private static final float[] INVERTED_TARGETS = {1, 0};
    private static final int TREE_COUNT = 4;

    /** Leaf index of the pixels above the root's threshold. */
    private static final int UPPER_LEAF = ObliviousTrees.LEAF_COUNT / 2;

    private static BoostingConfig createConfig(float learningRate, float learningRateDecay, float l2Regularization) {
        return new BoostingConfig(
                TREE_COUNT,
                /* treeDepth= */ 1,
                learningRate,
                learningRateDecay,
                l2Regularization,
                /* batchSize= */ 64,
                /* batchCount= */ 1,
                /* leafBatchCount= */ 1,
                /* featurePoolSize= */ 8);
    }

    private static TrainingResult train(BoostingConfig config, float[] firstFoldTargets) {
        List<BoostingExample> examples = IntStream.range(0, FOLD_COUNT)
                .mapToObj(fold -> createExample(INPUT, fold == 0 ? firstFoldTargets : TARGETS, fold))
                .toList();
        return GradientBoostingTrainer.train(
                examples, config, new TrainingContext(new SplittableRandom(1), 1, Job.serial()));
    }

    /** Returns the value of one leaf in each tree. */
    private static int[] getLeafValues(BoostedTreeEnsemble ensemble, int leaf) {
        ModelArchive archive = new ModelArchive();
        ensemble.save(archive, "test");
        byte[] values = archive.getBytes("test.leaves", TREE_COUNT * ObliviousTrees.LEAF_COUNT);
        return IntStream.range(0, TREE_COUNT)
                .map(tree -> values[tree * ObliviousTrees.LEAF_COUNT + leaf])
                .toArray();
    }

    @Test
    void firstTreeTakesOneRegularizedNewtonStep() {
        BoostedTreeEnsemble ensemble =
                train(createConfig(0.25f, 0, 10), TARGETS).ensemble();

        // 0.25 * (24 / 2) / (24 / 4 + 10) = 48 / 256
        assertThat(getLeafValues(ensemble, 0)[0]).isEqualTo(-48);
        assertThat(getLeafValues(ensemble, UPPER_LEAF)[0]).isEqualTo(48);
        assertThat(getLeafValues(ensemble, 1)).as("leaf without samples").containsOnly(0);
    }

    @Test
    void secondTreeFitsResidualAtDecayedLearningRate() {
        BoostedTreeEnsemble ensemble =
                train(createConfig(0.25f, 1, 10), TARGETS).ensemble();

        // The lookup table evaluates the logit 48 at its bin center: p = sigmoid(52 / 256) = 0.5506.
        // 0.25 * (1 - 1 / 4) * (24 * 0.4494) / (24 * 0.2474 + 10) = 32.48 / 256
        assertThat(getLeafValues(ensemble, UPPER_LEAF)).startsWith(48, 32);
    }

    @Test
    void clampsLeafValuesToByteRange() {
        BoostedTreeEnsemble ensemble = train(createConfig(1, 0, 2), TARGETS).ensemble();

        // The unclamped step is 12 / (6 + 2) = 384 / 256.
        assertThat(getLeafValues(ensemble, 0)[0]).isEqualTo(-127);
        assertThat(getLeafValues(ensemble, UPPER_LEAF)[0]).isEqualTo(127);
    }

    @Test
    void predictionAddsLeafValuesToInputLogits() {
        BoostedTreeEnsemble ensemble =
                train(createConfig(0.25f, 0, 10), TARGETS).ensemble();
        BoostingInput input = createInput(new float[] {10, 100});
        Arrays.fill(input.logits().data, 2);

        assertThat(ensemble.predictLogits(input, Job.serial()).data)
                .containsExactly(
                        2 + Arrays.stream(getLeafValues(ensemble, 0)).sum() / 256f,
                        2 + Arrays.stream(getLeafValues(ensemble, UPPER_LEAF)).sum() / 256f);
    }

    @Test
    void labelsOfExampleDoNotAffectLeafValuesOfItsOwnFold() {
        BoostingConfig config = createConfig(0.25f, 0, 10);
        TrainingResult original = train(config, TARGETS);
        TrainingResult relabeled = train(config, INVERTED_TARGETS);

        for (int leaf : new int[] {0, UPPER_LEAF}) {
            assertThat(getLeafValues(relabeled.outOfFoldEnsembles().getFirst(), leaf))
                    .isEqualTo(getLeafValues(original.outOfFoldEnsembles().getFirst(), leaf));
        }
        BoostingExample example = createExample(INPUT, TARGETS, 0);
        assertThat(relabeled.predictOutOfFoldLogits(example).data)
                .isEqualTo(original.predictOutOfFoldLogits(example).data);
    }

    @Test
    void labelsOfExampleAffectOtherFoldsAndTheirMean() {
        TrainingResult result = train(createConfig(0.25f, 0, 10), INVERTED_TARGETS);

        // The other folds have 16 foreground and 8 background samples: 0.25 * (8 - 4) / (6 + 10) = 16 / 256.
        assertThat(result.outOfFoldEnsembles())
                .extracting(ensemble -> getLeafValues(ensemble, UPPER_LEAF)[0])
                .containsExactly(48, 16, 16, 16);
        assertThat(getLeafValues(result.ensemble(), UPPER_LEAF)[0]).isEqualTo(24);
    }
}

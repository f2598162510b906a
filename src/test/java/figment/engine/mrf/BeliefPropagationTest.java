package figment.engine.mrf;

import static figment.kernel.ComputeKernels.MAX_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.engine.mrf.BeliefPropagationConfig.Rule;
import figment.engine.mrf.BeliefPropagationConfig.Schedule;
import figment.job.Job;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BeliefPropagationTest {
    private static final int NODE_COUNT = 7;

    /** A random tree, kept as plain arrays so that brute force need not trust {@link Mrf}. */
    private record Tree(int[] labelCounts, int[] parents, float[][] logUnaries, float[][] tables) {
        static Tree of(long seed) {
            Random random = new Random(seed);
            Tree tree = new Tree(
                    random.ints(NODE_COUNT, 1, 5).toArray(),
                    new int[NODE_COUNT],
                    new float[NODE_COUNT][MAX_LABELS],
                    new float[NODE_COUNT][MAX_LABELS * MAX_LABELS]);
            tree.labelCounts[random.nextInt(NODE_COUNT)] = MAX_LABELS;
            for (int node = 0; node < NODE_COUNT; node++) {
                tree.parents[node] = random.nextInt(Math.max(node, 1));
                for (int i = 0; i < MAX_LABELS; i++) tree.logUnaries[node][i] = random.nextFloat(-3, 3);
                for (int i = 0; i < MAX_LABELS * MAX_LABELS; i++) tree.tables[node][i] = random.nextFloat(-4, 0);
            }
            return tree;
        }

        Mrf toMrf() {
            int[] ends = new int[2 * (NODE_COUNT - 1)];
            Arrays.setAll(ends, end -> end % 2 == 0 ? end / 2 + 1 : parents[end / 2 + 1]);
            Mrf.Builder builder = new Mrf.Builder(labelCounts, ends);
            for (int node = 0; node < NODE_COUNT; node++) {
                for (int label = 0; label < labelCounts[node]; label++)
                    builder.setLogUnary(node, label, logUnaries[node][label]);
                if (node > 0) builder.setLogPairwise(node - 1, tables[node]);
            }
            return builder.build();
        }

        int countLabelings() {
            return Arrays.stream(labelCounts).reduce(1, (a, b) -> a * b);
        }

        int[] decodeLabeling(int index) {
            int[] labeling = new int[NODE_COUNT];
            for (int node = 0, remainder = index; node < NODE_COUNT; remainder /= labelCounts[node++])
                labeling[node] = remainder % labelCounts[node];
            return labeling;
        }

        double computeWeight(int[] labeling) {
            double log = logUnaries[0][labeling[0]];
            for (int node = 1; node < NODE_COUNT; node++) {
                log += logUnaries[node][labeling[node]]
                        + tables[node][labeling[node] * MAX_LABELS + labeling[parents[node]]];
            }
            return Math.exp(log);
        }
    }

    private static Beliefs runAllIterations(Mrf mrf, BeliefPropagationConfig config) {
        BeliefPropagation state = new BeliefPropagation(mrf, config, Job.serial());
        for (int iteration = 0; iteration < config.maxIterations(); iteration++) state.iterate(Job.serial());
        return state.computeBeliefs();
    }

    @Property(tries = 60, seed = "1")
    void sumProductOnTreeMatchesExactMarginals(@ForAll long seed, @ForAll Schedule schedule, @ForAll boolean damped) {
        Tree tree = Tree.of(seed);
        double[][] sums = new double[NODE_COUNT][MAX_LABELS];
        for (int i = 0; i < tree.countLabelings(); i++) {
            int[] labeling = tree.decodeLabeling(i);
            for (int node = 0; node < NODE_COUNT; node++) sums[node][labeling[node]] += tree.computeWeight(labeling);
        }
        BeliefPropagationConfig config =
                new BeliefPropagationConfig(Rule.SUM_PRODUCT, schedule, damped ? 0.5 : 0, damped ? 60 : NODE_COUNT, 1);

        Beliefs beliefs = runAllIterations(tree.toMrf(), config);
        double[][] exact = ExactInference.computeMarginals(tree.toMrf(), config);

        for (int node = 0; node < NODE_COUNT; node++) {
            for (int label = 0; label < tree.labelCounts[node]; label++) {
                double marginal = sums[node][label] / Arrays.stream(sums[node]).sum();
                assertThat((double) beliefs.getProbability(node, label)).isCloseTo(marginal, within(1e-4));
                assertThat(exact[node][label]).isCloseTo(marginal, within(1e-5));
            }
        }
    }

    @Property(tries = 60, seed = "2")
    void maxProductOnTreeFindsMapLabeling(@ForAll long seed, @ForAll Schedule schedule) {
        Tree tree = Tree.of(seed);
        int[] best = tree.decodeLabeling(0);
        for (int i = 1; i < tree.countLabelings(); i++) {
            if (tree.computeWeight(tree.decodeLabeling(i)) > tree.computeWeight(best)) best = tree.decodeLabeling(i);
        }

        Beliefs beliefs = runAllIterations(
                tree.toMrf(), new BeliefPropagationConfig(Rule.MAX_PRODUCT, schedule, 0, NODE_COUNT, 1));

        assertThat(beliefs.getArgmaxLabels()).isEqualTo(best);
        assertThat(tree.toMrf().computeEnergy(best, 1)).isCloseTo(-Math.log(tree.computeWeight(best)), within(1e-4));
    }

    @Property(tries = 10, seed = "3")
    void zeroCouplingReducesBeliefsToUnaries(@ForAll long seed) {
        Tree tree = Tree.of(seed);

        Beliefs beliefs = BeliefPropagation.run(
                tree.toMrf(),
                new BeliefPropagationConfig(Rule.SUM_PRODUCT, Schedule.SIMULTANEOUS, 0, 20, 0),
                Job.serial());

        for (int node = 0; node < NODE_COUNT; node++) {
            int last = tree.labelCounts[node] - 1;
            assertThat(Math.log(beliefs.getProbability(node, last) / beliefs.getProbability(node, 0)))
                    .isCloseTo(tree.logUnaries[node][last] - tree.logUnaries[node][0], within(1e-3));
        }
    }
}

package figment.engine.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.image.Size;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FragmentTreeTest {
    @Test
    void marginalsMatchBruteForceSummation() {
        PyramidLevel parentLevel = new PyramidLevel(new Size(PyramidLevel.SIDE + 1, PyramidLevel.SIDE));
        PyramidLevel childLevel = new PyramidLevel(parentLevel.lattice().scale(2));
        SplittableRandom random = new SplittableRandom(1);
        List<List<float[]>> evidence = Stream.of(parentLevel, childLevel)
                .map(level -> Arrays.stream(level.getFragmentWindows())
                        .mapToObj(_ -> {
                            float[] weights = new float[level.windowCount()];
                            for (int i = 0; i < weights.length; i++) weights[i] = random.nextFloat(0.1f, 1);
                            return weights;
                        })
                        .toList())
                .toList();
        List<List<float[]>> marginals =
                FragmentTree.computeMarginals(List.of(parentLevel, childLevel), evidence, Job.serial());

        // The single parent has two windows. The children are conditionally independent given its window.
        int childCount = childLevel.getFragmentWindows().length;
        double[][][] joint = new double[2][childCount][];
        double[] parent = new double[2];
        for (int parentWindow = 0; parentWindow < 2; parentWindow++) {
            parent[parentWindow] = evidence.getFirst().getFirst()[parentWindow];
            for (int child = 0; child < childCount; child++) {
                int left = childLevel.getLeft(childLevel.getFragmentWindows()[child]) + 2 * parentWindow,
                        top = childLevel.getTop(childLevel.getFragmentWindows()[child]);
                double[] potentials = IntStream.range(0, childLevel.windowCount())
                        .mapToDouble(window -> Math.pow(
                                ParentChildPotentials.DISTANCE_OFFSET
                                        + Math.hypot(
                                                childLevel.getLeft(window) - left, childLevel.getTop(window) - top),
                                -ParentChildPotentials.DISTANCE_EXPONENT))
                        .toArray();
                double total = sum(potentials);
                for (int i = 0; i < potentials.length; i++)
                    potentials[i] *= evidence.getLast().get(child)[i] / total;
                joint[parentWindow][child] = potentials;
                parent[parentWindow] *= sum(potentials);
            }
        }
        assertThat((double) marginals.getFirst().getFirst()[0]).isCloseTo(parent[0] / sum(parent), within(1e-5));
        for (int child = 0; child < childCount; child++) {
            for (int window = 0; window < childLevel.windowCount(); window++) {
                double expected = 0;
                for (int parentWindow = 0; parentWindow < 2; parentWindow++)
                    expected += parent[parentWindow]
                            / sum(parent)
                            * joint[parentWindow][child][window]
                            / sum(joint[parentWindow][child]);
                assertThat((double) marginals.getLast().get(child)[window]).isCloseTo(expected, within(1e-5));
            }
        }
    }

    private static double sum(double[] values) {
        return Arrays.stream(values).sum();
    }

    @Test
    void countsDiscordantPairs() {
        long[] ascending = ClassConsistency.encodePairwiseOrder(new float[] {1, 2, 3, 4});
        assertThat(ClassConsistency.countDiscordantPairs(
                        ascending, ClassConsistency.encodePairwiseOrder(new float[] {0, 9, 5, 7})))
                .isEqualTo(2);
        assertThat(ClassConsistency.countDiscordantPairs(
                        ascending, ClassConsistency.encodePairwiseOrder(new float[] {4, 3, 2, 1})))
                .isEqualTo(6);
    }
}

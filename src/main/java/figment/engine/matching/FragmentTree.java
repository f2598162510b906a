package figment.engine.matching;

import figment.job.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sum-product belief propagation on the fragment pyramid (eq. 14). The graph is a tree, so one upward and one downward
 * pass give exact marginals. The root is the whole source image, which matches the whole target and therefore does not
 * constrain the coarsest fragments.
 */
final class FragmentTree {
    private FragmentTree() {}

    /**
     * Returns marginal probabilities indexed by level, fragment and target window. {@code evidence} has the same
     * layout.
     */
    static List<List<float[]>> computeMarginals(List<PyramidLevel> levels, List<List<float[]>> evidence, Job job) {
        List<ParentChildPotentials> potentials = IntStream.range(1, levels.size())
                .mapToObj(i -> new ParentChildPotentials(levels.get(i - 1), levels.get(i)))
                .toList();
        List<List<float[]>> beliefs = evidence.stream()
                .<List<float[]>>map(level -> new ArrayList<>(
                        level.stream().map(FragmentTree::normalize).toList()))
                .toList();
        Deque<List<float[]>> upwardMessages = new ArrayDeque<>();
        for (int level = potentials.size() - 1; level >= 0; level--) {
            List<float[]> messages = potentials.get(level).computeUpwardMessages(beliefs.get(level + 1), job);
            for (int child = 0; child < messages.size(); child++)
                multiplyMessage(beliefs.get(level), potentials.get(level).getParent(child), messages.get(child));
            upwardMessages.push(messages);
        }
        for (int level = 0; level < potentials.size(); level++) {
            ParentChildPotentials potential = potentials.get(level);
            List<float[]> parents = beliefs.get(level), childMessages = upwardMessages.pop();
            List<float[]> messages = potential.computeDownwardMessages(
                    job.map(
                            childMessages.size(),
                            child ->
                                    divideByMessage(parents.get(potential.getParent(child)), childMessages.get(child))),
                    job);
            for (int child = 0; child < messages.size(); child++)
                multiplyMessage(beliefs.get(level + 1), child, messages.get(child));
        }
        return beliefs;
    }

    private static void multiplyMessage(List<float[]> beliefs, int fragment, float[] message) {
        float[] product = beliefs.get(fragment).clone();
        for (int i = 0; i < product.length; i++) product[i] *= message[i];
        beliefs.set(fragment, normalize(product));
    }

    /** Removes one message from a belief. Messages are never zero, because all potentials are positive. */
    private static float[] divideByMessage(float[] belief, float[] message) {
        float[] quotient = new float[belief.length];
        for (int i = 0; i < quotient.length; i++) quotient[i] = belief[i] / message[i];
        return normalize(quotient);
    }

    /** Scales {@code weights} to sum to 1, and adds a floor that avoids denormal floats, which are slow to multiply. */
    static float[] normalize(float[] weights) {
        double sum = 0;
        for (float weight : weights) sum += weight;
        float scale = (float) (1 / sum);
        float[] result = new float[weights.length];
        for (int i = 0; i < result.length; i++) result[i] = weights[i] * scale + 1e-20f;
        return result;
    }
}

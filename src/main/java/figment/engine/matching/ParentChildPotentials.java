package figment.engine.matching;

import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The pairwise potentials and messages between the fragments of one pyramid level and their parents, the nearest
 * fragments of the next coarser level (eq. 20). Children with the same offset from their parents share one table, so
 * their messages are one matrix product.
 *
 * <p>Departure from the paper: d is measured from the child position that the parent's match predicts, not from the
 * parent's center, and a constant is added so that it is never zero.
 */
final class ParentChildPotentials {
    /** The β of eq. 20. */
    static final int DISTANCE_EXPONENT = 4;

    /** Added to d, in samples of the child level. */
    static final double DISTANCE_OFFSET = 2;

    private final PyramidLevel parentLevel;
    private final PyramidLevel childLevel;
    private final int[] parents;
    private final Map<Offset, List<Integer>> childrenByOffset = new LinkedHashMap<>();

    /** The offset of a child's top-left corner from its parent's, in samples of the child level. */
    private record Offset(int dx, int dy) {}

    /** {@code childLevel} must have twice the resolution of {@code parentLevel}. */
    ParentChildPotentials(PyramidLevel parentLevel, PyramidLevel childLevel) {
        this.parentLevel = parentLevel;
        this.childLevel = childLevel;
        int[] parentWindows = parentLevel.getFragmentWindows();
        int[] childWindows = childLevel.getFragmentWindows();
        parents = new int[childWindows.length];
        for (int child = 0; child < childWindows.length; child++) {
            int window = childWindows[child];
            IntFunction<Offset> offsetFromParent = parent -> new Offset(
                    childLevel.getLeft(window) - 2 * parentLevel.getLeft(parentWindows[parent]),
                    childLevel.getTop(window) - 2 * parentLevel.getTop(parentWindows[parent]));
            parents[child] = IntStream.range(0, parentWindows.length)
                    .boxed()
                    .min(Comparator.comparingDouble(parent -> Math.hypot(
                            offsetFromParent.apply(parent).dx - PyramidLevel.SIDE / 2.0,
                            offsetFromParent.apply(parent).dy - PyramidLevel.SIDE / 2.0)))
                    .orElseThrow();
            childrenByOffset
                    .computeIfAbsent(offsetFromParent.apply(parents[child]), _ -> new ArrayList<>())
                    .add(child);
        }
    }

    int getParent(int child) {
        return parents[child];
    }

    /** Maps each child's distribution over its windows to a message over its parent's windows. */
    List<float[]> computeUpwardMessages(List<float[]> children, Job job) {
        return computeMessages(children, true, job);
    }

    /** Maps one distribution over the parent's windows per child to a message over that child's windows. */
    List<float[]> computeDownwardMessages(List<float[]> fromParents, Job job) {
        return computeMessages(fromParents, false, job);
    }

    private List<float[]> computeMessages(List<float[]> inputs, boolean upward, Job job) {
        float[][] outputs = new float[parents.length][];
        List<Map.Entry<Offset, List<Integer>>> groups = List.copyOf(childrenByOffset.entrySet());
        job.forEach(groups.size(), group -> {
            List<Integer> children = groups.get(group).getValue();
            Matrix table = createTransitionTable(groups.get(group).getKey(), upward);
            Matrix rows = new Matrix(children.size(), table.rows());
            for (int row = 0; row < children.size(); row++) rows.setRow(row, inputs.get(children.get(row)));
            Matrix product = rows.multiply(table);
            for (int row = 0; row < children.size(); row++) {
                int start = row * product.stride();
                outputs[children.get(row)] = Arrays.copyOfRange(product.values(), start, start + product.columns());
            }
        });
        return List.of(outputs);
    }

    /** Returns P(child window | parent window) with one row per parent window, or its transpose. */
    private Matrix createTransitionTable(Offset offset, boolean transposed) {
        int span = Math.max(childLevel.lattice().width(), childLevel.lattice().height()) + PyramidLevel.SIDE;
        float[] weightsByOffset = new float[span * span];
        for (int i = 0; i < weightsByOffset.length; i++)
            weightsByOffset[i] = (float)
                    StrictMath.pow(DISTANCE_OFFSET + Math.hypot(i % span, Math.floorDiv(i, span)), -DISTANCE_EXPONENT);
        int columns = childLevel.columns();
        Matrix table = transposed
                ? new Matrix(childLevel.windowCount(), parentLevel.windowCount())
                : new Matrix(parentLevel.windowCount(), childLevel.windowCount());
        float[] weights = new float[childLevel.windowCount()];
        for (int parent = 0; parent < parentLevel.windowCount(); parent++) {
            int left = 2 * parentLevel.getLeft(parent) + offset.dx;
            int top = 2 * parentLevel.getTop(parent) + offset.dy;
            for (int y = 0; y < childLevel.rows(); y++) {
                for (int x = 0, row = Math.abs(y - top) * span; x < columns; x++)
                    weights[y * columns + x] = weightsByOffset[row + Math.abs(x - left)];
            }
            if (transposed) table.setColumn(parent, FragmentTree.normalize(weights));
            else table.setRow(parent, FragmentTree.normalize(weights));
        }
        return table;
    }
}

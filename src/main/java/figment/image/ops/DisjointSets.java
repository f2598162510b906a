package figment.image.ops;

import java.util.stream.IntStream;

/** Union-find with path halving, on the elements from 0 to {@code elementCount - 1}. */
public final class DisjointSets {
    private final int[] parents;

    public DisjointSets(int elementCount) {
        parents = IntStream.range(0, elementCount).toArray();
    }

    /** Returns the representative of the set that contains {@code element}. */
    public int findRoot(int element) {
        int current = element;
        while (parents[current] != current) {
            parents[current] = parents[parents[current]];
            current = parents[current];
        }
        return current;
    }

    /** Merges two sets. The root of {@code second} becomes the root of the union. */
    public void union(int first, int second) {
        parents[findRoot(first)] = findRoot(second);
    }
}

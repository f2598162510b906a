package figment.kernel;

/**
 * Oblivious decision trees in flat arrays. All nodes of a level apply the same test: whether the difference of two
 * feature bytes, each in [0, 127], exceeds a threshold. The results are the bits of the leaf index, with the root's as
 * the most significant.
 *
 * @param offsets per tree and level, the array offsets of the two bytes relative to the pixel
 */
public record ObliviousTrees(int[] offsets, byte[] thresholds, byte[] leafValues) {
    public static final int DEPTH = 6;
    public static final int LEAF_COUNT = 1 << DEPTH;

    public int treeCount() {
        return thresholds.length / DEPTH;
    }
}

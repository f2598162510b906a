package figment.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Evaluates an oblivious tree for 16 to 64 consecutive pixels at once: one vector comparison per level, then a shuffle
 * of the leaf values.
 */
final class VectorTrees {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED.length() > ObliviousTrees.LEAF_COUNT
            ? ByteVector.SPECIES_512
            : ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Short> SHORTS = BYTES.withLanes(short.class);
    private static final int LANES = BYTES.length();

    private VectorTrees() {}

    /** Shifts two split results into each leaf index. The mask discards the bits left by the previous tree. */
    static void applySplitPair(ObliviousTrees trees, int split, byte[] features, int origin, byte[] indices) {
        int a = origin + trees.offsets()[2 * split];
        int b = origin + trees.offsets()[2 * split + 1];
        int c = origin + trees.offsets()[2 * split + 2];
        int d = origin + trees.offsets()[2 * split + 3];
        ByteVector firstThreshold = ByteVector.broadcast(BYTES, trees.thresholds()[split]);
        ByteVector secondThreshold = ByteVector.broadcast(BYTES, trees.thresholds()[split + 1]);
        for (int i = 0; i < indices.length; i += LANES) {
            ByteVector first =
                    ByteVector.fromArray(BYTES, features, a + i).sub(ByteVector.fromArray(BYTES, features, b + i));
            ByteVector second =
                    ByteVector.fromArray(BYTES, features, c + i).sub(ByteVector.fromArray(BYTES, features, d + i));
            ByteVector index = ByteVector.fromArray(BYTES, indices, i);
            index = index.add(index).add((byte) 1, first.compare(GT, firstThreshold));
            index.add(index)
                    .add((byte) 1, second.compare(GT, secondThreshold))
                    .and((byte) (ObliviousTrees.LEAF_COUNT - 1))
                    .intoArray(indices, i);
        }
    }

    static void addLeafValues(byte[] leafValues, int start, byte[] indices, LogitAccumulator sums, int firstPair) {
        for (int i = 0, pairIndex = firstPair; i < indices.length; i += LANES, pairIndex += LANES / 2) {
            ByteVector index = ByteVector.fromArray(BYTES, indices, i);
            ByteVector leaf = index.selectFrom(ByteVector.fromArray(BYTES, leafValues, start));
            // The leaf values occupy one, two or four vectors.
            if (LANES <= 32)
                leaf = leaf.blend(
                        index.selectFrom(ByteVector.fromArray(BYTES, leafValues, start + LANES)),
                        index.compare(GE, (byte) LANES));
            if (LANES == 16) {
                leaf = leaf.blend(
                        index.selectFrom(ByteVector.fromArray(BYTES, leafValues, start + 32)),
                        index.compare(GE, (byte) 32));
                leaf = leaf.blend(
                        index.selectFrom(ByteVector.fromArray(BYTES, leafValues, start + 48)),
                        index.compare(GE, (byte) 48));
            }
            ShortVector pairs = leaf.reinterpretAsShorts();
            ShortVector.fromArray(SHORTS, sums.even, pairIndex)
                    .add(pairs.lanewise(LSHL, 8).lanewise(ASHR, 8))
                    .intoArray(sums.even, pairIndex);
            ShortVector.fromArray(SHORTS, sums.odd, pairIndex)
                    .add(pairs.lanewise(ASHR, 8))
                    .intoArray(sums.odd, pairIndex);
        }
    }
}

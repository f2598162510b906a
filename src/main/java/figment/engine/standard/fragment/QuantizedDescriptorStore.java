package figment.engine.standard.fragment;

import figment.engine.serialization.ModelArchive;
import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Search keys quantized to int8, in blocks that are each a matrix with one column per key. A block is dequantized only
 * while it is searched, because the keys would not fit in the CPU cache as floats.
 */
final class QuantizedDescriptorStore {
    private static final int KEY_LENGTH = DescriptorProjection.KEY_LENGTH;
    private static final int BLOCK_SIZE = 64;

    /** Fixed-point scale of the key components. */
    private static final float QUANTIZATION_SCALE = 64;

    private final byte[] components;

    /** Per key, {@code -|key|² / 2}. With this bias, the nearest key has the largest dot product with a query. */
    private final float[] biases;

    private QuantizedDescriptorStore(byte[] components) {
        this.components = components;
        biases = new float[components.length / KEY_LENGTH];
        for (int offset = 0; offset < components.length; offset += BLOCK_SIZE)
            subtractHalfSquares(offset, offset / (KEY_LENGTH * BLOCK_SIZE) * BLOCK_SIZE);
    }

    private void subtractHalfSquares(int offset, int key) {
        for (int i = 0; i < BLOCK_SIZE; i++)
            biases[key + i] -=
                    components[offset + i] * components[offset + i] * (0.5f / QUANTIZATION_SCALE / QUANTIZATION_SCALE);
    }

    static QuantizedDescriptorStore of(List<float[]> keys) {
        byte[] components = new byte[getStorageLength(keys.size())];
        for (int key = 0; key < keys.size(); key++)
            quantizeKey(keys.get(key), components, key / BLOCK_SIZE * BLOCK_SIZE * KEY_LENGTH + key % BLOCK_SIZE);
        return new QuantizedDescriptorStore(components);
    }

    private static int getStorageLength(int keyCount) {
        return Math.ceilDiv(keyCount, BLOCK_SIZE) * BLOCK_SIZE * KEY_LENGTH;
    }

    private static void quantizeKey(float[] key, byte[] components, int start) {
        for (int row = 0; row < KEY_LENGTH; row++)
            components[start + row * BLOCK_SIZE] =
                    (byte) Math.clamp(Math.round(key[row] * QUANTIZATION_SCALE), -127, 127);
    }

    /** Allocates the buffer that {@link #searchRange} needs. */
    static Matrix createScratchMatrix() {
        return new Matrix(KEY_LENGTH + 1, BLOCK_SIZE);
    }

    /** Scores the keys in [{@code from}, {@code to}) against each list's query, and updates the lists. */
    void searchRange(int from, int to, List<TopKNeighbors> neighborLists, IntPredicate keyFilter, Matrix scratch) {
        Matrix queries = new Matrix(neighborLists.size(), KEY_LENGTH + 1);
        for (int row = 0; row < neighborLists.size(); row++) {
            System.arraycopy(neighborLists.get(row).query(), 0, queries.values(), row * queries.stride(), KEY_LENGTH);
            queries.set(row, KEY_LENGTH, 1);
        }
        Matrix scores = new Matrix(neighborLists.size(), BLOCK_SIZE);
        for (int block = from / BLOCK_SIZE * BLOCK_SIZE; block < to; block += BLOCK_SIZE) {
            dequantizeBlock(block, scratch.values());
            ComputeKernels.PREFERRED.multiply(queries, scratch, scores);
            for (int row = 0; row < neighborLists.size(); row++) {
                neighborLists
                        .get(row)
                        .offerRange(
                                scores.values(),
                                row * BLOCK_SIZE - block,
                                Math.max(from, block),
                                Math.min(to, block + BLOCK_SIZE),
                                keyFilter);
            }
        }
    }

    private void dequantizeBlock(int block, float[] destination) {
        for (int i = 0, start = block * KEY_LENGTH; i < KEY_LENGTH * BLOCK_SIZE; i++)
            destination[i] = components[start + i] * (1 / QUANTIZATION_SCALE);
        System.arraycopy(biases, block, destination, KEY_LENGTH * BLOCK_SIZE, BLOCK_SIZE);
    }

    void save(ModelArchive archive, String name) {
        archive.put(name, components);
    }

    static QuantizedDescriptorStore load(ModelArchive archive, String name, int keyCount) {
        return new QuantizedDescriptorStore(archive.getBytes(name, getStorageLength(keyCount)));
    }
}

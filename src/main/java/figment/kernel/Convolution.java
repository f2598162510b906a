package figment.kernel;

/**
 * A multi-channel convolution on flat, zero-padded planes, in which each tap is an offset into the source array.
 *
 * @param weights one row per output channel: a weight for each tap, then the bias
 * @param tapOffsets the source index of each tap for pixel 0; the count is a multiple of {@link #TAP_BLOCK}
 * @param outputOffsets the index of pixel 0 in each output plane; the count is a multiple of {@link #OUTPUT_BLOCK}
 */
public record Convolution(float[] weights, int[] tapOffsets, int[] outputOffsets) {
    public static final int TAP_BLOCK = 3;
    public static final int OUTPUT_BLOCK = 4;

    /** Pixel ranges start and end at multiples of this. */
    public static final int PIXEL_BLOCK = 32;

    /** A sum over pixels is the sum of this many interleaved partial sums, at every vector width. */
    static final int PARTIAL_SUM_COUNT = 16;

    /** Returns the index of an output channel's first weight. */
    int getRowStart(int output) {
        return output * (tapOffsets.length + 1);
    }

    /** Adds the {@link #PARTIAL_SUM_COUNT} values from {@code start}, in a fixed order. */
    static float addPartialSums(float[] sums, int start) {
        float even = 0, odd = 0;
        for (int i = start; i < start + PARTIAL_SUM_COUNT; i += 4) {
            even += sums[i] + sums[i + 1];
            odd += sums[i + 2] + sums[i + 3];
        }
        return even + odd;
    }
}

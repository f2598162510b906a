package figment.kernel;

/**
 * A 16-bit sum of leaf values per pixel. Even and odd pixels are stored separately, because the vector kernel widens
 * bytes to shorts by shifting.
 */
public final class LogitAccumulator {
    /** The tree kernels process pixels in blocks of this size. */
    public static final int BLOCK_SIZE = 64;

    final short[] even;
    final short[] odd;

    public LogitAccumulator(int pixelCount) {
        even = new short[roundUpToBlocks(pixelCount) / 2];
        odd = new short[even.length];
    }

    public static int roundUpToBlocks(int pixelCount) {
        return Math.ceilDiv(pixelCount, BLOCK_SIZE) * BLOCK_SIZE;
    }

    public int get(int pixel) {
        return ((pixel & 1) == 0 ? even : odd)[pixel >> 1];
    }

    public void add(int pixel, int amount) {
        short[] sums = (pixel & 1) == 0 ? even : odd;
        sums[pixel >> 1] = (short) (sums[pixel >> 1] + amount);
    }
}

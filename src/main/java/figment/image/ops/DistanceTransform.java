package figment.image.ops;

import boofcv.struct.image.GrayF32;
import java.util.function.IntPredicate;

/** Two-pass chamfer distance transform, with step costs of 1 and √2. */
public final class DistanceTransform {
    private static final float DIAGONAL = (float) Math.sqrt(2);

    private DistanceTransform() {}

    /**
     * Returns each pixel's distance to the nearest seed, or {@code width + height} if there is none.
     *
     * @param isSeed tests a row-major pixel index
     */
    public static GrayF32 compute(int width, int height, IntPredicate isSeed) {
        GrayF32 image = new GrayF32(width, height);
        float[] distances = image.data;
        for (int i = 0; i < distances.length; i++) distances[i] = isSeed.test(i) ? 0 : width + height;
        return propagateInPlace(image);
    }

    /** Lowers each pixel to the minimum over all pixels of value plus distance. No value may be negative. */
    public static GrayF32 propagateInPlace(GrayF32 image) {
        float[] distances = image.data;
        int width = image.width;
        int height = image.height;
        for (int y = 0; y < height; y++) sweepRow(distances, y * width, y > 0 ? -width : 0, width, 1);
        for (int y = height - 1; y >= 0; y--)
            sweepRow(distances, (y + 1) * width - 1, y < height - 1 ? width : 0, width, -1);
        return image;
    }

    /** Propagates distances along one row, and into it from the row at {@code previousRowOffset}. */
    private static void sweepRow(float[] distances, int start, int previousRowOffset, int width, int step) {
        float previous = Float.MAX_VALUE;
        for (int x = 0, index = start; x < width; x++, index += step) {
            float best = minNonNegative(distances[index], distances[index + previousRowOffset] + 1);
            if (x > 0) best = minNonNegative(best, distances[index + previousRowOffset - step] + DIAGONAL);
            if (x < width - 1) best = minNonNegative(best, distances[index + previousRowOffset + step] + DIAGONAL);
            previous = minNonNegative(best, previous + 1);
            distances[index] = previous;
        }
    }

    /**
     * Non-negative floats have the order of their bit patterns, and an integer minimum needs no branch or NaN check.
     */
    private static float minNonNegative(float a, float b) {
        return Float.intBitsToFloat(Math.min(Float.floatToRawIntBits(a), Float.floatToRawIntBits(b)));
    }
}

package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Size;

/**
 * Arithmetic and resampling on small float images. Methods return a new image unless named {@code ...Into} or
 * {@code ...InPlace}. Hundreds of these calls follow every stroke, so they are flat loops that auto-vectorize; BoofCV's
 * equivalents are scalar and start their own threads.
 */
public final class FloatImageOps {
    private FloatImageOps() {}

    public static float sum(GrayF32 map) {
        double sum = 0;
        for (float value : map.data) sum += value;
        return (float) sum;
    }

    public static GrayF32 scale(GrayF32 map, float factor) {
        return weightedSum(map, factor, map, 0);
    }

    public static GrayF32 weightedSum(GrayF32 first, float firstWeight, GrayF32 second, float secondWeight) {
        return weightedSumInto(first.createSameShape(), first, firstWeight, second, secondWeight);
    }

    public static GrayF32 weightedSumInto(
            GrayF32 result, GrayF32 first, float firstWeight, GrayF32 second, float secondWeight) {
        float[] a = first.data, b = second.data, out = result.data;
        for (int i = 0; i < out.length; i++) out[i] = a[i] * firstWeight + b[i] * secondWeight;
        return result;
    }

    public static GrayF32 multiply(GrayF32 first, GrayF32 second) {
        return multiplyInto(first.createSameShape(), first, second);
    }

    public static GrayF32 multiplyInto(GrayF32 result, GrayF32 first, GrayF32 second) {
        float[] a = first.data, b = second.data, out = result.data;
        for (int i = 0; i < out.length; i++) out[i] = a[i] * b[i];
        return result;
    }

    /** Returns {@code numerator / (denominator + epsilon)} per pixel. */
    public static GrayF32 divide(GrayF32 numerator, GrayF32 denominator, float epsilon) {
        GrayF32 result = numerator.createSameShape();
        float[] a = numerator.data, b = denominator.data, out = result.data;
        for (int i = 0; i < out.length; i++) out[i] = a[i] / (b[i] + epsilon);
        return result;
    }

    public static GrayF32 sqrt(GrayF32 map) {
        return sqrtInPlace(map.clone());
    }

    public static GrayF32 sqrtInPlace(GrayF32 map) {
        float[] values = map.data;
        for (int i = 0; i < values.length; i++) values[i] = (float) Math.sqrt(values[i]);
        return map;
    }

    /** Clamps each pixel to [{@code -limit}, {@code limit}]. */
    public static GrayF32 clamp(GrayF32 map, float limit) {
        GrayF32 result = map.createSameShape();
        float[] in = map.data, out = result.data;
        for (int i = 0; i < out.length; i++) out[i] = Math.max(-limit, Math.min(limit, in[i]));
        return result;
    }

    /** Returns {@code 1 - map}. */
    public static GrayF32 complement(GrayF32 map) {
        GrayF32 result = map.createSameShape();
        float[] in = map.data, out = result.data;
        for (int i = 0; i < out.length; i++) out[i] = 1 - in[i];
        return result;
    }

    /** See {@link BinomialBlur}. */
    public static GrayF32 blur(GrayF32 map, int radius) {
        return new BinomialBlur(map).apply(map, radius);
    }

    /** Returns the mean of each 2 × 2 block. An odd last row or column is replicated. */
    public static GrayF32 downsampleByTwo(GrayF32 map) {
        GrayF32 result = new GrayF32(Math.ceilDiv(map.width, 2), Math.ceilDiv(map.height, 2));
        float[] in = map.data;
        for (int y = 0, out = 0; y < map.height; y += 2) {
            int upper = y * map.width;
            int lower = Math.min(y + 1, map.height - 1) * map.width;
            for (int x = 0; x < map.width; x += 2) {
                int right = Math.min(x + 1, map.width - 1);
                result.data[out++] = (in[upper + x] + in[upper + right] + in[lower + x] + in[lower + right]) * 0.25f;
            }
        }
        return result;
    }

    /**
     * Resizes by bilinear interpolation, which aliases if the size is much smaller. Returns {@code map} itself if the
     * size is unchanged.
     */
    public static GrayF32 resize(GrayF32 map, int width, int height) {
        if (width == map.width && height == map.height) return map;
        Size size = new Size(width, height);
        return resize(map, size, size.bounds());
    }

    /** Returns {@code region} of {@code map} resized to {@code size}. */
    public static GrayF32 resize(GrayF32 map, Size size, BoundingBox region) {
        int width = region.width();
        int top = (int) toSourceCoordinate(region.y(), size.height(), map.height);
        int bottom =
                Math.min((int) toSourceCoordinate(region.bottom() - 1, size.height(), map.height) + 1, map.height - 1);
        float[] resizedRows = new float[width * (bottom - top + 1)];
        for (int x = 0; x < width; x++) {
            float column = toSourceCoordinate(region.x() + x, size.width(), map.width);
            int rightOffset = (int) column < map.width - 1 ? 1 : 0;
            float fraction = column - (int) column;
            for (int sourceIndex = top * map.width + (int) column, out = x;
                    out < resizedRows.length;
                    sourceIndex += map.width, out += width) {
                resizedRows[out] = map.data[sourceIndex]
                        + fraction * (map.data[sourceIndex + rightOffset] - map.data[sourceIndex]);
            }
        }
        GrayF32 result = new GrayF32(width, region.height());
        float[] upper = new float[width];
        float[] lower = new float[width];
        for (int y = 0; y < region.height(); y++) {
            float row = toSourceCoordinate(region.y() + y, size.height(), map.height);
            float fraction = row - (int) row;
            System.arraycopy(resizedRows, ((int) row - top) * width, upper, 0, width);
            System.arraycopy(resizedRows, (Math.min((int) row + 1, bottom) - top) * width, lower, 0, width);
            for (int x = 0; x < width; x++) upper[x] += fraction * (lower[x] - upper[x]);
            System.arraycopy(upper, 0, result.data, y * width, width);
        }
        return result;
    }

    /**
     * Maps a pixel center on an axis of {@code length} pixels to a clamped coordinate on an axis of
     * {@code sourceLength} pixels.
     */
    public static float toSourceCoordinate(int pixel, int length, int sourceLength) {
        return Math.clamp((pixel + 0.5f) * sourceLength / length - 0.5f, 0, sourceLength - 1);
    }

    /** Resizes {@code map} to the size of {@code template}. */
    public static GrayF32 resize(GrayF32 map, GrayF32 template) {
        return resize(map, template.width, template.height);
    }
}

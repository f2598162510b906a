package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.engine.features.OpponentColorImage;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The input of fragment matching: an image converted to grayscale and resized to {@link #SIZE}, with its edge planes.
 *
 * @param edges two planes: the cosine and sine of twice the gradient angle, each times the contrast-normalized gradient
 *     magnitude. Doubling the angle makes them invariant to contrast polarity.
 */
public record NormalizedGrayImage(GrayF32 gray, List<GrayF32> edges) {
    /** The report's 80×60, which is also the coordinate system of {@link NormalizedRectangle}. */
    public static final Size SIZE = new Size(80, 60);

    /** Added to the local gradient magnitude, so that contrast normalization does not amplify weak gradients. */
    private static final float CONTRAST_EPSILON = 0.08f;

    /** The blur radius for the local gradient magnitude, in pixels at twice {@link #SIZE}. */
    private static final int CONTRAST_RADIUS = 8;

    public static NormalizedGrayImage of(Photo image) {
        GrayF32 gray = OpponentColorImage.of(image.resize(SIZE.scale(2))).lightness();
        GrayF32 cosines = gray.createSameShape();
        GrayF32 sines = gray.createSameShape();
        GrayF32 magnitude = computeGradients(gray, cosines, sines);
        GrayF32 localMagnitude = FloatImageOps.blur(magnitude, CONTRAST_RADIUS);
        UnaryOperator<GrayF32> normalizeEdges = plane -> FloatImageOps.blur(
                FloatImageOps.downsampleByTwo(FloatImageOps.divide(plane, localMagnitude, CONTRAST_EPSILON)), 1);
        return new NormalizedGrayImage(
                FloatImageOps.downsampleByTwo(gray),
                List.of(normalizeEdges.apply(cosines), normalizeEdges.apply(sines)));
    }

    /**
     * Writes the double-angle gradient of {@code map} to {@code cosines} and {@code sines}, and returns its magnitude.
     */
    static GrayF32 computeGradients(GrayF32 map, GrayF32 cosines, GrayF32 sines) {
        GrayF32 magnitude = map.createSameShape();
        for (int y = 0, i = 0; y < map.height; y++) {
            for (int x = 0; x < map.width; x++, i++) {
                float dx = map.get(Math.min(x + 1, map.width - 1), y) - map.get(Math.max(x - 1, 0), y);
                float dy = map.get(x, Math.min(y + 1, map.height - 1)) - map.get(x, Math.max(y - 1, 0));
                float norm = (float) Math.sqrt(dx * dx + dy * dy);
                magnitude.data[i] = norm;
                cosines.data[i] = (dx * dx - dy * dy) / (norm + 1e-6f);
                sines.data[i] = 2 * dx * dy / (norm + 1e-6f);
            }
        }
        return magnitude;
    }

    /** Returns the edge magnitude at each pixel, regardless of orientation. */
    GrayF32 computeEdgeMagnitude() {
        return FloatImageOps.sqrt(FloatImageOps.weightedSum(
                FloatImageOps.multiply(edges.get(0), edges.get(0)),
                1,
                FloatImageOps.multiply(edges.get(1), edges.get(1)),
                1));
    }
}

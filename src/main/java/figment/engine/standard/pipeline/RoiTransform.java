package figment.engine.standard.pipeline;

import boofcv.alg.interpolate.impl.ImplBilinearPixel_F32;
import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import java.util.function.DoubleUnaryOperator;

/**
 * A region of interest, resampled to the working size, and the inverse mapping for its predictions. The region is also
 * mirrored, which decorrelates its errors from those of the full-image pass.
 *
 * @param scaledSize the size to which the whole image is resized before cropping
 * @param box the region within {@code scaledSize}; it may extend past the image border
 */
public record RoiTransform(Size scaledSize, BoundingBox box) {
    private static final double SIZE_TOLERANCE = 0.08;

    /**
     * Returns the ROI whose center is as close to (x, y) as the border allows. {@code x}, {@code y} and
     * {@code sideFraction} are fractions of the image's size.
     */
    public static RoiTransform centeredAt(double x, double y, double sideFraction, Size workingSize) {
        Size scaledSize = workingSize.scale(1 / sideFraction);
        int left = computeOrigin(x, workingSize.width(), scaledSize.width());
        int top = computeOrigin(y, workingSize.height(), scaledSize.height());
        return new RoiTransform(scaledSize, new BoundingBox(left, top, workingSize.width(), workingSize.height()));
    }

    private static int computeOrigin(double center, int length, int scaledLength) {
        return Math.clamp(
                Math.round(center * scaledLength - length / 2.0),
                Math.min(0, scaledLength - length),
                Math.max(0, scaledLength - length));
    }

    /** Returns the magnification relative to the full-image pass. */
    public double zoom() {
        return (double) scaledSize.width() / box.width();
    }

    public boolean hasSimilarScale(RoiTransform other) {
        return Math.abs(scaledSize.diagonal() / other.scaledSize.diagonal() - 1) < SIZE_TOLERANCE;
    }

    public Photo extract(Photo image) {
        return image.resize(scaledSize).crop(box).flipHorizontally();
    }

    /**
     * Returns {@code map}, which covers the whole image, interpolated toward {@code roiMap} by {@code weight} inside
     * the ROI, and transformed by {@code outsideFunction} outside it.
     */
    public GrayF32 blendInto(GrayF32 map, GrayF32 roiMap, float weight, DoubleUnaryOperator outsideFunction) {
        var interpolator = new ImplBilinearPixel_F32(roiMap);
        GrayF32 result = map.clone();
        for (int y = 0, i = 0; y < map.height; y++) {
            float v = ((y + 0.5f) * scaledSize.height() / map.height - box.y()) / box.height();
            for (int x = 0; x < map.width; x++, i++) {
                float u = 1 - ((x + 0.5f) * scaledSize.width() / map.width - box.x()) / box.width();
                if (u < 0 || u > 1 || v < 0 || v > 1) {
                    result.data[i] = (float) outsideFunction.applyAsDouble(map.data[i]);
                    continue;
                }
                float roiValue =
                        interpolator.get_fast(toPixelCoordinate(u, roiMap.width), toPixelCoordinate(v, roiMap.height));
                result.data[i] += weight * (roiValue - map.data[i]);
            }
        }
        return result;
    }

    /** The result stays below the last index, because bilinear interpolation also reads the next pixel. */
    private static float toPixelCoordinate(float fraction, int length) {
        return Math.clamp(fraction * length - 0.5f, 0, Math.nextDown(length - 1f));
    }
}

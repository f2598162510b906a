package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Size;

/**
 * A rectangle with center ({@code x}, {@code y}), in the coordinates of {@link NormalizedGrayImage#SIZE}. It may extend
 * beyond the image.
 */
public record NormalizedRectangle(float x, float y, float width, float height) {
    NormalizedRectangle translate(float dx, float dy) {
        return new NormalizedRectangle(x + dx, y + dy, width, height);
    }

    NormalizedRectangle scale(float scaleX, float scaleY) {
        return new NormalizedRectangle(x, y, width * scaleX, height * scaleY);
    }

    /** Converts to pixel coordinates in an image of {@code imageSize}. */
    public BoundingBox toBox(Size imageSize) {
        float scaleX = (float) imageSize.width() / NormalizedGrayImage.SIZE.width();
        float scaleY = (float) imageSize.height() / NormalizedGrayImage.SIZE.height();
        return new BoundingBox(
                Math.round((x - width / 2) * scaleX),
                Math.round((y - height / 2) * scaleY),
                Math.max(1, Math.round(width * scaleX)),
                Math.max(1, Math.round(height * scaleY)));
    }

    /**
     * Resamples this rectangle of {@code map} bilinearly, replicating border pixels. {@code map} spans the whole image,
     * at any resolution.
     */
    GrayF32 sample(GrayF32 map, int columns, int rows) {
        GrayF32 result = new GrayF32(columns, rows);
        float scaleX = (float) map.width / NormalizedGrayImage.SIZE.width();
        float scaleY = (float) map.height / NormalizedGrayImage.SIZE.height();
        for (int row = 0, i = 0; row < rows; row++) {
            float sourceY = (y + height * ((row + 0.5f) / rows - 0.5f)) * scaleY - 0.5f;
            for (int column = 0; column < columns; column++) {
                result.data[i++] =
                        interpolate(map, (x + width * ((column + 0.5f) / columns - 0.5f)) * scaleX - 0.5f, sourceY);
            }
        }
        return result;
    }

    /** Resamples this rectangle of a map in [0, 1], quantized to the 256 levels that a model file stores. */
    Patch extractPatch(GrayF32 map, int side) {
        float[] values = sample(map, side, side).data;
        for (int i = 0; i < values.length; i++) values[i] = Math.round(values[i] * 255) / 255f;
        return new Patch(side, 1, values);
    }

    private static float interpolate(GrayF32 map, float x, float y) {
        float column = x < 0 ? 0 : x > map.width - 1.001f ? map.width - 1.001f : x;
        float row = y < 0 ? 0 : y > map.height - 1.001f ? map.height - 1.001f : y;
        int offset = map.width * (int) row + (int) column;
        float fractionX = column - (int) column;
        float upper = map.data[offset] + fractionX * (map.data[offset + 1] - map.data[offset]);
        float lower = map.data[offset + map.width]
                + fractionX * (map.data[offset + map.width + 1] - map.data[offset + map.width]);
        return upper + (row - (int) row) * (lower - upper);
    }
}

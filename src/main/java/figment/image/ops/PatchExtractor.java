package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;

/** Extracts square patches from images, with replicated borders. */
public final class PatchExtractor {
    private PatchExtractor() {}

    /** Returns the single-channel patch whose top-left corner is (x, y). */
    public static Patch extract(GrayF32 image, int x, int y, int side) {
        float[] values = new float[side * side];
        for (int row = 0, out = 0; row < side; row++) {
            int start = image.getIndex(0, Math.clamp(y + row, 0, image.height - 1));
            for (int column = x; column < x + side; column++) {
                values[out++] = image.data[start + Math.clamp(column, 0, image.width - 1)];
            }
        }
        return new Patch(side, 1, values);
    }

    /** Returns the RGB patch whose top-left corner is (x, y). */
    public static Patch extract(Photo image, int x, int y, int side) {
        Size size = image.size();
        int area = side * side;
        float[] values = new float[3 * area];
        for (int row = 0, out = 0; row < side; row++) {
            int start = Math.clamp(y + row, 0, size.height() - 1) * size.width();
            for (int column = x; column < x + side; column++, out++) {
                int rgb = image.pixels()[start + Math.clamp(column, 0, size.width() - 1)];
                values[out] = (rgb >> 16 & 0xFF) / 255f;
                values[area + out] = (rgb >> 8 & 0xFF) / 255f;
                values[2 * area + out] = (rgb & 0xFF) / 255f;
            }
        }
        return new Patch(side, 3, values);
    }
}

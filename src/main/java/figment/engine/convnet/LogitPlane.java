package figment.engine.convnet;

import boofcv.struct.image.GrayF32;
import figment.image.Plane;
import figment.image.Size;

/**
 * Logits in [-8, 8) as unsigned bytes, so that a native-resolution map takes one byte per pixel. A value of 128 or more
 * is a positive logit, as it is a foreground probability in other planes.
 *
 * @param values row-major
 */
public record LogitPlane(Size size, byte[] values) {
    public static final int LEVELS_PER_LOGIT = 16;
    public static final int LEVEL_COUNT = 256;
    public static final int ZERO_LEVEL = 128;

    public static byte encode(float logit) {
        return (byte) Math.clamp((int) (LEVELS_PER_LOGIT * logit + ZERO_LEVEL), 0, 255);
    }

    /** Returns the logit at the center of a level in [0, 255]. */
    public static float decode(int level) {
        return (level + 0.5f - ZERO_LEVEL) / LEVELS_PER_LOGIT;
    }

    public int getLevel(int pixel) {
        return values[pixel] & 0xFF;
    }

    /** Resamples by maximum, so that thin structures keep their sign at a lower resolution. */
    public GrayF32 poolMaxima(Size target) {
        GrayF32 maxima = new GrayF32(target.width(), target.height());
        for (int y = 0, i = 0; y < target.height(); y++) {
            int top = (int) ((long) y * size.height() / target.height()),
                    bottom = (int) Math.max(top + 1, (y + 1L) * size.height() / target.height());
            for (int x = 0; x < target.width(); x++) {
                int left = (int) ((long) x * size.width() / target.width()),
                        right = (int) Math.max(left + 1, (x + 1L) * size.width() / target.width());
                int maxLevel = 0;
                for (int row = top; row < bottom; row++) {
                    for (int column = left; column < right; column++)
                        maxLevel = Math.max(maxLevel, getLevel(row * size.width() + column));
                }
                maxima.data[i++] = decode(maxLevel);
            }
        }
        return maxima;
    }

    public Plane toPlane() {
        return Plane.of(size, values);
    }
}

package figment.format.codec;

import com.twelvemonkeys.imageio.color.ColorProfiles;
import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.color.CMMException;
import java.awt.color.ColorSpace;
import java.util.Optional;

/** Parses embedded ICC profiles. */
final class IccProfiles {
    private static final float[][] PROBE_COLORS = {
        {0.8f, 0.2f, 0.2f}, {0.2f, 0.8f, 0.2f}, {0.2f, 0.2f, 0.8f}, {0.1f, 0.1f, 0.1f}, {0.5f, 0.5f, 0.5f}
    };
    private static final float SRGB_TOLERANCE = 1 / 255f;

    private IccProfiles() {}

    /**
     * Returns the color space of an RGB profile, unless it is one of the many encodings of sRGB. As in web browsers, a
     * corrupt profile is ignored.
     */
    static Optional<ColorSpace> parseRgbColorSpace(byte[] profile) {
        try {
            return Optional.<ColorSpace>of(ColorSpaces.createColorSpace(ColorProfiles.createProfile(profile)))
                    .filter(colorSpace -> colorSpace.getType() == ColorSpace.TYPE_RGB && differsFromSrgb(colorSpace));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | CMMException _) {
            return Optional.empty();
        }
    }

    private static boolean differsFromSrgb(ColorSpace colorSpace) {
        for (float[] color : PROBE_COLORS) {
            float[] converted = colorSpace.toRGB(color);
            for (int i = 0; i < color.length; i++) if (Math.abs(converted[i] - color[i]) > SRGB_TOLERANCE) return true;
        }
        return false;
    }
}

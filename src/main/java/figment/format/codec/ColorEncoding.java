package figment.format.codec;

import java.awt.color.ColorSpace;
import java.awt.image.IndexColorModel;
import org.jspecify.annotations.Nullable;

/**
 * How stored samples map to display colors.
 *
 * @param palette the colors of the indices, for {@link Kind#PALETTE} and {@link Kind#LOOKUP_TABLE}
 * @param colorSpace the color space of the samples or of the palette, unless it is sRGB or gray
 */
record ColorEncoding(
        Kind kind,
        @Nullable IndexColorModel palette,
        @Nullable ColorSpace colorSpace,
        boolean isAlphaPremultiplied) {
    private static final int LOOKUP_TABLE_SIZE = 256;
    private static final int MIN_DISTINCT_COLOR_COUNT = 224;
    private static final int MAX_COLOR_STEP = 16;
    private static final int MAX_KNOT_COUNT = 48;

    enum Kind {
        /** Gray, RGB or the components of another color space. */
        COLOR,
        /** Gray, with the sample value 0 displayed as white. */
        WHITE_IS_ZERO,
        /** Indices of colors, which have no meaning as numbers. */
        PALETTE,
        /** Intensities, displayed in false color. */
        LOOKUP_TABLE,
        /** Independent intensities, as in fluorescence microscopy. */
        CHANNELS
    }

    static ColorEncoding of(Kind kind) {
        return new ColorEncoding(kind, null, null, false);
    }

    /** Classifies a palette. {@code hasIntensities} is true if the file's metadata says that it is a lookup table. */
    static ColorEncoding ofPalette(IndexColorModel palette, boolean hasIntensities) {
        Kind kind = hasIntensities || isColorRamp(palette) ? Kind.LOOKUP_TABLE : Kind.PALETTE;
        return new ColorEncoding(kind, palette, null, false);
    }

    ColorEncoding withColorSpace(@Nullable ColorSpace newColorSpace) {
        return new ColorEncoding(kind, palette, newColorSpace, isAlphaPremultiplied);
    }

    /** Returns whether the samples are components such as CMYK, which have no meaning until converted to RGB. */
    boolean needsConversionToRgb() {
        return colorSpace != null && colorSpace.getType() != ColorSpace.TYPE_RGB;
    }

    /** A lookup table is a piecewise linear ramp of 256 colors. The palette of a quantized image is irregular. */
    private static boolean isColorRamp(IndexColorModel palette) {
        if (palette.getMapSize() != LOOKUP_TABLE_SIZE || palette.hasAlpha()) return false;
        int distinctColorCount = 1, knotCount = 0;
        for (int i = 1; i < LOOKUP_TABLE_SIZE; i++) {
            boolean isKnot = false;
            for (int shift = 0; shift < 24; shift += 8) {
                int step = getStep(palette, i, shift);
                if (Math.abs(step) > MAX_COLOR_STEP) return false;
                isKnot |= i > 1 && Math.abs(step - getStep(palette, i - 1, shift)) > 1;
            }
            if (isKnot) knotCount++;
            if (palette.getRGB(i) != palette.getRGB(i - 1)) distinctColorCount++;
        }
        return distinctColorCount >= MIN_DISTINCT_COLOR_COUNT && knotCount <= MAX_KNOT_COUNT;
    }

    private static int getStep(IndexColorModel palette, int index, int shift) {
        return (palette.getRGB(index) >> shift & 0xFF) - (palette.getRGB(index - 1) >> shift & 0xFF);
    }
}

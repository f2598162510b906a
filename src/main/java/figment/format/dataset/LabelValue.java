package figment.format.dataset;

import java.util.HexFormat;

/**
 * Operations on the value of a label image's pixel. A value is a stored sample, a palette index, {@link #VOID}, or an
 * RGB color with {@link #COLOR_FLAG} set. A gray color is represented by its level.
 */
final class LabelValue {
    static final long BACKGROUND = 0;
    static final long WHITE = 255;
    static final long WHITE_16_BITS = 0xFFFF;

    /** Unlabeled pixels, which belong to no class. */
    static final long VOID = -1;

    static final long COLOR_FLAG = 1L << 62;

    /** Black as a class color, on a white or transparent background. */
    static final long BLACK = COLOR_FLAG;

    private static final int RGB_MASK = 0xFFFFFF;
    private static final int VOC_VOID_COLOR = 0xE0E0C0;

    private LabelValue() {}

    /** Returns the value of a color, ignoring alpha. */
    static long fromRgb(int argb) {
        int rgb = argb & RGB_MASK;
        if (rgb == VOC_VOID_COLOR) return VOID;
        return (rgb & 0xFFFF) == rgb >> 8 ? rgb & 0xFF : COLOR_FLAG | rgb;
    }

    /** Returns the color that Pascal VOC's palette assigns to {@code index}, in [0, 255]. */
    static long getVocColor(int index) {
        int rgb = 0;
        for (int bit = 0; bit < Byte.SIZE; bit++) rgb |= (index >> bit & 1) << (23 - 8 * (bit % 3) - bit / 3);
        return fromRgb(rgb);
    }

    static boolean isColor(long value) {
        return value >= COLOR_FLAG;
    }

    /** Returns a color's red (0), green (1) or blue (2) component, or a gray value's level. */
    static long getChannel(long value, int channel) {
        return isColor(value) ? value >> (16 - 8 * channel) & 0xFF : Math.max(value, 0);
    }

    /** Returns the maximum channel. */
    static long getIntensity(long value) {
        return Math.max(getChannel(value, 0), Math.max(getChannel(value, 1), getChannel(value, 2)));
    }

    /** Returns the maximum absolute difference of the channels. */
    static long computeDistance(long first, long second) {
        long distance = 0;
        for (int channel = 0; channel < 3; channel++)
            distance = Math.max(distance, Math.abs(getChannel(first, channel) - getChannel(second, channel)));
        return distance;
    }

    static double sumChannels(long value) {
        return (double) getChannel(value, 0) + getChannel(value, 1) + getChannel(value, 2);
    }

    /** Returns the complement of an 8-bit gray level or a color. */
    static long invert(long value) {
        return isColor(value) ? value ^ RGB_MASK : WHITE - Math.clamp(value, 0, WHITE);
    }

    /** Formats a value as a decimal number or {@code #rrggbb}. */
    static String format(long value) {
        return isColor(value) ? "#" + HexFormat.of().toHexDigits(value, 6) : Long.toString(value);
    }

    /** Returns the canonical spelling of a decimal number or an {@code #rrggbb} color, as {@link #format} writes it. */
    static String normalize(String text) {
        if (!text.startsWith("#")) return text.replaceFirst("^0+(?=\\d)", "");
        long value = fromRgb(HexFormat.fromHexDigits(text.substring(1)));
        return format(value == BACKGROUND ? BLACK : value);
    }
}

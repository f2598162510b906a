package figment.studio.view.control;

import figment.format.export.Overlay;

/** Overlay colors, as {@code 0xRRGGBB}. The orange and blue are distinguishable under each type of color blindness. */
public final class OverlayColors {
    public static final int OBJECT = 0xFF8A1F;
    public static final int BACKGROUND = 0x2F8CFF;
    public static final int MASK = Overlay.TINT_RGB;
    public static final int CONTOUR = Overlay.CONTOUR_RGB;

    /**
     * Maps an object fraction in [0, 1] from dark blue to orange. Lightness increases too, so shapes are legible in
     * grayscale.
     */
    public static int getShapeColor(double objectFraction) {
        return interpolateRamp(Math.clamp(objectFraction, 0, 1), 0x17407A, OBJECT);
    }

    private OverlayColors() {}

    /** Interpolates linearly between evenly spaced color stops, for a fraction in [0, 1]. */
    public static int interpolateRamp(double fraction, int... stops) {
        double position = fraction * (stops.length - 1);
        int lowerIndex = Math.min((int) position, stops.length - 2);
        return blend(stops[lowerIndex], stops[lowerIndex + 1], (int) Math.round(256 * (position - lowerIndex)));
    }

    /**
     * Interpolates between two colors, with {@code weight} from 0 ({@code from}) to 256 ({@code to}). Discards alpha.
     */
    public static int blend(int from, int to, int weight) {
        int redAndBlue = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight;
        int green = (from & 0xFF00) * (256 - weight) + (to & 0xFF00) * weight;
        return ((redAndBlue & 0xFF00FF00) | (green & 0xFF0000)) >>> 8;
    }
}

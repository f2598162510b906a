package figment.dev.sample;

import java.awt.Color;
import java.util.random.RandomGenerator;

/** Arithmetic on RGB colors. */
final class Colors {
    private Colors() {}

    static Color of(double red, double green, double blue) {
        return new Color(clampChannel(red), clampChannel(green), clampChannel(blue));
    }

    private static int clampChannel(double value) {
        return (int) Math.clamp(value, 0, 255);
    }

    static Color scaleBrightness(Color color, double brightness) {
        return of(color.getRed() * brightness, color.getGreen() * brightness, color.getBlue() * brightness);
    }

    static Color blend(Color from, Color to, double fraction) {
        double t = Math.clamp(fraction, 0, 1);
        return of(
                from.getRed() + t * (to.getRed() - from.getRed()),
                from.getGreen() + t * (to.getGreen() - from.getGreen()),
                from.getBlue() + t * (to.getBlue() - from.getBlue()));
    }

    static Color withOpacity(Color color, double opacity) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), clampChannel(255 * opacity));
    }

    static Color pickRandom(RandomGenerator random, int... choices) {
        return scaleBrightness(new Color(choices[random.nextInt(choices.length)]), random.nextDouble(0.88, 1.12));
    }
}

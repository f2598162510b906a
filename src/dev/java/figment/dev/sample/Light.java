package figment.dev.sample;

import java.awt.Color;
import java.util.random.RandomGenerator;

/**
 * Daylight parameters.
 *
 * @param side the sun's azimuth, from -1 (image left) to 1 (image right)
 * @param height the sun's elevation, from 0 (horizon) to 1 (overhead)
 * @param sunshine from 0 (overcast) to 1 (hard shadows)
 * @param warmth from -1 (blue) to 1 (golden)
 */
public record Light(double side, double height, double sunshine, double warmth) {
    public static Light createRandom(RandomGenerator random) {
        return new Light(
                random.nextDouble(-1, 1),
                random.nextDouble(0.4, 1),
                random.nextDouble(0.4, 1),
                random.nextDouble(-0.5, 1));
    }

    Light mirrored() {
        return new Light(-side, height, sunshine, warmth);
    }

    /**
     * Returns the shaded color of a surface with the given rightward and upward slopes, and a specular weight in [0,
     * 1].
     */
    Color shade(Color surface, double slopeX, double slopeY, double specularWeight) {
        double normal = Math.sqrt(slopeX * slopeX + slopeY * slopeY + 1);
        double sun = Math.sqrt(side * side + height * height + 0.5);
        double diffuse = Math.max(0, (0.707 - slopeX * side - slopeY * height) / (normal * sun));
        double skylight = 0.78 - 0.3 * slopeY / normal;
        double brightness = skylight * (1 - 0.5 * sunshine) + 0.75 * sunshine * diffuse;
        double specular = specularWeight * sunshine * Math.pow(diffuse, 12);
        return Colors.blend(Colors.scaleBrightness(surface, brightness), Color.WHITE, specular);
    }
}

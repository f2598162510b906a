package figment.dev.sample;

import java.util.random.RandomGenerator;

/** A horse's proportions, each as a multiple of the default. */
public record Proportions(double length, double stoutness, double neck, double hair) {
    public static Proportions createRandom(RandomGenerator random) {
        return new Proportions(
                random.nextDouble(0.95, 1.05),
                random.nextDouble(0.98, 1.22),
                random.nextDouble(0.95, 1.06),
                random.nextDouble(0.75, 1.2));
    }
}

package figment.dev.sample;

import java.util.random.RandomGenerator;

/**
 * A horse's pose. Angles are in degrees above the horizontal.
 *
 * @param phase the position in the stride, in [0, 1]
 * @param neck the angle from the shoulders to the poll
 * @param head the angle from the poll to the muzzle
 * @param tail the angle at the tail's root
 */
public record Pose(Gait gait, double phase, double neck, double head, double tail) {
    public static Pose createRandom(RandomGenerator random) {
        return createRandom(Gait.values()[random.nextInt(Gait.values().length)], random);
    }

    public static Pose createRandom(Gait gait, RandomGenerator random) {
        double phase = random.nextDouble();
        double alertness = random.nextDouble();
        double nod = random.nextDouble(-7, 7);
        return switch (gait) {
            case STANDING -> new Pose(gait, phase, 30 + 24 * alertness, -50 + 10 * alertness + nod, -48 + nod);
            case GRAZING -> new Pose(gait, phase, -44 + 3 * alertness, -74 + nod, -48 + 18 * alertness);
            case WALKING -> new Pose(gait, phase, 16 + 26 * alertness, -54 + 8 * alertness + nod, -32 + nod);
            case TROTTING -> new Pose(gait, phase, 34 + 20 * alertness, -54 + nod, -14 + 34 * alertness);
        };
    }
}

package figment.dev.sample;

import java.awt.Color;
import java.util.random.RandomGenerator;

/**
 * A horse's colors.
 *
 * @param points the color of the lower legs
 * @param seed seeds the patches, dapples, socks, blaze and hair strands
 */
public record Coat(Kind kind, Color body, Color points, Color hair, long seed) {
    private static final Color BLACK = new Color(0x211C1B);

    /** The coat patterns. */
    public enum Kind {
        BAY,
        BLACK,
        GRAY,
        CHESTNUT,
        PINTO,
        DAPPLED
    }

    public static Coat createRandom(RandomGenerator random) {
        return createRandom(Kind.values()[random.nextInt(Kind.values().length)], random);
    }

    public static Coat createRandom(Kind kind, RandomGenerator random) {
        Color body = switch (kind) {
            case BAY -> Colors.pickRandom(random, 0x7E4526, 0x633822, 0x92582E, 0xB48E5A);
            case BLACK -> Colors.pickRandom(random, 0x2C2829, 0x362B27);
            case GRAY -> Colors.pickRandom(random, 0xC8C5BE, 0xBAB7B2);
            case CHESTNUT -> Colors.pickRandom(random, 0xA25A2C, 0x8A4623, 0xB97C40);
            case PINTO -> Colors.pickRandom(random, 0x7E4526, 0x302927, 0x9A562C);
            case DAPPLED -> Colors.pickRandom(random, 0x8A8988, 0x7A7879);
        };
        Color points = switch (kind) {
            case BAY, BLACK -> BLACK;
            case GRAY, CHESTNUT, PINTO -> Colors.scaleBrightness(body, 0.8);
            case DAPPLED -> Colors.scaleBrightness(body, 0.5);
        };
        Color hair = switch (kind) {
            case BAY, BLACK, PINTO -> BLACK;
            case GRAY, DAPPLED -> Colors.pickRandom(random, 0xD8D2C4, 0x686462);
            case CHESTNUT -> Colors.pickRandom(random, 0x6A3319, 0xD4B886);
        };
        return new Coat(kind, body, points, hair, random.nextLong());
    }
}

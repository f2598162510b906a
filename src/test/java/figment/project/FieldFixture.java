package figment.project;

import figment.format.TestFiles;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Images of twelve green discs on noisy brown soil, in a grid whose offset depends on the image's index. */
public final class FieldFixture {
    public static final Size SIZE = new Size(128, 96);
    public static final int IMAGE_COUNT = 3;

    private static final int SPACING = 32;
    private static final int RADIUS = 8;

    private FieldFixture() {}

    public static Mask createMask(int index) {
        return Mask.where(TestFiles.createPlane(
                SIZE,
                (x, y) -> Math.hypot(x % SPACING - getOffset(index), y % SPACING - getOffset(index)) <= RADIUS
                        ? 255
                        : 0));
    }

    private static int getOffset(int index) {
        return 14 + 2 * index;
    }

    /** Writes {@code 0.png} and so on to {@code parent/images}, and returns that directory. */
    public static Path writeImages(Path parent) {
        for (int index = 0; index < IMAGE_COUNT; index++) {
            Mask mask = createMask(index);
            Random random = new Random(index);
            IntBinaryOperator colors =
                    (x, y) -> (mask.isObject(x, y) ? 0x308828 : 0x705038) + 0x010101 * random.nextInt(24);
            TestFiles.write(
                    parent.resolve("images/" + index + ".png"),
                    "png",
                    TestFiles.createBufferedImage(BufferedImage.TYPE_INT_RGB, SIZE, colors));
        }
        return parent.resolve("images");
    }

    public static void write16BitImage(Path file, int index) {
        Mask mask = createMask(index);
        Random random = new Random(index);
        IntBinaryOperator samples = (x, y) -> (mask.isObject(x, y) ? 3000 : 1000) + random.nextInt(400);
        TestFiles.write(file, "png", TestFiles.createBufferedImage(BufferedImage.TYPE_USHORT_GRAY, SIZE, samples));
    }

    /** Returns one stroke on each of five discs of the first image. */
    public static List<Capsule> listObjectStrokes() {
        return IntStream.range(0, 5)
                .mapToObj(disc -> {
                    int x = disc % 4 * SPACING + getOffset(0);
                    int y = disc / 4 * SPACING + getOffset(0);
                    return new Capsule(x - 4, y, x + 4, y, 3);
                })
                .toList();
    }

    public static List<Capsule> listBackgroundStrokes() {
        return List.of(new Capsule(4, 30, 120, 30, 3), new Capsule(30, 4, 30, 90, 3));
    }

    public static Trimap createStrokes() {
        Trimap strokes = Trimap.blank(SIZE);
        for (Capsule stroke : listObjectStrokes()) strokes = strokes.painted(stroke, Label.OBJECT);
        for (Capsule stroke : listBackgroundStrokes()) strokes = strokes.painted(stroke, Label.BACKGROUND);
        return strokes;
    }
}

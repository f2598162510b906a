package figment.engine;

import boofcv.struct.image.GrayU8;
import figment.engine.setting.Settings;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Synthetic examples: a red ellipse on a noisy green background, with a blue square as a distractor. */
final class SyntheticBlobs {
    static final Size SIZE = new Size(200, 150);

    private SyntheticBlobs() {}

    /** Returns a model of the first three examples, which is trained on the first call. */
    static Model getTrainedModel() {
        return TrainedModelHolder.MODEL;
    }

    private static final class TrainedModelHolder {
        static final Model MODEL = Method.STANDARD.learn(createExamples(3), Settings.DEFAULT, Job.parallel());
    }

    static List<Example> createExamples(int count) {
        return IntStream.range(0, count)
                .mapToObj(seed -> createExample(seed, SIZE))
                .toList();
    }

    /** The ellipse always covers the image center, and the square is in the bottom-left corner. */
    static Example createExample(int seed, Size size) {
        SplittableRandom random = new SplittableRandom(seed);
        double centerX = random.nextDouble(0.45, 0.6);
        double centerY = random.nextDouble(0.4, 0.55);
        double width = random.nextDouble(0.2, 0.3);
        double height = random.nextDouble(0.2, 0.3);
        int[] pixels = new int[size.area()];
        GrayU8 mask = new GrayU8(size.width(), size.height());
        for (int i = 0; i < pixels.length; i++) {
            double x = (i % size.width() + 0.5) / size.width();
            double y = (Math.floorDiv(i, size.width()) + 0.5) / size.height();
            boolean inside = Math.hypot((x - centerX) / width, (y - centerY) / height) < 1;
            boolean square = x > 0.04 && x < 0.2 && y > 0.74 && y < 0.94;
            pixels[i] = (inside ? 0xFFB04030 : square ? 0xFF3040C0 : 0xFF509040) + 0x010101 * random.nextInt(24);
            mask.data[i] = (byte) (inside ? 255 : 0);
        }
        return Example.of("blob " + seed, new Photo(size, pixels), Mask.where(Plane.of(mask)));
    }

    /** Returns a background image with {@code tile} pasted along the top at each of {@code xOffsets}. */
    static Example createComposite(Example tile, List<Integer> xOffsets) {
        int[] pixels = new SplittableRandom(0)
                .ints(SIZE.area(), 0, 24)
                .map(noise -> 0xFF509040 + 0x010101 * noise)
                .toArray();
        GrayU8 mask = new GrayU8(SIZE.width(), SIZE.height());
        GrayU8 tileMask = tile.mask().toGrayU8();
        for (int xOffset : xOffsets) {
            tile.image().copyInto(pixels, SIZE, xOffset, 0);
            mask.subimage(xOffset, 0, xOffset + tileMask.width, tileMask.height).setTo(tileMask);
        }
        return Example.of(tile.id() + " at " + xOffsets, new Photo(SIZE, pixels), Mask.where(Plane.of(mask)));
    }

    /** Returns a negative example, whose ellipse is gray. */
    static Example createNegative(int seed) {
        int[] pixels = createExample(seed, SIZE).image().pixels();
        Arrays.setAll(
                pixels, i -> (pixels[i] >> 16 & 0xFF) >= 0xB0 ? 0xFF000000 | 0x010101 * (pixels[i] & 0xFF) : pixels[i]);
        return Example.of("no blob " + seed, new Photo(SIZE, pixels), Mask.empty(SIZE));
    }
}

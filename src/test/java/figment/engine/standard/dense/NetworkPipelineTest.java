package figment.engine.standard.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.IncompatibleImageException;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.setting.Settings;
import figment.engine.training.DatasetStatistics;
import figment.image.Agreement;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The {@code standard} method on thin lines, on strokes alone, and on an object that only a fifth channel shows. */
class NetworkPipelineTest {
    private static final Size SIZE = new Size(160, 120);
    private static final Job JOB = Job.parallel();
    private static final Model LINE_MODEL = train(
            IntStream.range(0, 5).mapToObj(NetworkPipelineTest::createLines).toList());

    private static Model train(List<Example> examples) {
        return Method.STANDARD.learn(examples, Settings.DEFAULT, JOB);
    }

    private static Segmentation segment(Model model, Photo image, Trimap strokes) {
        return model.prepare(image, JOB).segment(strokes, List.of(), JOB);
    }

    private static double computeIou(Model model, Example example) {
        return Agreement.computeIou(
                segment(model, example.image(), Trimap.blank(SIZE)).mask(), example.mask());
    }

    private static Mask createMask(List<Capsule> capsules) {
        Trimap trimap = Trimap.blank(SIZE);
        for (Capsule capsule : capsules) trimap = trimap.painted(capsule, Label.OBJECT);
        return trimap.getForeground().materialize(JOB);
    }

    /** Renders a mask darker than its background, with uniform noise. */
    private static Example render(Mask mask, int seed) {
        Random random = new Random(seed);
        int[] pixels = new int[SIZE.area()];
        Arrays.setAll(
                pixels,
                i -> 0xFF000000
                        | 0x010101
                                * ((mask.isObject(i % SIZE.width(), i / SIZE.width()) ? 70 : 130)
                                        + random.nextInt(50)));
        return Example.of("image " + seed, new Photo(SIZE, pixels), mask);
    }

    private static Example createLines(int seed) {
        Random random = new Random(seed);
        return render(
                createMask(Stream.generate(() -> new Capsule(
                                random.nextInt(160),
                                random.nextInt(120),
                                random.nextInt(160),
                                random.nextInt(120),
                                0.7))
                        .limit(4)
                        .toList()),
                seed);
    }

    private static List<Capsule> createDiscs(int seed) {
        Random random = new Random(seed);
        return IntStream.range(0, 12)
                .mapToObj(i ->
                        Capsule.disc(15 + 40 * (i % 4) + random.nextInt(10), 15 + 40 * (i / 4) + random.nextInt(10), 9))
                .toList();
    }

    @Test
    void segmentsLinesOfOneToTwoPixels() {
        Example example = createLines(99);
        Segmentation result = segment(LINE_MODEL, example.image(), Trimap.blank(SIZE));
        double iou = Agreement.computeIou(result.mask(), example.mask());

        assertThat(iou).isGreaterThan(0.9);
        assertThat(result.confidence().orElseThrow()).isBetween(iou - 0.06, iou + 0.06);
        assertThat(LINE_MODEL.describe().configuration())
                .contains("Stages: network, logit-shift", "Augmentation: any rotation, and mirroring");
    }

    @Test
    void savedModelPredictsSameProbabilities() {
        Photo image = createLines(99).image();
        Model loaded = Method.load(LINE_MODEL.save());

        assertThat(segment(loaded, image, Trimap.blank(SIZE)).probability().toGrayU8().data)
                .isEqualTo(segment(LINE_MODEL, image, Trimap.blank(SIZE))
                        .probability()
                        .toGrayU8()
                        .data);
        assertThat(loaded.describe().configuration())
                .isEqualTo(LINE_MODEL.describe().configuration());
    }

    @Test
    void objectStrokeOnPlainBackgroundAddsLittleBeyondItself() {
        Example example = render(createMask(List.of(new Capsule(10, 10, 150, 20, 0.7))), 7);
        Trimap click = Trimap.blank(SIZE).painted(Capsule.disc(80, 80, 3), Label.OBJECT);

        long addedArea = segment(LINE_MODEL, example.image(), click).mask().area()
                - segment(LINE_MODEL, example.image(), Trimap.blank(SIZE))
                        .mask()
                        .area();

        assertThat(addedArea)
                .isBetween(
                        click.getForeground().area(), 2 * click.getForeground().area());
    }

    @Test
    void strokesOnThreeDiscsFindAllDiscs() {
        Example painted = render(createMask(createDiscs(1)), 1);
        Trimap strokes = Trimap.blank(SIZE)
                .painted(new Capsule(40, 5, 40, 115, 2), Label.BACKGROUND)
                .painted(new Capsule(5, 80, 155, 80, 2), Label.BACKGROUND);
        for (Capsule disc : createDiscs(1).subList(0, 3))
            strokes = strokes.painted(
                    Capsule.disc(disc.bounds().centerX(), disc.bounds().centerY(), 5), Label.OBJECT);

        Model model = train(List.of(Example.ofStrokes("painted", painted.image(), strokes)));

        assertThat(computeIou(model, painted)).isGreaterThan(0.85);
        assertThat(computeIou(model, render(createMask(createDiscs(2)), 2))).isGreaterThan(0.85);
    }

    @Test
    void objectStrokesAloneAreRefused() {
        Trimap strokes = Trimap.blank(SIZE).painted(Capsule.disc(20, 20, 5), Label.OBJECT);

        assertThatThrownBy(() -> train(
                        List.of(Example.ofStrokes("painted", createLines(1).image(), strokes))))
                .isInstanceOf(CannotLearnException.class)
                .hasMessageContaining("background strokes");
    }

    @Test
    void backgroundStrokesAloneAreRefused() {
        Trimap strokes = Trimap.blank(SIZE).painted(Capsule.disc(20, 20, 5), Label.BACKGROUND);

        assertThatThrownBy(() -> train(
                        List.of(Example.ofStrokes("painted", createLines(1).image(), strokes))))
                .isInstanceOf(CannotLearnException.class)
                .hasMessageContaining("needs object strokes");
    }

    @Test
    void oneImageWithOtherChannelsSelectsDisplayColors() {
        List<Example> examples = new ArrayList<>(Collections.nCopies(9, FiveChannels.createExample(1)));
        assertThat(DatasetStatistics.of(examples, JOB).orElseThrow().storedChannelCount())
                .isEqualTo(5);

        examples.set(1, createLines(1));

        assertThat(DatasetStatistics.of(examples, JOB).orElseThrow().storedChannelCount())
                .isZero();
    }

    @Test
    void modelOfIsoluminantLinesRefusesGrayImage() {
        Example gray = createLines(1);
        int[] pixels = new int[SIZE.area()];
        // Both colors have the lightness (red + 2 * green + blue) / 4 = 128.
        Arrays.setAll(pixels, i -> gray.mask().isObject(i % SIZE.width(), i / SIZE.width()) ? 0xFFB08050 : 0xFF5080B0);
        Example color = Example.of("color", new Photo(SIZE, pixels), gray.mask());
        Model model = Method.load(train(List.of(color)).save());

        assertThat(computeIou(model, color)).isGreaterThan(0.9);
        assertThatThrownBy(() -> model.prepare(gray.image(), JOB))
                .isInstanceOf(IncompatibleImageException.class)
                .hasMessageContaining("the image is gray");
    }

    /** Five channels of values near 30,000. Only the last shows the discs, and the display pixels show nothing. */
    private record FiveChannels(Size size, Mask mask, float[] noise) implements Samples {
        static Example createExample(int seed) {
            Random random = new Random(seed);
            float[] noise = new float[5 * SIZE.area()];
            for (int i = 0; i < noise.length; i++) noise[i] = 30_000 + random.nextInt(20);
            Mask mask = createMask(createDiscs(seed));
            return Example.of(
                    "image " + seed, new Photo(SIZE, new int[SIZE.area()], new FiveChannels(SIZE, mask, noise)), mask);
        }

        @Override
        public int channelCount() {
            return 5;
        }

        @Override
        public float get(int channel, int pixelIndex) {
            boolean isObject = channel == 4 && mask.isObject(pixelIndex % size.width(), pixelIndex / size.width());
            return noise[channel * size.area() + pixelIndex] + (isObject ? 30 : 0);
        }
    }

    @Test
    void readsEveryStoredChannelAndRefusesImageWithOthers() {
        Model model = train(List.of(FiveChannels.createExample(1)));

        assertThat(computeIou(model, FiveChannels.createExample(2))).isGreaterThan(0.95);
        assertThatThrownBy(() -> model.prepare(createLines(1).image(), JOB))
                .isInstanceOf(IncompatibleImageException.class)
                .hasMessage("the model reads 5 channels of raw samples, but the image has 8-bit gray or RGB pixels");
    }
}

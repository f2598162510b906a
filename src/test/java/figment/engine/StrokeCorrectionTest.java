package figment.engine;

import static figment.image.Label.BACKGROUND;
import static figment.image.Label.OBJECT;
import static org.assertj.core.api.Assertions.assertThat;

import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The extent of a stroke's effect with a trained model. */
class StrokeCorrectionTest {
    private static final Job JOB = Job.parallel();
    private static final Model MODEL = SyntheticBlobs.getTrainedModel();
    private static final Trimap BLANK = Trimap.blank(SyntheticBlobs.SIZE);
    private static final Example SMALL_OBJECT = SyntheticBlobs.createExample(100, SyntheticBlobs.SIZE.scale(0.4));

    /** Two objects, centered near (42, 28) and (162, 28). */
    private static final Photo TWO_OBJECTS =
            SyntheticBlobs.createComposite(SMALL_OBJECT, List.of(0, 120)).image();

    private static final Photo NO_OBJECT =
            SyntheticBlobs.createComposite(SMALL_OBJECT, List.of()).image();

    private static Segmentation segment(Segmenter segmenter, Trimap strokes) {
        return segmenter.segment(strokes, List.of(), JOB);
    }

    private static long countDifferences(Plane first, Plane second) {
        byte[] firstValues = first.toGrayU8().data;
        byte[] secondValues = second.toGrayU8().data;
        return IntStream.range(0, firstValues.length)
                .filter(i -> firstValues[i] != secondValues[i])
                .count();
    }

    @Test
    void onePixelCutRemovesOnlyThePaintedPixels() {
        Segmenter segmenter = MODEL.prepare(TWO_OBJECTS, JOB);
        Trimap cut = BLANK.painted(new Capsule(42.5, 5.5, 42.5, 55.5, 0.5), BACKGROUND);
        Mask before = segment(segmenter, BLANK).mask();

        assertThat(before.isObject(42, 28)).isTrue();
        assertThat(countDifferences(segment(segmenter, cut).mask(), cut.overlayOn(before)))
                .isZero();
    }

    @Test
    void clickOnOneObjectLeavesTheOtherIdentical() {
        Segmenter segmenter = MODEL.prepare(TWO_OBJECTS, JOB);
        Plane before = segment(segmenter, BLANK).probability();

        Segmentation after = segment(segmenter, BLANK.painted(Capsule.disc(42, 28, 3), BACKGROUND));

        assertThat(List.of(before.get(46, 28), before.get(162, 28))).allMatch(value -> value > 128);
        assertThat(after.probability().get(46, 28)).isLessThan(before.get(46, 28));
        assertThat(after.probability().toGrayU8().subimage(130, 0, 200, 60).clone().data)
                .isEqualTo(before.toGrayU8().subimage(130, 0, 200, 60).clone().data);
    }

    @Test
    void objectStrokeNeverLowersAProbability() {
        Segmenter segmenter = MODEL.prepare(TWO_OBJECTS, JOB);
        byte[] before = segment(segmenter, BLANK).probability().toGrayU8().data;

        byte[] after = segment(segmenter, BLANK.painted(Capsule.disc(70, 60, 3), OBJECT))
                .probability()
                .toGrayU8()
                .data;

        assertThat(IntStream.range(0, before.length).filter(i -> (after[i] & 0xFF) < (before[i] & 0xFF)))
                .isEmpty();
    }

    @Test
    void rangeInUniformRegionFollowsBrushRadius() {
        Segmenter segmenter = MODEL.prepare(NO_OBJECT, JOB);

        long[] areas = DoubleStream.of(0.5, 2, 4)
                .mapToLong(radius -> segment(
                                segmenter, BLANK.painted(new Capsule(80.5, 40.5, 80.5, 109.5, radius), OBJECT))
                        .mask()
                        .area())
                .toArray();

        assertThat(areas[0]).isEqualTo(70);
        assertThat(areas[1]).isLessThan(SyntheticBlobs.SIZE.area() / 3);
        assertThat(areas[2]).isGreaterThan(3 * areas[1] / 2);
    }

    @Test
    void backgroundStrokeClearsItsSideOfARegionThatAnObjectStrokeAdded() {
        Segmenter segmenter = MODEL.prepare(NO_OBJECT, JOB);
        Trimap strokes = BLANK.painted(new Capsule(80, 40, 80, 110, 4), OBJECT);
        assertThat(segment(segmenter, strokes).mask().isObject(110, 75)).isTrue();

        Mask mask = segment(segmenter, strokes.painted(new Capsule(100, 40, 100, 110, 3), BACKGROUND))
                .mask();

        assertThat(mask.isObject(70, 75)).isTrue();
        assertThat(IntStream.range(95, 200).filter(x -> mask.isObject(x, 75))).isEmpty();
    }

    @Test
    void resultIsIndependentOfEarlierCalls() {
        Trimap click = BLANK.painted(Capsule.disc(42, 28, 3), BACKGROUND);
        Segmenter reused = MODEL.prepare(TWO_OBJECTS, JOB);
        segment(reused, click.painted(SpanRegion.of(new BoundingBox(100, 0, 100, 150)), Label.OUTSIDE));

        assertThat(countDifferences(
                        segment(reused, click).probability(),
                        segment(MODEL.prepare(TWO_OBJECTS, JOB), click).probability()))
                .isZero();
    }
}

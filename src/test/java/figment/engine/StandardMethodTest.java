package figment.engine;

import static figment.image.Label.BACKGROUND;
import static figment.image.Label.OBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Settings;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.standard.fragment.FragmentVote;
import figment.image.Agreement;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.PatchExtractor;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StandardMethodTest {
    private static final Job JOB = Job.parallel();
    private static final Model TRAINED = SyntheticBlobs.getTrainedModel();
    private static final Model UNTRAINED = Method.STANDARD.untrained(Settings.DEFAULT);
    private static final Example TEST_EXAMPLE = SyntheticBlobs.createExample(100, SyntheticBlobs.SIZE);
    private static final Trimap BLANK = Trimap.blank(SyntheticBlobs.SIZE);

    private static Segmentation segment(Model model, Trimap trimap, PatchConstraint... constraints) {
        return model.prepare(TEST_EXAMPLE.image(), JOB).segment(trimap, List.of(constraints), JOB);
    }

    private static double computeIou(Segmentation result) {
        return Agreement.computeIou(result.mask(), TEST_EXAMPLE.mask());
    }

    @Test
    void segmentsUnseenImageWithoutScribbles() {
        assertThat(computeIou(segment(TRAINED, BLANK))).isGreaterThan(0.97);
    }

    @Test
    void oneShotModelSegmentsSimilarObjectAndDissimilarObjectAfterOneClick() {
        Model oneShotModel = Method.STANDARD.learn(SyntheticBlobs.createExamples(1), Settings.DEFAULT, JOB);

        assertThat(computeIou(segment(oneShotModel, BLANK))).isGreaterThan(0.9);
        Trimap click = BLANK.painted(Capsule.disc(105, 70, 3), OBJECT);
        Mask outOfDistributionMask = oneShotModel
                .prepare(SyntheticBlobs.createNegative(100).image(), JOB)
                .segment(click, List.of(), JOB)
                .mask();
        assertThat(Agreement.computeIou(outOfDistributionMask, TEST_EXAMPLE.mask()))
                .isGreaterThan(0.9);
    }

    @Test
    void negativeExamplesDoNotCountTowardFewShotThreshold() {
        List<Example> examples = new ArrayList<>(SyntheticBlobs.createExamples(1));
        for (int seed = 1; seed <= 5; seed++) examples.add(SyntheticBlobs.createNegative(seed));
        Model model = Method.STANDARD.learn(examples, Settings.DEFAULT, JOB);

        Segmentation clicked = segment(model, BLANK.painted(Capsule.disc(105, 70, 3), OBJECT));

        assertThat(clicked.diagnostics().listStageOutputs())
                .extracting(Diagnostics.StageOutput::name)
                .contains("Few-shot blend");
    }

    @Test
    void colorModelSegmentsGrayImage() {
        int[] pixels = TEST_EXAMPLE.image().pixels().clone();
        Arrays.setAll(
                pixels,
                i -> 0xFF000000
                        | 0x010101
                                * (int) (0.299 * (pixels[i] >> 16 & 0xFF)
                                        + 0.587 * (pixels[i] >> 8 & 0xFF)
                                        + 0.114 * (pixels[i] & 0xFF)));

        Segmentation result =
                TRAINED.prepare(new Photo(SyntheticBlobs.SIZE, pixels), JOB).segment(BLANK, List.of(), JOB);

        assertThat(computeIou(result)).isGreaterThan(0.8);
    }

    @Test
    void segmentsSmallOffCenterAndSeparatedObjects() {
        Example small = SyntheticBlobs.createExample(100, SyntheticBlobs.SIZE.scale(0.4));
        for (List<Integer> xOffsets : List.of(List.of(115), List.of(0, 120))) {
            Example composite = SyntheticBlobs.createComposite(small, xOffsets);
            Mask mask = TRAINED.prepare(composite.image(), JOB)
                    .segment(BLANK, List.of(), JOB)
                    .mask();
            assertThat(Agreement.computeIou(mask, composite.mask())).isGreaterThan(0.9);
        }
    }

    @Test
    void clickOnOneInstancePreservesOtherInstances() {
        Size size = new Size(56, 50);
        List<Integer> xOffsets = List.of(0, 70, 140);
        Model oneShotModel = Method.STANDARD.learn(
                List.of(SyntheticBlobs.createComposite(SyntheticBlobs.createExample(1, size), xOffsets)),
                Settings.DEFAULT,
                JOB);
        Segmenter segmenter = oneShotModel.prepare(
                SyntheticBlobs.createComposite(SyntheticBlobs.createExample(2, size), xOffsets)
                        .image(),
                JOB);

        Segmentation clicked = segmenter.segment(BLANK.painted(Capsule.disc(30, 24, 2), OBJECT), List.of(), JOB);

        Plane before = segmenter.segment(BLANK, List.of(), JOB).probability();
        assertThat(before.get(170, 24)).isGreaterThan(200);
        assertThat(clicked.probability().get(170, 24)).isGreaterThan(before.get(170, 24) - 5);
    }

    @Test
    void scribbleLeavesDistantProbabilitiesUnchanged() {
        Example twoObjects = SyntheticBlobs.createComposite(
                SyntheticBlobs.createExample(100, SyntheticBlobs.SIZE.scale(0.4)), List.of(0, 120));
        Segmenter segmenter = TRAINED.prepare(twoObjects.image(), JOB);

        Plane before = segmenter.segment(BLANK, List.of(), JOB).probability();
        Plane after = segmenter
                .segment(BLANK.painted(Capsule.disc(42, 28, 2), OBJECT), List.of(), JOB)
                .probability();

        for (int x = 130; x < SyntheticBlobs.SIZE.width(); x++)
            assertThat(after.get(x, 28)).isCloseTo(before.get(x, 28), within(8));
    }

    @Test
    void predictionIsLessDilatedThanTrainingMasks() {
        List<Example> dilatedExamples = SyntheticBlobs.createExamples(3).stream()
                .map(StandardMethodTest::dilateMask)
                .toList();

        Mask mask = segment(Method.STANDARD.learn(dilatedExamples, Settings.DEFAULT, JOB), BLANK)
                .mask();

        double dilationArea =
                dilateMask(TEST_EXAMPLE).mask().area() - TEST_EXAMPLE.mask().area();
        assertThat(Agreement.computeIou(mask, TEST_EXAMPLE.mask())).isGreaterThan(0.95);
        assertThat(mask.area() - TEST_EXAMPLE.mask().area()).isLessThan(Math.round(0.9 * dilationArea));
    }

    private static Example dilateMask(Example example) {
        GrayU8 mask = example.mask().toGrayU8();
        GrayF32 distances = DistanceTransform.compute(mask.width, mask.height, i -> mask.data[i] != 0);
        GrayU8 dilated = mask.createSameShape();
        for (int i = 0; i < dilated.data.length; i++) dilated.data[i] = (byte) (distances.data[i] <= 1 ? 255 : 0);
        return Example.of(example.id(), example.image(), Mask.where(Plane.of(dilated)));
    }

    @Test
    void modelAndMaskAreIndependentOfThreadCount() {
        Model serial = Method.STANDARD.learn(SyntheticBlobs.createExamples(3), Settings.DEFAULT, Job.serial());

        assertThat(serial.save().arrays())
                .containsExactlyEntriesOf(TRAINED.save().arrays());
        Plane serialProbability = serial.prepare(TEST_EXAMPLE.image(), Job.serial())
                .segment(BLANK, List.of(), Job.serial())
                .probability();
        assertThat(serialProbability.toGrayU8().data)
                .isEqualTo(segment(TRAINED, BLANK).probability().toGrayU8().data);
    }

    @Test
    void reloadedModelGivesIdenticalProbabilities() {
        Trimap trimap = BLANK.painted(Capsule.disc(24, 126, 3), OBJECT);

        assertThat(segment(Method.load(TRAINED.save()), trimap).probability().toGrayU8().data)
                .isEqualTo(segment(TRAINED, trimap).probability().toGrayU8().data);
    }

    @Test
    void untrainedModelSegmentsFromClickOrBox() {
        Trimap box = BLANK.painted(SpanRegion.of(SyntheticBlobs.SIZE.bounds()), Label.OUTSIDE)
                .painted(
                        SpanRegion.of(
                                RunLengthRegion.of(TEST_EXAMPLE.mask()).bounds().expand(4)),
                        Label.UNKNOWN);

        assertThat(computeIou(segment(UNTRAINED, BLANK.painted(Capsule.disc(105, 70, 2), OBJECT))))
                .isGreaterThan(0.95);
        assertThat(computeIou(segment(UNTRAINED, box))).isGreaterThan(0.95);
        assertThat(segment(UNTRAINED, BLANK).mask().area()).isZero();
    }

    @Test
    void untrainedModelStopsAtSoftEdge() {
        Size size = new Size(160, 160);
        int[] pixels = new int[160 * 160];
        Arrays.setAll(pixels, i -> {
            double radius = Math.hypot(i % 160 - 80, Math.floorDiv(i, 160) - 80);
            double intensity = 200 - 60 / (1 + Math.exp(radius - 25));
            return 0xFF000000 | 0x010101 * (int) intensity;
        });

        Mask mask = UNTRAINED
                .prepare(new Photo(size, pixels), Job.serial())
                .segment(Trimap.blank(size).painted(Capsule.disc(80, 80, 4), OBJECT), List.of(), Job.serial())
                .mask();

        assertThat(Math.sqrt(mask.area() / Math.PI)).isBetween(22.0, 28.0);
    }

    @Test
    void untrainedModelAddsClickedRegionToBoxSegmentation() {
        Trimap box = BLANK.painted(SpanRegion.of(SyntheticBlobs.SIZE.bounds()), Label.OUTSIDE)
                .painted(SpanRegion.of(new BoundingBox(4, 20, 186, 126)), Label.UNKNOWN);
        assertThat(segment(UNTRAINED, box).mask().isObject(105, 70)).isTrue();

        Mask mask = segment(UNTRAINED, box.painted(Capsule.disc(24, 126, 3), OBJECT))
                .mask();

        assertThat(List.of(mask.isObject(105, 70), mask.isObject(12, 115))).containsOnly(true);
    }

    @Test
    void clickCorrectsOnlyTheClickedErrorRegion() {
        Mask mask = segment(TRAINED, BLANK.painted(Capsule.disc(24, 126, 3), OBJECT))
                .mask();

        assertThat(List.of(mask.isObject(12, 115), mask.isObject(36, 137), mask.isObject(105, 70)))
                .containsOnly(true);
        assertThat(List.of(mask.isObject(50, 140), mask.isObject(24, 100), mask.isObject(190, 10)))
                .containsOnly(false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void labeledPixelsAreHardConstraints(boolean trained) {
        SplittableRandom random = new SplittableRandom(1);
        GrayU8 labels = new GrayU8(SyntheticBlobs.SIZE.width(), SyntheticBlobs.SIZE.height());
        for (int i = 0; i < labels.data.length; i++)
            labels.data[i] = (byte) (random.nextBoolean() ? OBJECT : BACKGROUND).value();

        Segmentation result = segment(trained ? TRAINED : UNTRAINED, Trimap.of(Plane.of(labels)));

        assertThat(result.mask().toGrayU8().data).isEqualTo(labels.data);
        assertThat(result.alpha(JOB).toGrayU8().data).isEqualTo(labels.data);
    }

    @Test
    void patchConstraintClampsCellAndPropagatesToNeighbors() {
        CellMrfResult unconstrained = segment(TRAINED, BLANK).cells().orElseThrow();
        BoundingBox object = RunLengthRegion.of(TEST_EXAMPLE.mask()).bounds();
        int cell = unconstrained.grid().getCellAt(object.x() + object.width() / 2.0, object.y() - 5);
        PatchConstraint constraint =
                unconstrained.createPin(cell, unconstrained.getHypotheses(cell).get(1));

        Segmentation withPropagation = segment(TRAINED, BLANK, constraint);
        Segmentation withoutPropagation = segment(
                TRAINED.withSettings(Settings.DEFAULT.with(BeliefPropagationConfig.MAX_ITERATIONS, 0)),
                BLANK,
                constraint);

        BoundingBox area = constraint.area();
        assertThat(withPropagation.mask().isObject(area.x() + area.width() / 2, area.y() + 1))
                .isTrue();
        assertThat(sumForegroundAroundCell(cell, withPropagation))
                .isGreaterThan(sumForegroundAroundCell(cell, withoutPropagation) + 5);
    }

    private static float sumForegroundAroundCell(int cell, Segmentation result) {
        CellMrfResult cells = result.cells().orElseThrow();
        GrayF32 shapes = cells.computeShapeMap(cells.beliefs());
        int side = cells.grid().cellSize();
        return 9
                * side
                * side
                * PatchExtractor.extract(
                                shapes,
                                cells.grid().getLeft(cell) - side,
                                cells.grid().getTop(cell) - side,
                                3 * side)
                        .computeMean();
    }

    @Test
    void confidenceRequiresFiveExamplesAndNegativeExamplesEnableEmptyMasks() {
        List<Example> examples = new ArrayList<>(SyntheticBlobs.createExamples(5));
        for (int seed = 10; seed < 14; seed++) examples.add(SyntheticBlobs.createNegative(seed));

        Model model = Method.STANDARD.learn(examples, Settings.DEFAULT, JOB);

        assertThat(segment(TRAINED, BLANK).confidence()).isEmpty();
        Segmentation present = segment(Method.load(model.save()), BLANK);
        assertThat(present.confidence().orElseThrow()).isCloseTo(computeIou(present), within(0.1));
        Segmenter absent = model.prepare(SyntheticBlobs.createNegative(99).image(), JOB);
        assertThat(absent.segment(BLANK, List.of(), JOB).mask().area()).isZero();
        assertThat(absent.segment(BLANK.painted(Capsule.disc(24, 126, 3), OBJECT), List.of(), JOB)
                        .mask()
                        .area())
                .isGreaterThan(200);
    }

    @Test
    void votesReferenceTrainingImagesAndMatchMask() {
        Segmentation result = segment(TRAINED, BLANK);

        List<FragmentVote> votes = result.diagnostics()
                .listVotes(result.cells().orElseThrow().grid().getCellAt(105, 70));

        assertThat(votes).isNotEmpty().allSatisfy(vote -> {
            assertThat(vote.source().image()).isIn("blob 0", "blob 1", "blob 2");
            assertThat(vote.source().area().intersection(SyntheticBlobs.SIZE.bounds()))
                    .isEqualTo(vote.source().area());
        });
        assertThat(votes.stream()
                        .mapToDouble(vote -> vote.weight() * vote.foregroundFraction())
                        .sum())
                .isBetween(0.8, 1.001);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,3"})
    void tinyImageKeepsItsSize(int width, int height) {
        Example example = SyntheticBlobs.createExample(7, new Size(width, height));

        assertThat(segmentWithCenterClick(TRAINED, example, 0.5).size())
                .isEqualTo(example.mask().size());
        assertThat(segmentWithCenterClick(UNTRAINED, example, 0.5).size())
                .isEqualTo(example.mask().size());
    }

    /** The click alone has an IoU below 0.06. The trained model has seen only 4:3 images, so it is poor on strips. */
    @ParameterizedTest
    @CsvSource({"3000,2,0.15,0.8", "5,900,0.15,0.8", "2100,1500,0.98,0.98"})
    void segmentsImagesOfExtremeSizeAndAspectRatio(
            int width, int height, double minTrainedIou, double minUntrainedIou) {
        Example example = SyntheticBlobs.createExample(7, new Size(width, height));

        assertThat(Agreement.computeIou(
                        segmentWithCenterClick(TRAINED, example, 0.01 * Math.hypot(width, height)), example.mask()))
                .isGreaterThan(minTrainedIou);
        assertThat(Agreement.computeIou(segmentWithCenterClick(UNTRAINED, example, 0.5), example.mask()))
                .isGreaterThan(minUntrainedIou);
    }

    private static Mask segmentWithCenterClick(Model model, Example example, double radius) {
        Size size = example.image().size();
        Capsule disc =
                Capsule.disc(Math.floorDiv(size.width(), 2) + 0.5, Math.floorDiv(size.height() - 1, 2) + 0.5, radius);
        Trimap click = Trimap.blank(size).painted(disc, OBJECT);
        return model.prepare(example.image(), JOB)
                .segment(click, List.of(), JOB)
                .mask()
                .materialize(JOB);
    }

    @Test
    void trainsOnDegenerateAndNegativeExamples() {
        Example empty = Example.of("empty", TEST_EXAMPLE.image(), Mask.empty(SyntheticBlobs.SIZE));
        List<Example> degenerateExamples = List.of(
                SyntheticBlobs.createExample(1, new Size(1, 1)),
                SyntheticBlobs.createExample(2, new Size(900, 4)),
                empty);

        Model degenerateModel = Method.STANDARD.learn(degenerateExamples, Settings.DEFAULT, JOB);
        assertThat(computeIou(segment(degenerateModel, BLANK))).isGreaterThan(0.9);
        Model negativeOnlyModel = Method.load(
                Method.STANDARD.learn(List.of(empty), Settings.DEFAULT, JOB).save());
        assertThat(segment(negativeOnlyModel, BLANK).mask().area()).isZero();
        assertThat(computeIou(segment(negativeOnlyModel, BLANK.painted(Capsule.disc(105, 70, 3), OBJECT))))
                .isGreaterThan(0.9);
    }
}

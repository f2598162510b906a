package figment.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.engine.Example;
import figment.image.Agreement;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Trimap;
import figment.job.Job;
import figment.studio.DiscFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LearningCurveTest {
    @Test
    void twoFoldsEvaluateEachExampleOnce() {
        List<Example> examples = IntStream.range(0, 5)
                .mapToObj(i -> Example.of("disc " + i, DiscFixture.createImage(i), DiscFixture.createMask(i)))
                .toList();
        List<Integer> sizes = new ArrayList<>();
        List<Example> evaluated = new ArrayList<>();

        new CrossValidation(DiscFixture.SHOTTON_METHOD, DiscFixture.SHOTTON_SETTINGS)
                .run(examples, 2, Job.parallel(), (model, heldOut, _) -> {
                    sizes.add(model.exampleCount());
                    evaluated.addAll(heldOut);
                });

        assertThat(sizes).containsExactly(2, 2);
        assertThat(evaluated).containsExactlyInAnyOrderElementsOf(examples);
    }

    @Test
    void omitsPointsWhereTrainingFails() {
        List<Example> examples = IntStream.range(0, 5)
                .mapToObj(i -> Example.of(
                        "disc " + i,
                        DiscFixture.createImage(i),
                        i % 2 == 0 ? DiscFixture.createMask(i) : Mask.empty(DiscFixture.SIZE)))
                .toList();

        LearningCurve<Example> curve = LearningCurve.compute(
                new CrossValidation(DiscFixture.SHOTTON_METHOD, DiscFixture.SHOTTON_SETTINGS),
                examples,
                Job.parallel());

        assertThat(curve.points()).extracting(LearningCurve.Point::exampleCount).containsExactly(4);
        assertThat(curve.suspectedErrors()).hasSameSizeAs(examples);
    }

    @Test
    void ranksMisplacedMaskAsTopSuspectedError() {
        Mask misplaced = Mask.where(Trimap.blank(DiscFixture.SIZE)
                .painted(Capsule.disc(15, 15, 12), Label.OBJECT)
                .overlayOn(Mask.empty(DiscFixture.SIZE)));
        List<Example> examples = IntStream.range(0, 5)
                .mapToObj(i -> Example.of(
                        "disc " + i, DiscFixture.createImage(i), i == 3 ? misplaced : DiscFixture.createMask(i)))
                .toList();

        LearningCurve<Example> curve = LearningCurve.compute(
                new CrossValidation(DiscFixture.SHOTTON_METHOD, DiscFixture.SHOTTON_SETTINGS),
                examples,
                Job.parallel());

        assertThat(curve.points()).extracting(LearningCurve.Point::exampleCount).containsExactly(1, 2, 4);
        assertThat(curve.suspectedErrors().getFirst().example().id()).isEqualTo("disc 3");
        assertThat(curve.suspectedErrors().stream()
                        .mapToDouble(suspectedError -> Agreement.computeIou(
                                suspectedError.prediction(),
                                suspectedError.example().mask()))
                        .average())
                .hasValueCloseTo(curve.points().getLast().iou(), within(1e-9));
    }
}

package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.mrf.BeliefPropagationConfig;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.studio.DiscFixture;
import figment.studio.model.DisplayedSegmentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that only the last edit's result is displayed, accepted or saved, in any order of task completion. */
class StaleResultsTest {
    @TempDir
    Path directory;

    private static Mask computeExpectedMask(ControllerFixture fixture, int imageIndex, Trimap strokes) {
        Job job = Job.serial();
        return fixture.getProject()
                .model(job)
                .prepare(DiscFixture.createImage(imageIndex), job)
                .segment(strokes, List.of(), job)
                .mask();
    }

    @Test
    void strokeBurstDisplaysAndSavesResultOfLastStroke() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().playbackController().setViewerOpen(true);
            Random random = new Random(1);
            for (int burst = 0; burst < 8; burst++) {
                for (int stroke = 0; stroke < 5; stroke++) {
                    fixture.clickBrush(
                            random.nextInt(160),
                            random.nextInt(120),
                            random.nextBoolean() ? Label.OBJECT : Label.BACKGROUND);
                    if (random.nextBoolean())
                        fixture.getControllers().playbackController().seekIteration(0);
                    for (int step = random.nextInt(6); step > 0; step--) fixture.runRandomStep(random);
                }
                fixture.clickBrush(10 + 15 * burst, 10, Label.OBJECT);
                fixture.runUntilIdle();
                Mask expectedMask = computeExpectedMask(fixture, 0, fixture.getStrokes());
                assertThat(DiscFixture.countDifferences(fixture.getDisplayedMask(), expectedMask))
                        .isZero();
                assertThat(DiscFixture.countDifferences(fixture.getSavedMask(0), expectedMask))
                        .isZero();
            }
        }
    }

    @Test
    void iterationPreviewOfPreviousImageIsNeverDisplayed() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            IterationPlaybackController playback = fixture.getControllers().playbackController();
            playback.setViewerOpen(true);
            fixture.runUntilIdle();
            List<DisplayedSegmentation> displayedResults = new ArrayList<>();
            playback.seekIteration(0);
            fixture.runWorkerTasks();
            fixture.getControllers().navigationController().moveSelection(1);
            fixture.getModel()
                    .displayedResultProperty()
                    .subscribe((_, result) -> result.filter(
                                    _ -> fixture.getOpenImageName().equals("1.png"))
                            .ifPresent(displayedResults::add));
            fixture.runUntilIdle();

            Mask expectedMask = computeExpectedMask(fixture, 1, Trimap.blank(DiscFixture.SIZE));
            assertThat(displayedResults)
                    .isNotEmpty()
                    .allMatch(result -> DiscFixture.countDifferences(result.mask(), expectedMask) == 0);
            assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                    .isEqualTo(AnnotationStatus.PREDICTED);
        }
    }

    @Test
    void navigatingOrClosingDuringInferenceSavesStrokesWithMatchingMask() {
        Path project = StandardProjectFixture.createProject(directory, 2);
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            fixture.clickBrush(20, 20, Label.OBJECT);
            fixture.runWorkerTasks();
            fixture.clickBrush(140, 100, Label.OBJECT);
            fixture.getControllers().navigationController().moveSelection(1);
            fixture.runUntilIdle();
            fixture.clickBrush(76, 60, Label.BACKGROUND);
        }
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            ImageAnnotation first = fixture.getProject().annotations().read(fixture.getEntry(0));
            ImageAnnotation second = fixture.getProject().annotations().read(fixture.getEntry(1));
            assertThat(first.mask().orElseThrow().isObject(140, 100)).isTrue();
            assertThat(second.mask().orElseThrow().isObject(76, 60)).isFalse();
            assertThat(DiscFixture.countDifferences(
                            first.mask().orElseThrow(), computeExpectedMask(fixture, 0, first.strokes())))
                    .isZero();
            assertThat(DiscFixture.countDifferences(
                            second.mask().orElseThrow(), computeExpectedMask(fixture, 1, second.strokes())))
                    .isZero();
        }
    }

    @Test
    void acceptingDuringPreviewSavesFinalMask() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            IterationPlaybackController playback = fixture.getControllers().playbackController();
            playback.setViewerOpen(true);
            // Clicks that contradict the image make the mask sensitive to the belief propagation parameters.
            fixture.clickBrush(60, 50, Label.BACKGROUND);
            fixture.clickBrush(120, 60, Label.OBJECT);
            fixture.runUntilIdle();
            Mask finalMask = fixture.getMask();
            playback.setTrialParameters(new BeliefPropagationConfig(
                    BeliefPropagationConfig.Rule.MAX_PRODUCT, BeliefPropagationConfig.Schedule.SWEEPS, 0, 20, 4));
            fixture.runUntilIdle();
            assertThat(DiscFixture.countDifferences(fixture.getDisplayedMask(), finalMask))
                    .isPositive();

            fixture.getControllers().reviewController().acceptMask();
            fixture.runUntilIdle();
            assertThat(DiscFixture.countDifferences(fixture.getSavedMask(0), finalMask))
                    .isZero();
        }
    }

    @Test
    void acceptingDuringStrokeSavesMaskOfThatStroke() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            assertThat(fixture.getMask().isObject(20, 20)).isFalse();
            fixture.getControllers().editController().extendStroke(Capsule.disc(20, 20, 6), Label.OBJECT);
            fixture.getControllers().reviewController().acceptMask();
            assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                    .isEqualTo(AnnotationStatus.PREDICTED);

            fixture.runUntilIdle();
            assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                    .isEqualTo(AnnotationStatus.CHECKED);
            assertThat(fixture.getSavedMask(0).isObject(20, 20)).isTrue();
        }
    }

    @Test
    void undoHistorySurvivesNavigation() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.clickBrush(20, 20, Label.OBJECT);
            for (int offset : new int[] {1, -1}) {
                fixture.getControllers().navigationController().moveSelection(offset);
                fixture.runUntilIdle();
            }
            assertThat(fixture.getStrokes().isBlank()).isFalse();
            fixture.getControllers().undoController().undo();
            fixture.runUntilIdle();
            assertThat(fixture.getStrokes().isBlank()).isTrue();
        }
    }
}

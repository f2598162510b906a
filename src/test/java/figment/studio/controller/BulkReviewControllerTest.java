package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.Png;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.project.Project;
import figment.project.workflow.CachedPrediction;
import figment.studio.DiscFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests bulk review and the notification that suggests it. */
class BulkReviewControllerTest extends AbstractPredictionTest {
    @Test
    void orderIsStableAcrossCorrectionAndRetraining() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.5, 0.7, 0.9))) {
            BulkReviewController bulkReview = fixture.getControllers().bulkReviewController();
            bulkReview.openReview();
            fixture.runUntilIdle();
            bulkReview.openForCorrection(fixture.getEntry(2));
            fixture.runUntilIdle();
            fixture.getControllers()
                    .trainingController()
                    .configureMethod(StandardProjectFixture.METHOD, StandardProjectFixture.ALTERNATIVE_SETTINGS);
            fixture.runUntilIdle();

            fixture.getControllers().reviewController().acceptMask();
            fixture.runUntilIdle();

            assertThat(bulkReview.displayedEntriesProperty().getValue())
                    .containsExactly(fixture.getEntry(1), fixture.getEntry(0));
        }
    }

    @Test
    void bulkAcceptedMasksAreSavedExcludedFromTrainingAndUndoable() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.9, 0.5, 0.95))) {
            BulkReviewController bulkReview = fixture.getControllers().bulkReviewController();
            bulkReview.openReview();
            assertThat(bulkReview.displayedEntriesProperty().getValue())
                    .containsExactly(fixture.getEntry(2), fixture.getEntry(0), fixture.getEntry(1));
            bulkReview.selectByMinConfidence(0.9);
            bulkReview.acceptSelected();
            fixture.getControllers().trainingController().requestTraining();
            fixture.runUntilIdle();
            fixture.getProject().flush();

            Project storedProject = Project.read(fixture.getProject().directory());
            assertThat(storedProject.images().list().stream().map(storedProject.annotations()::getStatus))
                    .containsExactly(
                            AnnotationStatus.BULK,
                            AnnotationStatus.PREDICTED,
                            AnnotationStatus.BULK,
                            AnnotationStatus.IMPORTED);
            assertThat(storedProject.annotations().read(fixture.getEntry(2)).mask())
                    .contains(getPrediction(fixture, 2).mask());
            assertThat(fixture.getTrainingExampleCount()).isEqualTo(1);
            assertThat(bulkReview.displayedEntriesProperty().getValue()).containsExactly(fixture.getEntry(1));

            fixture.getControllers().projectController().reloadProject();
            fixture.runUntilIdle();
            fixture.getControllers().navigationController().openImage(fixture.getEntry(0));
            fixture.runUntilIdle();
            fixture.getControllers().reviewController().acceptMask();
            fixture.runUntilIdle();
            assertThat(fixture.getTrainingExampleCount()).isEqualTo(2);

            bulkReview.openReview();
            fixture.getControllers().undoController().undo();
            fixture.runUntilIdle();
            assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                    .isEqualTo(AnnotationStatus.CHECKED);
            assertThat(fixture.getProject().annotations().read(fixture.getEntry(2)))
                    .isEqualTo(ImageAnnotation.blank(DiscFixture.SIZE));
        }
    }

    @Test
    void bulkAcceptedMasksKeepConfidenceAfterReopening() throws IOException {
        Path project = createProjectWithConfidences(0.9, 0.5);
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            fixture.getControllers().bulkReviewController().openReview();
            fixture.getControllers().bulkReviewController().selectAll();
            fixture.getControllers().bulkReviewController().acceptSelected();
        }
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            assertThat(fixture.getModel().getStatus(fixture.getEntry(0))).isEqualTo(AnnotationStatus.BULK);
            assertThat(fixture.getModel().getConfidence(fixture.getEntry(0))).hasValue(0.9);
            assertThat(fixture.getModel().getConfidence(fixture.getEntry(1))).hasValue(0.5);
            assertThat(fixture.getModel().getConfidence(fixture.getEntry(2))).isEmpty();
        }
    }

    @Test
    void notifiesWhenThresholdSelectsNothing() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.8))) {
            fixture.getControllers().bulkReviewController().openReview();
            fixture.getControllers().bulkReviewController().selectByMinConfidence(0.85);
            assertThat(fixture.getNotificationTexts())
                    .singleElement()
                    .asString()
                    .startsWith("No prediction reaches");

            fixture.getControllers().bulkReviewController().selectByMinConfidence(0.8);
            assertThat(fixture.getNotificationTexts()).isEmpty();
        }
    }

    @Test
    void correctingOnePredictionKeepsOthersSelected() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.9, 0.8, 0.7))) {
            BulkReviewController bulkReview = fixture.getControllers().bulkReviewController();
            bulkReview.openReview();
            bulkReview.selectMatching(Set.of(fixture.getEntry(0), fixture.getEntry(1))::contains);

            bulkReview.openForCorrection(fixture.getEntry(1));
            fixture.runUntilIdle();
            fixture.getControllers().reviewController().skipImage();
            fixture.runUntilIdle();
            assertThat(bulkReview.selectedEntriesProperty().getValue()).containsExactly(fixture.getEntry(0));

            bulkReview.closeReview();
            fixture.runUntilIdle();
            bulkReview.openReview();
            assertThat(bulkReview.selectedEntriesProperty().getValue()).isEmpty();
        }
    }

    private Path createProjectWithTenConfidentPredictions() throws IOException {
        for (int i = DiscFixture.IMAGE_COUNT; i < 11; i++)
            Disk.write(directory.resolve("discs/" + i + ".png"), Png.rgb(DiscFixture.createImage(i)));
        Path project = createProjectWithConfidences();
        try (Stream<Path> cacheFiles = Files.list(project.resolve("cache/predictions"))) {
            for (Path file : cacheFiles.toList()) setConfidence(file, 0.9);
        }
        return project;
    }

    @Test
    void dismissesSuggestionWhenNewModelIsLessConfident() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithTenConfidentPredictions())) {
            assertThat(fixture.getNotificationTexts()).hasSize(1);
            fixture.getControllers()
                    .trainingController()
                    .configureMethod(StandardProjectFixture.METHOD, StandardProjectFixture.ALTERNATIVE_SETTINGS);
            fixture.runUntilIdle();
            assertThat(fixture.getNotificationTexts()).isEmpty();
        }
    }

    @Test
    void suggestsBulkReviewForTenConfidentPredictionsUntilOpened() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithTenConfidentPredictions())) {
            assertThat(fixture.getModel().getNotifications())
                    .singleElement()
                    .matches(notification ->
                            notification.text().startsWith("10 predictions") && !notification.isTransient());
            fixture.getControllers().bulkReviewController().openReview();
            assertThat(fixture.getNotificationTexts()).isEmpty();
        }
    }

    @Test
    void manuallySelectedPredictionIsNotReplacedUntilDeselected() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            BulkReviewController bulkReview = fixture.getControllers().bulkReviewController();
            bulkReview.openReview();
            bulkReview.selectAll();
            fixture.getControllers()
                    .trainingController()
                    .configureMethod(StandardProjectFixture.METHOD, StandardProjectFixture.ALTERNATIVE_SETTINGS);
            fixture.runUntilIdle();
            assertThat(bulkReview.selectedEntriesProperty().getValue()).hasSize(2);

            assertThat(fixture.getModel().isPredictionStale(fixture.getEntry(0)))
                    .isFalse();

            bulkReview.selectMatching(fixture.getEntry(0)::equals);
            CachedPrediction displayedPrediction = getPrediction(fixture, 0);
            fixture.getControllers()
                    .trainingController()
                    .configureMethod(StandardProjectFixture.METHOD, StandardProjectFixture.SETTINGS);
            fixture.runUntilIdle();
            assertThat(bulkReview.selectedEntriesProperty().getValue()).containsExactly(fixture.getEntry(0));
            assertThat(getPrediction(fixture, 0)).isSameAs(displayedPrediction);

            bulkReview.selectMatching(_ -> false);
            assertThat(fixture.getModel().isPredictionStale(fixture.getEntry(0)))
                    .isFalse();
        }
    }

    @Test
    void rejectsPredictionForModifiedImageFile() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().bulkReviewController().openReview();
            fixture.getControllers().bulkReviewController().selectMatching(_ -> true);
            Disk.write(fixture.getEntry(1).file(), Png.rgb(DiscFixture.createImage(9)));
            fixture.getControllers().bulkReviewController().acceptSelected();
            fixture.runUntilIdle();
            assertThat(fixture.getModel().getStatus(fixture.getEntry(0))).isEqualTo(AnnotationStatus.BULK);
            assertThat(fixture.getModel().getStatus(fixture.getEntry(1))).isEqualTo(AnnotationStatus.PREDICTED);
        }
    }
}

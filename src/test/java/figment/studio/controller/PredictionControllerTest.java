package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.Png;
import figment.image.Mask;
import figment.project.AnnotationStatus;
import figment.studio.DiscFixture;
import figment.studio.model.ImageListQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** Tests background prediction and the selection of the next image. */
class PredictionControllerTest extends AbstractPredictionTest {
    private static List<String> listImageNames(
            ControllerFixture fixture, ImageListQuery.Filter filter, ImageListQuery.Order order) {
        fixture.getControllers().navigationController().applyQuery(new ImageListQuery("", filter, order));
        return fixture.getModel().listedEntriesProperty().getValue().stream()
                .map(NamedFile::name)
                .toList();
    }

    @Test
    void imageOpensWithCachedPredictionEqualToInferenceResult() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().navigationController().moveSelection(1);
            fixture.runWorkerTasks();
            fixture.runUiCallbacks();
            assertThat(fixture.getOpenImageName()).isEqualTo("1.png");
            assertThat(fixture.getFinalResult().segmentation()).isEmpty();
            Mask cachedMask = fixture.getMask();

            fixture.runUntilIdle();
            assertThat(fixture.getFinalResult().segmentation()).isPresent();
            assertThat(cachedMask).isEqualTo(fixture.getMask());
        }
    }

    @Test
    void skipsUnreadableImageUntilFileIsRepaired() {
        Path project = StandardProjectFixture.createProject(directory, 2);
        Path corruptImage = directory.resolve("discs/1.png");
        Disk.write(corruptImage, out -> out.write(0));
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            assertThat(fixture.getModel().getReadErrors()).containsOnlyKeys(fixture.getEntry(1));
            fixture.getControllers().bulkReviewController().openReview();
            assertThat(fixture.getControllers()
                            .bulkReviewController()
                            .displayedEntriesProperty()
                            .getValue())
                    .containsExactly(fixture.getEntry(0));
            fixture.getControllers().bulkReviewController().closeReview();
            fixture.runUntilIdle();

            fixture.getControllers().reviewController().skipImage();
            fixture.runUntilIdle();
            assertThat(fixture.getOpenImageName()).isEqualTo("0.png");
            assertThat(fixture.getNotificationTexts())
                    .singleElement()
                    .asString()
                    .startsWith("Every readable image is done");

            Disk.write(corruptImage, Png.rgb(DiscFixture.createImage(1)));
            fixture.getControllers().navigationController().moveSelection(1);
            fixture.runUntilIdle();
            assertThat(fixture.getModel().getReadErrors()).isEmpty();
        }
    }

    @Test
    void predictsNextTwentyImagesBeforeRemainingImages() {
        Path project = StandardProjectFixture.createProject(directory, 1);
        for (int i = 10; i < 34; i++)
            Disk.write(directory.resolve("discs/" + i + ".png"), Png.rgb(DiscFixture.createImage(i % 7)));
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            LongSupplier staleCount = () -> fixture.getProject().images().list().stream()
                    .filter(fixture.getModel()::isPredictionStale)
                    .count();
            List<Long> staleCounts = new ArrayList<>();
            fixture.getControllers().reviewController().acceptMask();
            while (!fixture.getControllers().scheduler().isIdle()) {
                staleCounts.add(staleCount.getAsLong());
                fixture.runWorkerTasks();
                fixture.runUiCallbacks();
            }
            staleCounts.add(staleCount.getAsLong());
            // Of the 26 unfinished images, the open one and the next 20 are predicted first.
            assertThat(staleCounts).containsSubsequence(0L, 26L, 5L, 0L);
        }
    }

    @Test
    void sortsAndFiltersByConfidenceWithUnknownLast() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.849, 0.3))) {
            assertThat(listImageNames(fixture, ImageListQuery.Filter.ALL, ImageListQuery.Order.LOWEST_CONFIDENCE_FIRST))
                    .containsExactly("1.png", "0.png", "2.png", "3.png");
            assertThat(listImageNames(
                            fixture, ImageListQuery.Filter.ALL, ImageListQuery.Order.HIGHEST_CONFIDENCE_FIRST))
                    .containsExactly("0.png", "1.png", "2.png", "3.png");
            assertThat(listImageNames(fixture, ImageListQuery.Filter.HIGH_CONFIDENCE, ImageListQuery.Order.NAME))
                    .containsExactly("0.png");
            assertThat(listImageNames(fixture, ImageListQuery.Filter.LOW_CONFIDENCE, ImageListQuery.Order.NAME))
                    .containsExactly("1.png", "2.png");
        }
    }

    @Test
    void advancesToLowConfidenceImageOnlyInSuggestedOrder() throws IOException {
        try (ControllerFixture fixture = ControllerFixture.open(createProjectWithConfidences(0.9, 0.99, 0.75))) {
            fixture.getControllers().reviewController().skipImage();
            fixture.runUntilIdle();
            assertThat(fixture.getOpenImageName()).isEqualTo("2.png");

            fixture.getControllers().undoController().undo();
            fixture.runUntilIdle();
            listImageNames(fixture, ImageListQuery.Filter.ALL, ImageListQuery.Order.NAME);
            fixture.getControllers().reviewController().skipImage();
            fixture.runUntilIdle();
            assertThat(fixture.getOpenImageName()).isEqualTo("1.png");
        }
    }

    @Test
    void acceptBeforeFirstPredictionDoesNotSaveEmptyMask() {
        Path file = directory.resolve("disc.figment");
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().modelFileController().saveModel(file);
            fixture.runUntilIdle();
        }
        try (ControllerFixture fixture =
                ControllerFixture.open(StandardProjectFixture.createProject(directory.resolve("other"), 0))) {
            fixture.getControllers().modelFileController().importModel(file);
            for (int step = 0;
                    step < 20
                            && fixture.getModel()
                                    .trainedModelProperty()
                                    .getValue()
                                    .isEmpty();
                    step++) {
                fixture.runWorkerTasks();
                fixture.runUiCallbacks();
            }
            assertThat(fixture.getModel().trainedModelProperty().getValue()).isPresent();
            fixture.getControllers().reviewController().acceptMask();
            fixture.runUntilIdle();
            assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                    .isEqualTo(AnnotationStatus.PREDICTED);
        }
    }

    @Test
    void recomputesCorruptPredictionCache() throws IOException {
        Path project = createProjectWithConfidences();
        Files.writeString(project.resolve("cache/predictions/" + Disk.computeHash("0.png") + ".json"), "{}");
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            assertThat(getPrediction(fixture, 0).mask()).isEqualTo(fixture.getMask());
            assertThat(fixture.getNotificationTexts()).isEmpty();
        }
    }
}

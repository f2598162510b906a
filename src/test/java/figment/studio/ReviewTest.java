package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.project.AnnotationStatus;
import figment.studio.controller.BulkReviewController;
import figment.studio.model.ImageListQuery;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Tests the bulk review pane and the learning curve panel. */
class ReviewTest extends AbstractViewerTest {
    private List<AnnotationStatus> getStatuses() {
        return runOnFxThread(() -> controllers.model().listedEntriesProperty().getValue().stream()
                .map(controllers.model()::getStatus)
                .toList());
    }

    private BulkReviewController getBulkReviewController() {
        return controllers.bulkReviewController();
    }

    private boolean isBulkReviewOpen() {
        return runOnFxThread(controllers.model().bulkReviewOpenProperty()::getValue);
    }

    @Test
    void bulkReviewAcceptsClickedPredictionAndSupportsUndo() {
        assertThat(getText("#confidence")).isEqualTo("Confidence unknown: too few masks");
        pressKeys(KeyCode.C);
        click(".prediction");
        pressKeys(KeyCode.N);
        pressKeys(KeyCode.ENTER);
        assertThat(getStatuses())
                .containsExactly(
                        AnnotationStatus.BULK,
                        AnnotationStatus.PREDICTED,
                        AnnotationStatus.IMPORTED,
                        AnnotationStatus.IMPORTED);

        pressKeys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(getStatuses()).startsWith(AnnotationStatus.PREDICTED, AnnotationStatus.PREDICTED);
        assertThat(getText("#accept-selected")).isEqualTo("Accept 1");

        pressKeys(KeyCode.ENTER);
        pressKeys(KeyCode.ESCAPE);
        assertThat(getOpenImageName()).isEqualTo("1.png");
    }

    @Test
    void acceptingImageOpenedFromBulkReviewReturnsToBulkReview() {
        pressKeys(KeyCode.C);
        runOnFxThread(() -> getBulkReviewController()
                .openForCorrection(getBulkReviewController()
                        .displayedEntriesProperty()
                        .getValue()
                        .getFirst()));
        waitUntilIdle();
        pressKeys(KeyCode.ENTER);
        assertThat(isBulkReviewOpen()).isTrue();
        assertThat(runOnFxThread(getBulkReviewController().displayedEntriesProperty()::getValue))
                .hasSize(1);

        pressKeys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(getOpenImageName()).isEqualTo("0.png");
        assertThat(getStatuses().getFirst().needsReview()).isTrue();
    }

    @Test
    void openingBulkReviewKeepsLastDecisionUndoable() {
        pressKeys(KeyCode.S);
        pressKeys(KeyCode.C);
        pressKeys(KeyCode.ESCAPE);
        pressKeys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(getOpenImageName()).isEqualTo("0.png");
        assertThat(getStatuses().getFirst().needsReview()).isTrue();
    }

    @Test
    void undoRevertsBulkAcceptBeforeEarlierDecision() {
        pressKeys(KeyCode.S);
        pressKeys(KeyCode.C);
        click(".prediction");
        pressKeys(KeyCode.ENTER);
        pressKeys(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(getStatuses()).startsWith(AnnotationStatus.SKIPPED, AnnotationStatus.PREDICTED);
    }

    @Test
    void escapeClosesOpenMenuBeforeBulkReview() {
        pressKeys(KeyCode.C);
        click(".menu-bar .menu");
        pressKeys(KeyCode.ESCAPE);
        assertThat(runOnFxThread(() -> mainWindow
                        .getCommands()
                        .getMenuBar()
                        .getMenus()
                        .getFirst()
                        .isShowing()))
                .isFalse();
        assertThat(isBulkReviewOpen()).isTrue();

        pressKeys(KeyCode.ESCAPE);
        assertThat(isBulkReviewOpen()).isFalse();
    }

    @Test
    void endOfFilteredListReportsHiddenUnfinishedImages() {
        runOnFxThread(() -> controllers
                .navigationController()
                .applyQuery(new ImageListQuery(
                        "0", ImageListQuery.Filter.TO_DO, ImageListQuery.Order.HIGHEST_CONFIDENCE_FIRST)));
        pressKeys(KeyCode.S);
        assertThat(getText("#inline-notification .label")).isEqualTo("The list's filter hides 1 image still to do.");
    }

    @Test
    void headerSuggestsExportWhenAllImagesAreReviewed() {
        pressKeys(KeyCode.S);
        pressKeys(KeyCode.S);
        assertThat(getText("#hint")).doesNotContain("Export");

        pressKeys(KeyCode.D);
        assertThat(getText("#hint")).contains("Export");
    }

    @Test
    void bulkReviewIsOperableByKeyboard() {
        pressKeys(KeyCode.C);
        pressKeys(KeyCode.RIGHT);
        pressKeys(KeyCode.RIGHT);
        pressKeys(KeyCode.SPACE);
        pressKeys(KeyCode.ENTER);
        assertThat(getStatuses()).startsWith(AnnotationStatus.PREDICTED, AnnotationStatus.BULK);
    }

    @Test
    void suspectedLabelErrorOpensFromLearningCurvePanel() {
        openTab("progress");
        fireButton("#measure");
        assertThat(getText("#learning-curve-trend")).startsWith("With 1 example");
        String row = getText(".label-error");
        fireButton(".label-error");
        assertThat(row).startsWith(getOpenImageName());
    }
}

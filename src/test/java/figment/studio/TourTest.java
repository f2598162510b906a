package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TourTest extends AbstractViewerTest {
    private static final String TITLE_SELECTOR = "#tour .label";

    @Test
    void advancesWithUserActionsAndRunsOnlyOnFirstSample() {
        assertThat(isTourVisible()).as("on a project that is not a sample").isFalse();
        Path sample = openSample();
        assertThat(isTourVisible()).isTrue();
        assertThat(getText(TITLE_SELECTOR)).endsWith("Paint");
        drag(80, 60, 84, 62);
        assertThat(getText(TITLE_SELECTOR)).endsWith("Watch the iterations");
        pressKeys(KeyCode.P);
        waitUntil(() ->
                controllers.playbackController().snapshotProperty().getValue().isPresent());
        assertThat(getText(TITLE_SELECTOR)).endsWith("Inspect a cell");
        inspectBoundaryCell();
        assertThat(getText(TITLE_SELECTOR)).endsWith("Accept and export");
        click("#tour .next");
        assertThat(isTourVisible()).isFalse();

        closeWindow();
        openWindow(Optional.of(sample));
        assertThat(isTourVisible()).as("after reopening the sample").isFalse();
    }

    @Test
    void staysHiddenAfterDismissal() {
        openSample();
        click("#tour .close");
        drag(80, 60, 84, 62);
        assertThat(isTourVisible()).isFalse();
    }

    @Test
    void canvasKeepsUsableHeightWithTourAndIterationPanelOpen() {
        openSample();
        setWindowHeight(696);
        pressKeys(KeyCode.F3);
        assertThat(runOnFxThread(mainWindow.getCanvas()::getHeight)).isBetween(320.0, 400.0);
    }

    private Path openSample() {
        closeWindow();
        Path sample = DiscFixture.createStandardProject(tempDirectory.resolve("samples"), 2);
        openWindow(Optional.of(sample));
        return sample;
    }

    private boolean isTourVisible() {
        return runOnFxThread(findNode("#tour")::isVisible);
    }
}

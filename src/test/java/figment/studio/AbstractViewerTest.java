package figment.studio;

import figment.engine.Segmentation;
import figment.image.Mask;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.IterationSnapshot;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;

/** Base class for window tests that need a trained model. Images 2 and 3 are annotated. */
abstract class AbstractViewerTest extends AbstractStudioTest {
    @Override
    protected Optional<Path> createProject() {
        return Optional.of(DiscFixture.createStandardProject(tempDirectory, 2));
    }

    /** Selects a cell on the boundary of the first image's disc. */
    final void inspectBoundaryCell() {
        pressKeys(KeyCode.I);
        drag(91, 39);
    }

    /** Parses the last number in the node's text. */
    final double readLastNumber(String selector) {
        return Double.parseDouble(Pattern.compile("[-+]?\\d+(\\.\\d+)?")
                .matcher(getText(selector))
                .results()
                .toList()
                .getLast()
                .group());
    }

    final void click(String selector) {
        Node node = findNode(selector);
        getMouse().moveNoWait(runOnFxThread(() -> robot.point(node).query()));
        getMouse().pressNoWait(MouseButton.PRIMARY);
        getMouse().releaseNoWait(MouseButton.PRIMARY);
        waitUntilIdle();
    }

    final void openTab(String name) {
        runOnFxThread(() -> mainWindow.sidePanelOpenProperty().set(true));
        waitUntilIdle();
        click("#" + name + "-tab");
    }

    final IterationSnapshot getSnapshot() {
        return runOnFxThread(() ->
                controllers.playbackController().snapshotProperty().getValue().orElseThrow());
    }

    final int getSelectedCell() {
        return runOnFxThread(() -> controllers
                .inspectionController()
                .selectedCellsProperty()
                .getValue()
                .getFirst());
    }

    final Segmentation getSegmentation() {
        return runOnFxThread(() -> controllers
                .model()
                .finalResultProperty()
                .getValue()
                .flatMap(DisplayedSegmentation::segmentation)
                .orElseThrow());
    }

    final Mask getDisplayedMask() {
        return runOnFxThread(() -> controllers
                .model()
                .displayedResultProperty()
                .getValue()
                .orElseThrow()
                .mask());
    }
}

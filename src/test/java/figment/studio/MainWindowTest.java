package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.Png;
import figment.image.Photo;
import figment.studio.model.MaskView;
import figment.studio.model.Notification;
import figment.studio.view.control.LayoutBoundary;
import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.canvas.Viewport;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

/** Tests mask views, notifications, the viewport, the image list and persisted window state. */
class MainWindowTest extends AbstractViewerTest {
    @Test
    void eachMaskViewRendersDifferently() {
        runOnFxThread(() -> controllers.navigationController().moveSelection(2));
        waitUntilIdle();
        Set<List<Color>> colorSamples = new HashSet<>();
        for (MaskView view : MaskView.values()) {
            pressKeys(KeyCode.valueOf("DIGIT" + (view.ordinal() + 1)));
            colorSamples.add(List.of(getColorAt(82, 60), getColorAt(10, 10), getColorAt(20, 30), getColorAt(140, 20)));
        }
        assertThat(colorSamples).hasSize(MaskView.values().length);
    }

    @Test
    void actionNotificationAppearsInMenuRowWithoutMovingCanvas() {
        Bounds canvasBounds = runOnFxThread(
                () -> mainWindow.getCanvas().localToScene(mainWindow.getCanvas().getLayoutBounds()));
        AtomicBoolean actionInvoked = new AtomicBoolean();
        runOnFxThread(() -> controllers
                .notificationController()
                .showInfoWithAction("An offer. ".repeat(30), "Take it", () -> actionInvoked.set(true)));
        waitUntilIdle();

        Node button = findNode("#take-it");
        runOnFxThread(() -> {
            assertThat(mainWindow
                            .getCanvas()
                            .localToScene(mainWindow.getCanvas().getLayoutBounds()))
                    .isEqualTo(canvasBounds);
            Bounds buttonBounds = button.localToScene(button.getLayoutBounds());
            assertThat(buttonBounds.getMaxY()).isLessThan(canvasBounds.getMinY());
            assertThat(buttonBounds.getMaxX()).isLessThan(button.getScene().getWidth());
        });
        fireButton("#take-it");
        assertThat(actionInvoked).isTrue();
        assertThat(runOnFxThread(() -> List.copyOf(controllers.model().getNotifications())))
                .noneMatch(Notification::isInformational);
    }

    @Test
    void transientNotificationStaysAboveCanvasAndRestoresActionNotification() {
        runOnFxThread(() -> {
            controllers.notificationController().showInfoWithAction("An offer.", "Take it", () -> {});
            controllers.notificationController().showInfo("Some news. ".repeat(12));
        });
        waitUntilIdle();

        assertThat(getText("#inline-notification > .label")).startsWith("Some news.");
        Node notificationLabel = findNode("#inline-notification > .label");
        runOnFxThread(() -> {
            assertThat(notificationLabel
                            .localToScene(notificationLabel.getLayoutBounds())
                            .getMaxY())
                    .isLessThan(mainWindow.getCanvas().localToScene(0, 0).getY());
        });
        fireButton("#inline-notification > #dismiss");
        assertThat(getText("#inline-notification > .label")).isEqualTo("An offer.");
    }

    @Test
    void layoutBoundaryGrowsWithItsText() {
        Label note = runOnFxThread(() -> PanelControls.createNote("Short."));
        Region sibling = new Region();
        runOnFxThread(() -> mainWindow.showSideTab(
                mainWindow.addSideTab("Test", PanelControls.createScrollPage(new LayoutBoundary(note), sibling))));
        waitUntilIdle();
        double initialY = runOnFxThread(sibling::getLayoutY);

        runOnFxThread(() -> note.setText("Much longer. ".repeat(30)));
        waitUntilIdle();
        waitUntilIdle();

        assertThat(runOnFxThread(sibling::getLayoutY))
                .isGreaterThan(3 * initialY)
                .isGreaterThanOrEqualTo(runOnFxThread(note::getHeight));
    }

    @Test
    void cutOutViewUsesAlphaMatte() {
        Path imageFile = tempDirectory.resolve("soft.png");
        int[] ramp = new int[DiscFixture.SIZE.area()];
        Arrays.setAll(
                ramp, i -> 0xFF000000 + 0x010100 * Math.clamp(128 + 85 * (80 - i % DiscFixture.SIZE.width()), 0, 255));
        Disk.write(imageFile, Png.rgb(new Photo(DiscFixture.SIZE, ramp)));
        dropFiles(imageFile);
        drag(20, 20, 20, 100);
        drag(MouseButton.SECONDARY, 140, 20, 140, 100);
        pressKeys(KeyCode.DIGIT3);
        runOnFxThread(() -> mainWindow.getDisplaySettings().opacityProperty().set(1));
        runOnFxThread(() -> mainWindow.getDisplaySettings().darkThemeProperty().set(false));
        waitUntilIdle();

        // The image has no blue component, so any blue comes from the light checkerboard.
        assertThat(getColorAt(70.5, 60).getBlue()).isZero();
        assertThat(getColorAt(80.5, 60).getBlue()).isBetween(0.3, 0.7);
        assertThat(getColorAt(90.5, 60).getBlue()).isGreaterThan(0.8);
    }

    @Test
    void cutOutViewDrawsCheckerboardOnlyWhenMaskExists() {
        dropFiles(DiscFixture.writeImages(tempDirectory.resolve("bare")).resolve("0.png"));
        Color baseColor = getColorAt(20, 100);
        pressKeys(KeyCode.DIGIT3);
        runOnFxThread(() -> mainWindow.getDisplaySettings().opacityProperty().set(1));
        waitUntilIdle();
        assertThat(getColorAt(20, 100)).isEqualTo(baseColor);

        drag(55, 60, 85, 60);
        drag(MouseButton.SECONDARY, 10, 10, 150, 10);
        Set<Color> backgroundColors = new HashSet<>();
        for (int x = 5; x < 13; x++) backgroundColors.add(getColorAt(x, 100));
        assertThat(backgroundColors).hasSizeGreaterThan(1).allMatch(color -> color.getBrightness() < 0.3);
    }

    @Test
    void scrollZoomsAroundPointerAndFitRestoresViewport() {
        Viewport fittedViewport = getViewport();
        Point2D anchorPoint = toScreenPoint(40, 30);
        runOnFxThread(() -> SyntheticEvents.fireScroll(mainWindow.getCanvas(), toCanvasPoint(40, 30), 120));
        waitUntilIdle();
        assertThat(getViewport().scale()).isGreaterThan(fittedViewport.scale());
        assertThat(toScreenPoint(40, 30).distance(anchorPoint)).isLessThan(2);
        pressKeys(KeyCode.SHORTCUT, KeyCode.DIGIT0);
        assertThat(getViewport()).isEqualTo(fittedViewport);
    }

    @Test
    void pinchZoomsAroundGestureCenterAndIgnoresInvalidFactors() {
        double scale = getViewport().scale();
        Point2D anchorPoint = toScreenPoint(40, 30);

        for (double factor : new double[] {1.5, Double.NaN, 0})
            runOnFxThread(() -> SyntheticEvents.fireZoom(mainWindow.getCanvas(), toCanvasPoint(40, 30), factor));

        assertThat(getViewport().scale()).isEqualTo(1.5 * scale);
        assertThat(toScreenPoint(40, 30).distance(anchorPoint)).isLessThan(2);
    }

    @Test
    void dropOpensImageDirectoryOrCommonParentDirectory() {
        Path imageDirectory = DiscFixture.writeImages(tempDirectory.resolve("dropped"));
        assertThat(dropFiles()).isFalse();

        assertThat(dropFiles(imageDirectory.resolve("2.png"))).isTrue();
        assertThat(getOpenProject().images().list()).extracting(NamedFile::name).containsExactly("2.png");

        dropFiles(imageDirectory.resolve("1.png"), imageDirectory.resolve("2.png"));
        assertThat(getOpenProject().images().list())
                .hasSize(DiscFixture.IMAGE_COUNT)
                .allMatch(entry -> entry.file().startsWith(imageDirectory));

        pressKeys(KeyCode.SHORTCUT, KeyCode.W);
        dropFiles(tempDirectory.resolve("project"));
        assertThat(getOpenProject().annotations().countExamples()).isEqualTo(2);
    }

    @Test
    void missingProjectShowsWelcomePage() {
        closeWindow();
        openWindow(Optional.of(tempDirectory.resolve("gone")));

        assertThat(findNode(".welcome").isVisible()).isTrue();
        runOnFxThread(() -> controllers.projectController().openProject(tempDirectory.resolve("project")));
        waitUntilIdle();
    }

    private boolean dropFiles(Path... paths) {
        boolean accepted = runOnFxThread(() ->
                SyntheticEvents.fireFileDrop(mainWindow.getStage().getScene().getRoot(), List.of(paths)));
        waitUntilIdle();
        return accepted;
    }

    @Test
    void closingProjectReleasesImageAndClosingWindowReleasesControllers() {
        pressKeys(KeyCode.F3);
        inspectBoundaryCell();
        WeakReference<?> image = runOnFxThread(() -> new WeakReference<>(
                controllers.model().imageProperty().getValue().orElseThrow().image()));
        WeakReference<?> oldControllers = new WeakReference<>(controllers);

        pressKeys(KeyCode.SHORTCUT, KeyCode.W);
        waitUntilCollected(image);

        closeWindow();
        openWindow(Optional.empty());
        waitUntilCollected(oldControllers);
    }

    private void waitUntilCollected(WeakReference<?> reference) {
        waitUntil(() -> {
            System.gc();
            return reference.refersTo(null);
        });
    }

    @Test
    void shortcutDialogTruncatesNoText() {
        pressKeys(KeyCode.F1);
        Pane shortcutPane = (Pane) findNode(".shortcut-table");

        runOnFxThread(() -> {
            assertThat(shortcutPane.getChildren())
                    .isNotEmpty()
                    .allMatch(label -> label.getLayoutBounds().getWidth() >= label.prefWidth(-1) - 1);
            assertThat(shortcutPane.minWidth(-1))
                    .isLessThanOrEqualTo(shortcutPane.getScene().getWidth());
        });
        fireDialogButton("Close");
    }

    @Test
    void searchFiltersImageListAndClickOpensImage() {
        click("#search");
        pressKeys(KeyCode.DIGIT3);
        runOnFxThread(() -> mainWindow.getDisplaySettings().opacityProperty().set(1));
        click("#images .list-cell:filled");
        assertThat(getOpenImageName()).isEqualTo("3.png");
    }

    @Test
    void panelStateAndRecentProjectsPersistAcrossRestart() {
        pressKeys(KeyCode.F3);
        pressKeys(KeyCode.F4);
        openTab("settings");
        closeWindow();
        openWindow(Optional.empty());
        click(".welcome .project-card");
        assertThat(((TabPane) findNode(".tab-pane"))
                        .getSelectionModel()
                        .getSelectedItem()
                        .getText())
                .isEqualTo("Settings");
        assertThat(getOpenImageName()).isEqualTo("0.png");
        assertThat(getText("#iteration"))
                .startsWith("Iteration " + getSnapshot().recording().getLastIteration());
    }
}

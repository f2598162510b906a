package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.Mask;
import figment.image.Trimap;
import figment.project.Project;
import figment.studio.controller.Controllers;
import figment.studio.model.Notification;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.editor.canvas.Viewport;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.KeyboardRobot;
import org.testfx.robot.MouseRobot;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Base class for tests that open the main window on the first image of a {@link DiscFixture} project, and drive it with
 * mouse and keyboard events.
 */
public abstract class AbstractStudioTest {
    private static final int TIMEOUT_SECONDS = 120;
    /** Consecutive idle polls required, because the handler of a robot event may post further events. */
    private static final int IDLE_POLL_COUNT = 3;

    private static final long POLL_NANOSECONDS = 2_000_000;

    @TempDir
    protected Path tempDirectory;

    protected final FxRobot robot = new FxRobot();

    /** The paths that the next file and directory dialogs return. */
    protected final Queue<Path> dialogResponses = new ArrayDeque<>();

    protected MainWindow mainWindow;
    protected Controllers controllers;
    protected UserPreferences preferences;

    /** Returns the project to open. The default has no annotations, and therefore no trained model. */
    protected Optional<Path> createProject() {
        return Optional.of(DiscFixture.createStandardProject(tempDirectory, 0));
    }

    @BeforeEach
    final void setUpWindow() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        openWindow(createProject());
    }

    @AfterEach
    final void tearDownWindow() {
        getMouse().releaseNoWait();
        try {
            assertNoErrors();
            assertNoPendingLayout();
        } finally {
            closeWindow();
        }
    }

    /** JavaFX can lose a layout request, and then ignores later requests from the same node. */
    private void assertNoPendingLayout() {
        List<Node> dirtyNodes = runOnFxThread(() -> {
            Scene scene = mainWindow.getStage().getScene();
            if (scene == null) return List.of();
            for (int pass = 0; pass < IDLE_POLL_COUNT; pass++) runLayoutPass(mainWindow.getStage());
            return scene.getRoot().lookupAll("*").stream()
                    .filter(node -> node instanceof Pane parent && parent.isNeedsLayout())
                    .toList();
        });
        assertThat(dirtyNodes).as("nodes with a pending layout request").isEmpty();
    }

    protected final void openWindow(Optional<Path> path) {
        mainWindow = runOnFxThread(() -> {
            Stage stage = new Stage();
            controllers = StudioWindow.createControllers(Platform::runLater);
            preferences = UserPreferences.read(tempDirectory.resolve("user"));
            path.ifPresent(controllers.projectController()::openProject);
            MainWindow window = StudioWindow.build(
                    stage,
                    controllers,
                    preferences,
                    Optional.of(tempDirectory.resolve("samples")),
                    new FakeFileDialogs(dialogResponses));
            suppressTooltips(window);
            stage.show();
            stage.requestFocus();
            return window;
        });
        waitUntilIdle();
    }

    /** On a slow machine, a tooltip could appear and intercept the next click. */
    private static void suppressTooltips(MainWindow window) {
        window.getStage().getScene().addEventFilter(MouseEvent.MOUSE_MOVED, event -> {
            if (event.getTarget() != window.getCanvas()) event.consume();
        });
    }

    protected final void closeWindow() {
        runOnFxThread(() -> mainWindow
                .getStage()
                .fireEvent(new WindowEvent(mainWindow.getStage(), WindowEvent.WINDOW_CLOSE_REQUEST)));
        waitUntil(() -> !mainWindow.getStage().isShowing());
        // The headless platform retains every stage that it has shown, so clear the stage's references to the studio.
        runOnFxThread(() -> {
            mainWindow.getStage().setOnCloseRequest(null);
            mainWindow.getStage().titleProperty().unbind();
            mainWindow.getStage().setScene(null);
        });
    }

    /**
     * Waits until all events are handled, all tasks have finished and all windows are laid out, regardless of pulse
     * timing.
     */
    protected final void waitUntilIdle() {
        AtomicInteger idlePolls = new AtomicInteger();
        waitUntil(() -> {
            if (controllers.scheduler().isIdle())
                List.copyOf(Window.getWindows()).forEach(AbstractStudioTest::runLayoutPass);
            return idlePolls.updateAndGet(pollCount -> controllers.scheduler().isIdle() ? pollCount + 1 : 0)
                    >= IDLE_POLL_COUNT;
        });
    }

    /** Returns once the scene has been resized, which happens on a later pulse, and laid out. */
    protected final void setWindowHeight(int height) {
        runOnFxThread(() -> mainWindow.getStage().setHeight(height));
        waitUntil(() -> mainWindow.getStage().getScene().getHeight() == height);
        waitUntilIdle();
    }

    private static void runLayoutPass(Window window) {
        if (window.getScene() == null) return;
        window.getScene().getRoot().applyCss();
        window.getScene().getRoot().layout();
    }

    protected final void waitUntil(Callable<Boolean> condition) {
        Instant deadline = Instant.now().plusSeconds(TIMEOUT_SECONDS);
        while (!runOnFxThread(condition)) {
            assertThat(Instant.now()).as("timed out waiting for the condition").isBefore(deadline);
            LockSupport.parkNanos(POLL_NANOSECONDS);
        }
    }

    protected static <T> T runOnFxThread(Callable<T> query) {
        return WaitForAsyncUtils.waitForAsyncFx(TIMEOUT_SECONDS * 1000L, query);
    }

    protected static void runOnFxThread(Runnable action) {
        WaitForAsyncUtils.waitForAsyncFx(TIMEOUT_SECONDS * 1000L, action);
    }

    /** Converts image coordinates to canvas coordinates. */
    protected final Point2D toCanvasPoint(double x, double y) {
        return new Point2D(getViewport().toCanvasX(x), getViewport().toCanvasY(y));
    }

    /** Converts image coordinates to screen coordinates. */
    protected final Point2D toScreenPoint(double x, double y) {
        return runOnFxThread(() -> mainWindow.getCanvas().localToScreen(toCanvasPoint(x, y)));
    }

    /** Returns the low-level mouse, because the methods of {@link FxRobot} sleep after each event. */
    protected final MouseRobot getMouse() {
        return robot.robotContext().getMouseRobot();
    }

    /** Moves the pointer to image coordinates, with no intermediate events. */
    protected final void moveMouseTo(double x, double y) {
        getMouse().moveNoWait(toScreenPoint(x, y));
    }

    /** Drags through image coordinates, given as interleaved x and y. A single point is a click. */
    protected final void drag(double... points) {
        drag(MouseButton.PRIMARY, points);
    }

    protected final void drag(MouseButton button, double... points) {
        moveMouseTo(points[0], points[1]);
        getMouse().pressNoWait(button);
        for (int i = 2; i < points.length; i += 2) moveMouseTo(points[i], points[i + 1]);
        getMouse().releaseNoWait(button);
        waitUntilIdle();
    }

    /**
     * Drags with Shift or Alt pressed. Uses synthetic events, because the headless robot omits modifiers from mouse
     * events.
     */
    protected final void dragWithModifier(KeyCode key, double... points) {
        for (int i = 0; i < points.length; i += 2)
            fireMouseEvent(i == 0 ? MouseEvent.MOUSE_PRESSED : MouseEvent.MOUSE_DRAGGED, key, points[i], points[i + 1]);
        fireMouseEvent(MouseEvent.MOUSE_RELEASED, key, points[points.length - 2], points[points.length - 1]);
        waitUntilIdle();
    }

    private void fireMouseEvent(EventType<MouseEvent> type, KeyCode key, double x, double y) {
        runOnFxThread(() -> SyntheticEvents.fireMouseEvent(mainWindow.getCanvas(), toCanvasPoint(x, y), type, key));
    }

    protected final void pressKeys(KeyCode... keys) {
        KeyboardRobot keyboard = robot.robotContext().getKeyboardRobot();
        List.of(keys).forEach(keyboard::pressNoWait);
        List.of(keys).reversed().forEach(keyboard::releaseNoWait);
        waitUntilIdle();
    }

    /** Returns the rendered canvas color at image coordinates. */
    protected final Color getColorAt(double x, double y) {
        return runOnFxThread(() -> {
            Point2D point = mainWindow.getCanvas().localToParent(toCanvasPoint(x, y));
            SnapshotParameters parameters = new SnapshotParameters();
            parameters.setViewport(new Rectangle2D((int) point.getX(), (int) point.getY(), 1, 1));
            return mainWindow
                    .getCanvas()
                    .snapshot(parameters, null)
                    .getPixelReader()
                    .getColor(0, 0);
        });
    }

    /** Returns the first node that matches {@code selector}, searching the most recent window first. */
    protected final Node findNode(String selector) {
        return runOnFxThread(() -> Window.getWindows().reversed().stream()
                .map(Window::getScene)
                .filter(Objects::nonNull)
                .map(scene -> scene.lookup(selector))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no node matches " + selector)));
    }

    protected final String getText(String selector) {
        Node node = findNode(selector);
        return runOnFxThread(
                () -> node instanceof FixedLayoutText fixedText ? fixedText.getText() : ((Labeled) node).getText());
    }

    /** Fires a button directly, so that it need not be scrolled into view. */
    protected final void fireButton(String selector) {
        fireButton((ButtonBase) findNode(selector));
    }

    /** Fires the button labeled {@code buttonText} in the most recent window, which is the dialog if one is open. */
    protected final void fireDialogButton(String buttonText) {
        fireButton(runOnFxThread(
                () -> robot.from(Window.getWindows().getLast().getScene().getRoot())
                        .lookup(buttonText)
                        .queryButton()));
    }

    private void fireButton(ButtonBase button) {
        runOnFxThread(button::fire);
        waitUntilIdle();
    }

    protected final Project getOpenProject() {
        return runOnFxThread(
                () -> controllers.model().projectProperty().getValue().orElseThrow());
    }

    protected final Viewport getViewport() {
        return mainWindow.getCanvas().viewportProperty().getValue();
    }

    protected final Trimap getStrokes() {
        return runOnFxThread(
                () -> controllers.model().strokesProperty().getValue().orElseThrow());
    }

    protected final Mask getMask() {
        return runOnFxThread(() -> controllers
                .model()
                .finalResultProperty()
                .getValue()
                .orElseThrow()
                .mask());
    }

    protected final String getOpenImageName() {
        return runOnFxThread(() -> controllers
                .model()
                .imageProperty()
                .getValue()
                .orElseThrow()
                .entry()
                .name());
    }

    private void assertNoErrors() {
        assertThat(runOnFxThread(
                        () -> controllers.model().getNotifications().stream().toList()))
                .noneMatch(notification -> notification.severity() == Notification.Severity.ERROR);
    }
}

package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.studio.FakeFileDialogs;
import figment.studio.StudioWindow;
import figment.studio.SyntheticEvents;
import figment.studio.controller.Controllers;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.Notification;
import figment.studio.task.SerialTaskQueue;
import figment.studio.view.editor.canvas.Viewport;
import figment.studio.view.editor.layer.SegmentationLayer;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Subscription;

/**
 * Drives a headless studio with one event per frame. An event's cost is the JavaFX thread's CPU time until the next
 * event: the handler, background results, CSS and layout.
 */
final class WindowDriver {
    private static final long FRAME_NANOSECONDS = 1_000_000_000 / 60;
    private static final int WARM_UP_EVENT_COUNT = 60;
    private static final int EVENT_COUNT = 210;

    private final Controllers controllers =
            Controllers.create(result -> Platform.runLater(() -> runTimed(result)), Executors.newCachedThreadPool());
    private final MainWindow mainWindow;
    private final Queue<Path> dialogPaths = new ConcurrentLinkedQueue<>();
    private long cpuNanoseconds;
    private long layoutStart;

    WindowDriver(Path homeDirectory) {
        System.setProperty("glass.platform", "headless");
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> {});
        mainWindow = callOnFxThread(() -> {
            Stage stage = new Stage();
            MainWindow window = StudioWindow.build(
                    stage,
                    controllers,
                    UserPreferences.read(homeDirectory),
                    Optional.empty(),
                    new FakeFileDialogs(dialogPaths));
            stage.getScene().addPreLayoutPulseListener(() -> layoutStart = Timing.getThreadCpuNanoseconds());
            stage.getScene()
                    .addPostLayoutPulseListener(() -> cpuNanoseconds += Timing.getThreadCpuNanoseconds() - layoutStart);
            stage.show();
            return window;
        });
        waitUntil(controllers.scheduler()::isIdle);
    }

    static <L> L findLayer(Node parent, Class<L> type) {
        return parent.lookupAll("*").stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    Timing openUntilMask(Path project) {
        closeProject();
        return timeUntilMask(() -> controllers.projectController().openProject(project));
    }

    Timing openUntilTrained(Path project) {
        return openUntil(
                project, () -> controllers.model().modelProperty().getValue().isPresent());
    }

    Timing openUntilIdle(Path project) {
        return openUntil(project, controllers.scheduler()::isIdle);
    }

    private Timing openUntil(Path project, Supplier<Boolean> condition) {
        closeProject();
        return Timing.measureOnce(() -> {
            runOnFxThread(() -> controllers.projectController().openProject(project));
            waitUntil(condition);
        });
    }

    /** Selects the first menu item whose label has this prefix, and waits until the studio is idle. */
    Timing selectMenuItem(String labelPrefix) {
        return timeUntilIdle(
                () -> SyntheticEvents.fireMenuItem(mainWindow.getCommands().getMenuBar(), labelPrefix));
    }

    /** Presses a button of the newest window by label prefix. File dialogs return the given paths. */
    Timing pressButton(String labelPrefix, Path... paths) {
        dialogPaths.addAll(List.of(paths));
        return timeUntilIdle(() -> Window.getWindows().getLast().getScene().getRoot().lookupAll(".button").stream()
                .map(ButtonBase.class::cast)
                .filter(button ->
                        button.getText() != null && button.getText().startsWith(labelPrefix) && !button.isDisabled())
                .findFirst()
                .orElseThrow()
                .fire());
    }

    private Timing timeUntilIdle(Runnable action) {
        return Timing.measureOnce(() -> {
            runOnFxThread(action);
            waitUntil(controllers.scheduler()::isIdle);
        });
    }

    private void closeProject() {
        runOnFxThread(() -> controllers.projectController().closeProject(() -> {}));
        waitUntil(controllers.scheduler()::isIdle);
    }

    /** Times {@code count} clicks until their masks are displayed, after as many warm-up clicks. */
    Timing timeStrokes(int count) {
        return Timing.merge(IntStream.range(0, 2 * count)
                .mapToObj(stroke -> {
                    waitUntil(controllers.scheduler()::isIdle);
                    return timeUntilMask(() -> {
                        sendMouseEvent(MouseEvent.MOUSE_PRESSED, stroke * 9);
                        sendMouseEvent(MouseEvent.MOUSE_RELEASED, stroke * 9);
                    });
                })
                .toList()
                .stream()
                .skip(count));
    }

    /** Times an action until the pixels of a new mask are passed to the toolkit. */
    private Timing timeUntilMask(Runnable action) {
        CompletableFuture<Boolean> isDisplayed = new CompletableFuture<Boolean>().orTimeout(30, TimeUnit.SECONDS);
        Subscription subscription = callOnFxThread(() -> findLayer(mainWindow.getCanvas(), SegmentationLayer.class)
                .displayedPainterProperty()
                .subscribe((_, painter) -> {
                    if (painter != null) isDisplayed.complete(true);
                }));
        Timing timing = Timing.measureOnce(() -> {
            runOnFxThread(action);
            isDisplayed.join();
        });
        runOnFxThread(subscription::unsubscribe);
        requireNoError();
        return timing;
    }

    void runWhileTraining(List<Example> examples, Runnable action) {
        SerialTaskQueue trainingQueue =
                callOnFxThread(() -> controllers.scheduler().createBackgroundQueue("Training"));
        runOnFxThread(() -> trainingQueue.submit(
                job -> {
                    while (!job.isCancelled()) Method.DEFAULT.learn(examples, Settings.DEFAULT, job);
                    return job;
                },
                _ -> {}));
        action.run();
        runOnFxThread(trainingQueue::cancel);
    }

    /** Times strokes of 30 events each. */
    Timing timeBrushEvents() {
        return timeEvents(event -> sendMouseEvent(
                switch (event % 30) {
                    case 0 -> MouseEvent.MOUSE_PRESSED;
                    case 29 -> MouseEvent.MOUSE_RELEASED;
                    default -> MouseEvent.MOUSE_DRAGGED;
                },
                event));
    }

    Timing timeZoomEvents() {
        return timeEvents(event -> mainWindow.getCanvas().zoomBy(event / 15 % 2 == 0 ? 1.2 : 1 / 1.2));
    }

    /** Times the iteration slider, with the charts and the cell inspector visible. */
    Timing timeScrubEvents() {
        IterationPlaybackController playback = controllers.playbackController();
        runOnFxThread(() -> setViewersVisible(true));
        waitUntil(() -> playback.snapshotProperty().getValue().isPresent());
        runOnFxThread(controllers.inspectionController()::selectMostUncertainCell);
        int iterationCount = callOnFxThread(() -> playback.snapshotProperty()
                .getValue()
                .orElseThrow()
                .recording()
                .getIterations()
                .size());
        Timing timing = timeEvents(event -> playback.seekIteration(event % iterationCount));
        runOnFxThread(() -> setViewersVisible(false));
        return timing;
    }

    private void setViewersVisible(boolean isDisplayed) {
        mainWindow.bottomPanelOpenProperty().set(isDisplayed);
        mainWindow.sidePanelOpenProperty().set(isDisplayed);
    }

    private Timing timeEvents(IntConsumer send) {
        return new Timing(IntStream.range(0, WARM_UP_EVENT_COUNT + EVENT_COUNT)
                .mapToDouble(event -> {
                    runOnFxThread(() -> runTimed(() -> send.accept(event)));
                    LockSupport.parkNanos(FRAME_NANOSECONDS);
                    requireNoError();
                    return callOnFxThread(() -> {
                        double milliseconds = cpuNanoseconds / 1e6;
                        cpuNanoseconds = 0;
                        return milliseconds;
                    });
                })
                .skip(WARM_UP_EVENT_COUNT)
                .toArray());
    }

    /** Sends a mouse event at {@code step} along a Lissajous curve over the image. */
    private void sendMouseEvent(EventType<MouseEvent> type, int step) {
        Viewport viewport = mainWindow.getCanvas().viewportProperty().getValue();
        Point2D position = new Point2D(
                viewport.toCanvasX(viewport.imageSize().width() * (0.5 + 0.3 * Math.sin(step * 0.031))),
                viewport.toCanvasY(viewport.imageSize().height() * (0.5 + 0.3 * Math.sin(step * 0.047))));
        SyntheticEvents.fireMouseEvent(mainWindow.getCanvas(), position, type, KeyCode.UNDEFINED);
    }

    private void runTimed(Runnable task) {
        long start = Timing.getThreadCpuNanoseconds();
        task.run();
        cpuNanoseconds += Timing.getThreadCpuNanoseconds() - start;
    }

    private void waitUntil(Supplier<Boolean> condition) {
        while (!callOnFxThread(condition)) {
            requireNoError();
            LockSupport.parkNanos(FRAME_NANOSECONDS);
        }
    }

    /** Rethrows error notifications, which is how the studio reports a failed task such as one that ran out of heap. */
    private void requireNoError() {
        for (Notification notification :
                callOnFxThread(() -> List.copyOf(controllers.model().getNotifications()))) {
            if (notification.severity() != Notification.Severity.ERROR) continue;
            runOnFxThread(() -> controllers.notificationController().dismiss(notification));
            throw new IllegalStateException(notification.text());
        }
    }

    private static void runOnFxThread(Runnable action) {
        CompletableFuture.runAsync(action, Platform::runLater).join();
    }

    private static <T> T callOnFxThread(Supplier<T> query) {
        return CompletableFuture.supplyAsync(query, Platform::runLater).join();
    }
}

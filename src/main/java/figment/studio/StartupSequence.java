package figment.studio;

import figment.studio.controller.Controllers;
import figment.studio.task.PausableExecutor;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Parent;
import javafx.stage.Stage;
import javafx.util.Duration;

/**
 * Overlaps the startup steps so that the first frame already contains the image: the project is read while JavaFX
 * initializes, and the image is decoded while CSS is applied.
 */
final class StartupSequence {
    /** Maximum wait for the image. After it the window is shown with a progress indicator. */
    private static final Duration IMAGE_TIMEOUT = Duration.millis(200);

    /** Estimated time to draw the first frame, for which JavaFX has no callback. */
    private static final Duration FIRST_FRAME_DELAY = Duration.millis(200);

    /** With fewer processors, loading the model early delays the window without speeding up the first mask. */
    private static final int MIN_PROCESSORS_FOR_EAGER_LOAD = 4;

    private final PausableExecutor uiExecutor = new PausableExecutor(Platform::runLater);
    private final Controllers controllers = StudioWindow.createControllers(uiExecutor);
    private final UserPreferences preferences;
    private boolean windowShown;

    /**
     * Starts opening {@code path} or, if it is empty, the most recent project. Blocks on disk I/O, and may be called
     * before the JavaFX toolkit has started.
     */
    StartupSequence(Path preferencesDirectory, Optional<Path> path) {
        preferences = UserPreferences.read(preferencesDirectory);
        uiExecutor.pause();
        if (Runtime.getRuntime().availableProcessors() < MIN_PROCESSORS_FOR_EAGER_LOAD)
            controllers.scheduler().getDeferrableExecutor().pause();
        path.or(() -> preferences.getRecentProjects().stream().findFirst().filter(Files::exists))
                .ifPresent(controllers.projectController()::openProject);
    }

    Controllers getControllers() {
        return controllers;
    }

    /**
     * Builds the window, and shows it when the image is painted, there is no image to wait for, or the timeout expires.
     */
    MainWindow showWindow(Stage stage, Optional<Path> samplesDirectory) {
        MainWindow mainWindow =
                StudioWindow.build(stage, controllers, preferences, samplesDirectory, FileDialogs.of(stage));
        PauseTransition imageTimeout = createTimer(IMAGE_TIMEOUT, () -> showStage(stage));
        mainWindow.imageVisibleProperty().subscribe((_, _) -> showStage(stage));
        uiExecutor.resume();
        controllers.projectController().busyProperty().subscribe(busy -> {
            if (windowShown) return;
            if (!busy) layOut(stage.getScene().getRoot());
            if (busy || controllers.model().selectedEntryProperty().getValue().isPresent())
                imageTimeout.playFromStart();
            else showStage(stage);
        });
        return mainWindow;
    }

    /** Forces a layout pass, because the image is painted at the size of the canvas. */
    private static void layOut(Parent root) {
        root.applyCss();
        root.layout();
    }

    private void showStage(Stage stage) {
        if (windowShown) return;
        windowShown = true;
        stage.show();
        createTimer(FIRST_FRAME_DELAY, controllers.scheduler().getDeferrableExecutor()::resume)
                .play();
    }

    private static PauseTransition createTimer(Duration delay, Runnable action) {
        PauseTransition timer = new PauseTransition(delay);
        timer.setOnFinished(_ -> action.run());
        return timer;
    }
}

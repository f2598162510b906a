package figment.studio;

import figment.studio.controller.NotificationController;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.stage.Stage;

/** JavaFX application entry point. */
public final class Studio extends Application {
    /** Static because JavaFX instantiates the application itself, once per process, and passes it only strings. */
    private static final CompletableFuture<StartupSequence> STARTUP = new CompletableFuture<>();

    /**
     * Shows the window and blocks until it is closed.
     *
     * @param path a project, an image directory or an image; if empty, the most recent project or the welcome page
     */
    public static void open(Optional<Path> path) {
        // Java 2D is used only for off-screen drawing, and must not start a second windowing toolkit.
        System.setProperty("java.awt.headless", "true");
        var _ = STARTUP.completeAsync(
                () -> new StartupSequence(Path.of(System.getProperty("user.home"), ".figment"), path));
        launch(Studio.class);
    }

    @Override
    public void start(Stage stage) {
        Optional<Path> samplesDirectory =
                Optional.ofNullable(System.getProperty("figment.home")).map(home -> Path.of(home, "sample-projects"));
        StartupSequence startup = STARTUP.join();
        startup.showWindow(stage, samplesDirectory);
        NotificationController notificationController = startup.getControllers().notificationController();
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> notificationController.showFailure(failure));
    }
}

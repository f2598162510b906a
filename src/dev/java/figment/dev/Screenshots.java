package figment.dev;

import static org.testfx.util.WaitForAsyncUtils.waitForAsyncFx;
import static org.testfx.util.WaitForAsyncUtils.waitForFxEvents;

import figment.dev.sample.Sample;
import figment.format.Disk;
import figment.image.Photo;
import figment.image.Size;
import figment.project.Project;
import figment.studio.StudioWindow;
import figment.studio.controller.Controllers;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.UserPreferences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.stage.Stage;

/** Regenerates the manual's screenshots in {@code docs/images} from the samples, without a display. */
public final class Screenshots {
    private static final Size WINDOW_SIZE = new Size(1280, 760);
    private static final float JPEG_QUALITY = 0.9f;
    private static final long TIMEOUT_MILLIS = 60_000;

    private final Path homeDirectory;
    private final Controllers controllers = StudioWindow.createControllers(Platform::runLater);
    private final MainWindow mainWindow;

    private Screenshots(Path homeDirectory) {
        this.homeDirectory = homeDirectory;
        mainWindow = waitForAsyncFx(TIMEOUT_MILLIS, () -> {
            Stage stage = new Stage();
            MainWindow window = StudioWindow.build(
                    stage, controllers, UserPreferences.read(homeDirectory), Optional.empty(), FileDialogs.of(stage));
            stage.show();
            stage.setWidth(WINDOW_SIZE.width());
            stage.setHeight(WINDOW_SIZE.height());
            return window;
        });
    }

    public static void main(String[] arguments) throws IOException {
        System.setProperty("glass.platform", "headless");
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> {});
        try {
            new Screenshots(Files.createTempDirectory(Path.of("target"), "screenshots")).captureAll();
        } finally {
            Platform.exit();
        }
    }

    private void captureAll() throws IOException {
        openSample(Sample.LEAVES);
        capture("prediction");

        openSample(Sample.HORSES);
        pressKeys("I");
        runUntilIdle(controllers -> controllers.inspectionController().selectMostUncertainCell());
        capture("studio");

        pressKeys("F", "F4", "F3");
        runUntilIdle(controllers -> controllers.playbackController().seekIteration(1));
        capture("iterations");
        runUntilIdle(controllers -> controllers.projectController().closeProject(() -> {}));
    }

    private void openSample(Sample sample) {
        Path copy = Project.copy(sample.directory(), homeDirectory.resolve(Disk.getFileName(sample.directory())));
        runUntilIdle(controllers -> controllers.projectController().openProject(copy));
    }

    private void pressKeys(String... keys) {
        for (String key : keys) {
            runUntilIdle(_ -> mainWindow.getCommands().getCommandsWithShortcuts().stream()
                    .filter(command -> command.getShortcutText().equals(key))
                    .findFirst()
                    .orElseThrow()
                    .run());
        }
    }

    /** Runs the action, and returns once all resulting tasks have finished and been rendered. */
    private void runUntilIdle(Consumer<Controllers> action) {
        waitForAsyncFx(TIMEOUT_MILLIS, () -> action.accept(controllers));
        do waitForFxEvents(30);
        while (!waitForAsyncFx(TIMEOUT_MILLIS, () -> controllers.scheduler().isIdle()));
    }

    private void capture(String name) throws IOException {
        Image snapshot = waitForAsyncFx(
                TIMEOUT_MILLIS, () -> mainWindow.getStage().getScene().snapshot(null));
        Size size = new Size((int) snapshot.getWidth(), (int) snapshot.getHeight());
        int[] pixels = new int[size.area()];
        snapshot.getPixelReader()
                .getPixels(
                        0, 0, size.width(), size.height(), PixelFormat.getIntArgbInstance(), pixels, 0, size.width());
        Path file = Files.createDirectories(Path.of("docs", "images")).resolve(name + ".jpg");
        Jpeg.write(new Photo(size, pixels), JPEG_QUALITY, file);
        System.out.println(file);
    }
}

package figment.dev.benchmark;

import figment.Main;
import figment.studio.view.editor.layer.SegmentationLayer;
import figment.studio.view.window.Theme;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import javafx.animation.AnimationTimer;
import javafx.application.Application;
import javafx.beans.InvalidationListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.robot.Robot;
import javafx.stage.Stage;
import javafx.stage.Window;

/**
 * A process that prints a line when an empty window is on screen. Given a project path, it runs Figment's main method
 * instead, and prints one line when the image is on screen and another at the first mask.
 */
public final class StartupProbe {
    /** Above the brightness of every background color of the dark theme. */
    private static final double IMAGE_BRIGHTNESS = 0.3;

    private StartupProbe() {}

    public static void main(String[] arguments) {
        Window.getWindows().addListener((InvalidationListener) _ -> {
            Window window = Window.getWindows().getFirst();
            if (arguments.length == 0) whenPixelMatches(window, Color::isOpaque, StartupProbe::exit);
            else whenPixelMatches(window, color -> color.getBrightness() > IMAGE_BRIGHTNESS, () -> awaitMask(window));
        });
        if (arguments.length == 0) Application.launch(EmptyApplication.class);
        else Main.main(new String[] {"studio", arguments[0]});
    }

    /** Samples three pixels of the window's middle row in each frame, until one satisfies the predicate. */
    private static void whenPixelMatches(Window window, Predicate<Color> predicate, Runnable callback) {
        Robot robot = new Robot();
        new AnimationTimer() {
            @Override
            public void handle(long now) {
                boolean matches = DoubleStream.of(0.4, 0.6, 0.8)
                        .mapToObj(fraction -> robot.getPixelColor(
                                window.getX() + fraction * window.getWidth(), window.getY() + window.getHeight() / 2))
                        .anyMatch(predicate);
                if (!matches) return;
                stop();
                callback.run();
            }
        }.start();
    }

    private static void awaitMask(Window window) {
        System.out.println("image");
        Label trainingStatus = (Label) window.getScene().lookup("#training-status");
        WindowDriver.findLayer(window.getScene().getRoot(), SegmentationLayer.class)
                .displayedPainterProperty()
                .subscribe(painter -> {
                    if (painter != null && trainingStatus.getText().startsWith("Trained")) exit();
                });
    }

    private static void exit() {
        System.out.println("end");
        Runtime.getRuntime().halt(0);
    }

    /** An empty window with the studio's size and theme. */
    public static final class EmptyApplication extends Application {
        @Override
        public void start(Stage stage) {
            Theme.load(UserPreferences.read(Path.of(System.getProperty("user.home"))));
            stage.setScene(new Scene(new StackPane(new Label("Empty")), 1000, 900));
            stage.show();
        }
    }
}

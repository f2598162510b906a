package figment.studio.view.window;

import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Saves and restores the window's position and size, clamped to the current screens. */
public final class WindowBounds {
    private static final double MIN_WIDTH = 1140;
    private static final double MIN_HEIGHT = 560;

    private WindowBounds() {}

    public static void restore(Stage stage, UserPreferences preferences) {
        double left = preferences.getDouble("window.x", Double.NaN);
        double top = preferences.getDouble("window.y", Double.NaN);
        double width = Math.max(MIN_WIDTH, preferences.getDouble("window.width", 1440));
        double height = Math.max(MIN_HEIGHT, preferences.getDouble("window.height", 900));
        Rectangle2D screen = Screen.getScreensForRectangle(left, top, width, height).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds();
        stage.setMinWidth(Math.min(MIN_WIDTH, screen.getWidth()));
        stage.setMinHeight(MIN_HEIGHT);
        stage.setWidth(Math.min(width, screen.getWidth()));
        stage.setHeight(Math.min(height, screen.getHeight()));
        stage.setX(clampOrCenter(left, screen.getMinX(), screen.getMaxX() - stage.getWidth()));
        stage.setY(clampOrCenter(top, screen.getMinY(), screen.getMaxY() - stage.getHeight()));
        stage.setMaximized(preferences.getBoolean("window.maximized", false));
    }

    private static double clampOrCenter(double position, double min, double max) {
        return Double.isNaN(position) ? (min + max) / 2 : Math.max(min, Math.min(position, max));
    }

    public static void save(Stage stage, UserPreferences preferences) {
        preferences.put("window.maximized", stage.isMaximized());
        if (stage.isMaximized() || stage.isIconified() || stage.isFullScreen()) return;
        preferences.put("window.x", stage.getX());
        preferences.put("window.y", stage.getY());
        preferences.put("window.width", stage.getWidth());
        preferences.put("window.height", stage.getHeight());
    }
}

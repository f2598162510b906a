package figment.studio.view.control;

import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/** Drawing primitives for image overlays. Lines and dots have a dark halo, so that they are visible on any color. */
public final class OverlayGraphics {
    public static final Color SELECTION_COLOR = Color.web("#3de0ff");
    private static final Color HALO_COLOR = Color.rgb(0, 0, 0, 0.7);

    private OverlayGraphics() {}

    public static void drawRectangle(GraphicsContext graphics, Rectangle2D area, Color color) {
        strokeWithHalo(
                graphics,
                color,
                () -> graphics.strokeRect(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight()));
    }

    public static void strokeWithHalo(GraphicsContext graphics, Color color, Runnable stroke) {
        graphics.setStroke(HALO_COLOR);
        graphics.setLineWidth(3.5);
        stroke.run();
        graphics.setStroke(color);
        graphics.setLineWidth(1.5);
        stroke.run();
    }

    public static void drawDot(GraphicsContext graphics, double x, double y, double radius, Color color) {
        graphics.setFill(HALO_COLOR);
        graphics.fillOval(x - radius - 1, y - radius - 1, 2 * radius + 2, 2 * radius + 2);
        graphics.setFill(color);
        graphics.fillOval(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    public static void drawScaledImage(GraphicsContext graphics, Image image, Rectangle2D area) {
        graphics.drawImage(image, area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
    }
}

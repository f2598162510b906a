package figment.studio.view.editor.canvas;

import figment.image.BoundingBox;
import figment.image.Size;
import javafx.geometry.Rectangle2D;

/**
 * Immutable transform between image pixels and canvas (JavaFX) units.
 *
 * @param width canvas width
 * @param height canvas height
 * @param renderScale screen pixels per canvas unit
 * @param scale canvas units per image pixel
 * @param left canvas x coordinate of the image's left edge
 * @param top canvas y coordinate of the image's top edge
 */
public record Viewport(
        Size imageSize, double width, double height, double renderScale, double scale, double left, double top) {
    private static final double MARGIN = 12;
    private static final double MAX_SCALE = 64;

    /** Length of the image, in canvas units, that panning keeps visible on each axis. */
    private static final double MIN_VISIBLE_LENGTH = 48;

    /** Returns a viewport with the whole image centered and scaled to fit. */
    public static Viewport fitImage(Size imageSize, double width, double height, double renderScale) {
        return new Viewport(imageSize, width, height, renderScale, 1, 0, 0).fitTo(imageSize.bounds());
    }

    public double toCanvasX(double imageX) {
        return left + imageX * scale;
    }

    public double toCanvasY(double imageY) {
        return top + imageY * scale;
    }

    public double toImageX(double canvasX) {
        return (canvasX - left) / scale;
    }

    public double toImageY(double canvasY) {
        return (canvasY - top) / scale;
    }

    public Rectangle2D toCanvasBounds(BoundingBox area) {
        return new Rectangle2D(toCanvasX(area.x()), toCanvasY(area.y()), area.width() * scale, area.height() * scale);
    }

    /** Returns screen pixels per image pixel; 1 is "actual pixels". */
    public double zoom() {
        return scale * renderScale;
    }

    /** Returns the scale relative to that at which the whole image fits, and 1 if the image is displayed smaller. */
    public double computeMagnification() {
        return Math.max(1, scale / computeFitScale(imageSize.bounds()));
    }

    /** Returns the image pixels that are at least partly on the canvas. */
    public BoundingBox getVisibleBounds() {
        return BoundingBox.fromEdges(
                        (int) Math.floor(toImageX(0)), (int) Math.floor(toImageY(0)),
                        (int) Math.ceil(toImageX(width)), (int) Math.ceil(toImageY(height)))
                .intersection(imageSize.bounds());
    }

    /** Returns a viewport with {@code area}, in image coordinates, centered and scaled to fit. */
    public Viewport fitTo(BoundingBox area) {
        double fitScale = Math.min(MAX_SCALE, computeFitScale(area));
        double centerX = area.x() + area.width() / 2.0;
        double centerY = area.y() + area.height() / 2.0;
        return withTransform(fitScale, width / 2 - centerX * fitScale, height / 2 - centerY * fitScale);
    }

    /** Zooms by {@code factor}, keeping the canvas point ({@code x}, {@code y}) fixed. */
    public Viewport zoomBy(double factor, double x, double y) {
        double minScale = Math.min(1 / renderScale, computeFitScale(imageSize.bounds()) / 2);
        double newScale = Math.clamp(scale * factor, minScale, MAX_SCALE);
        return withTransform(newScale, x - toImageX(x) * newScale, y - toImageY(y) * newScale);
    }

    public Viewport panBy(double dx, double dy) {
        return withTransform(scale, left + dx, top + dy);
    }

    /** Returns a viewport for a resized canvas, with the same image point at its center. */
    Viewport withCanvasSize(double newWidth, double newHeight, double newRenderScale) {
        return new Viewport(imageSize, newWidth, newHeight, newRenderScale, scale, left, top)
                .panBy((newWidth - width) / 2, (newHeight - height) / 2);
    }

    private double computeFitScale(BoundingBox area) {
        return Math.min(
                Math.max(1, width - 2 * MARGIN) / area.width(), Math.max(1, height - 2 * MARGIN) / area.height());
    }

    private Viewport withTransform(double newScale, double newLeft, double newTop) {
        return new Viewport(
                imageSize,
                width,
                height,
                renderScale,
                newScale,
                clampOffset(newLeft, imageSize.width() * newScale, width),
                clampOffset(newTop, imageSize.height() * newScale, height));
    }

    private static double clampOffset(double start, double length, double canvasLength) {
        double visibleLength = Math.min(MIN_VISIBLE_LENGTH, Math.min(length, canvasLength) / 2);
        return Math.clamp(start, visibleLength - length, canvasLength - visibleLength);
    }
}

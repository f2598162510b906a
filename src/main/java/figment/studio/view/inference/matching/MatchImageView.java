package figment.studio.view.inference.matching;

import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import figment.studio.view.control.OverlayGraphics;
import figment.studio.view.control.PatchView;
import figment.studio.view.editor.canvas.Viewport;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;

/** Displays an image scaled to fit, with highlighted rectangles. The image is dimmed outside the primary highlight. */
final class MatchImageView extends Region {
    private static final int MAX_PIXEL_COUNT = 1_500_000;

    private final Canvas canvas = new Canvas();
    private Optional<DisplayImage> displayImage = Optional.empty();
    private List<Highlight> highlights = List.of();

    MatchImageView() {
        canvas.setManaged(false);
        getChildren().add(canvas);
        setPrefSize(480, 400);
    }

    void setImage(Optional<DisplayImage> displayed) {
        displayImage = displayed;
        setHighlights(List.of());
    }

    /** The first highlight is the primary one. */
    void setHighlights(List<Highlight> newHighlights) {
        highlights = newHighlights;
        requestLayout();
    }

    Optional<Viewport> getViewport() {
        return displayImage.map(displayed -> Viewport.fitImage(displayed.size, getWidth(), getHeight(), 1));
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.clearRect(0, 0, getWidth(), getHeight());
        displayImage.ifPresent(
                displayed -> draw(graphics, displayed, getViewport().orElseThrow()));
    }

    private void draw(GraphicsContext graphics, DisplayImage displayed, Viewport viewport) {
        Rectangle2D imageBounds = viewport.toCanvasBounds(displayed.size.bounds());
        Runnable drawImage = () -> OverlayGraphics.drawScaledImage(graphics, displayed.image, imageBounds);
        drawImage.run();
        graphics.setFill(Color.gray(0, highlights.isEmpty() ? 0 : 0.45));
        graphics.fillRect(
                imageBounds.getMinX(), imageBounds.getMinY(), imageBounds.getWidth(), imageBounds.getHeight());
        for (Highlight highlight : highlights.reversed()) {
            Rectangle2D area = viewport.toCanvasBounds(highlight.area);
            boolean primary = highlight.equals(highlights.getFirst());
            if (primary) {
                graphics.save();
                graphics.beginPath();
                graphics.rect(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
                graphics.clip();
                drawImage.run();
                graphics.restore();
            }
            OverlayGraphics.drawRectangle(graphics, area, primary ? OverlayGraphics.SELECTION_COLOR : Color.LIGHTGRAY);
            graphics.setFill(Color.WHITE);
            OverlayGraphics.strokeWithHalo(
                    graphics,
                    Color.TRANSPARENT,
                    () -> graphics.strokeText(highlight.caption, area.getMinX() + 4, area.getMinY() + 15));
            graphics.fillText(highlight.caption, area.getMinX() + 4, area.getMinY() + 15);
        }
    }

    /** The original size of an image, and a copy of at most {@value #MAX_PIXEL_COUNT} pixels for display. */
    record DisplayImage(Size size, Image image) {
        static DisplayImage of(Photo source) {
            Size size = source.size();
            return new DisplayImage(
                    size,
                    PatchView.toFxImage(
                            size.area() > MAX_PIXEL_COUNT ? source.resize(size.withArea(MAX_PIXEL_COUNT)) : source));
        }
    }

    record Highlight(BoundingBox area, String caption) {}
}

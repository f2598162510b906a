package figment.studio.view.editor.canvas;

import java.util.function.BiConsumer;
import javafx.scene.Parent;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** A viewport-sized layer of vector graphics and text, drawn on the JavaFX thread at most once per frame. */
public class VectorOverlayLayer extends Parent {
    private final ImageCanvas canvas;
    private final Canvas surface = new Canvas();
    private @Nullable BiConsumer<GraphicsContext, Viewport> renderer;

    public VectorOverlayLayer(ImageCanvas canvas) {
        this.canvas = canvas;
        surface.setManaged(false);
        surface.setVisible(false);
        getChildren().add(surface);
        canvas.viewportProperty().subscribe((_, _) -> requestLayout());
    }

    /** Sets the renderer, which draws in canvas coordinates in the next frame and after each zoom or pan. */
    public final void setRenderer(BiConsumer<GraphicsContext, Viewport> newRenderer) {
        renderer = newRenderer;
        surface.setVisible(true);
        requestLayout();
    }

    public final void clear() {
        renderer = null;
        surface.setVisible(false);
    }

    @Override
    protected final void layoutChildren() {
        if (renderer == null) return;
        Viewport viewport = canvas.viewportProperty().getValue();
        surface.setWidth(viewport.width());
        surface.setHeight(viewport.height());
        GraphicsContext graphics = surface.getGraphicsContext2D();
        graphics.clearRect(0, 0, viewport.width(), viewport.height());
        graphics.save();
        renderer.accept(graphics, viewport);
        graphics.restore();
    }
}

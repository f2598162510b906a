package figment.studio.view.editor.canvas;

import figment.image.BoundingBox;
import figment.studio.task.SerialTaskQueue;
import java.nio.IntBuffer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * A double-buffered layer, painted on a worker thread at screen resolution.
 *
 * <p>The JavaFX thread only swaps the surfaces. During a zoom or pan, the front surface is scaled and translated until
 * the next one is ready.
 */
public class RasterLayer extends Parent {
    /**
     * Surface sizes are rounded up to a multiple of this, so that resizing the window does not allocate every frame.
     */
    private static final int SURFACE_STEP = 128;

    private final ImageCanvas canvas;
    private final SerialTaskQueue paintQueue;
    private final ImageView view = new ImageView();
    private final ReadOnlyObjectWrapper<@Nullable Painter> displayedPainter = new ReadOnlyObjectWrapper<>();
    private @Nullable Painter painter;
    private @Nullable Surface front;
    private @Nullable Surface back;
    private @Nullable Viewport paintedViewport;
    private boolean repaintPending;

    public RasterLayer(ImageCanvas canvas, SerialTaskQueue paintQueue) {
        this.canvas = canvas;
        this.paintQueue = paintQueue;
        getChildren().add(view);
        canvas.viewportProperty().subscribe((_, _) -> {
            positionView();
            repaint();
        });
        paintQueue.busyProperty().subscribe(busy -> {
            if (!busy && repaintPending) repaint();
        });
    }

    /** Schedules a repaint with {@code newPainter}. */
    public final void setPainter(Painter newPainter) {
        painter = newPainter;
        repaint();
    }

    /** Clears the layer and cancels any pending repaint. */
    public final void clear() {
        painter = null;
        paintQueue.cancel();
        view.setImage(null);
        displayedPainter.set(null);
    }

    /** The painter whose output is currently displayed, or null. */
    public final ReadOnlyObjectProperty<@Nullable Painter> displayedPainterProperty() {
        return displayedPainter.getReadOnlyProperty();
    }

    private void repaint() {
        repaintPending = paintQueue.busyProperty().get();
        Painter currentPainter = painter;
        Viewport viewport = canvas.viewportProperty().getValue();
        BoundingBox area = Raster.computeScreenBounds(viewport);
        if (repaintPending || currentPainter == null || area.isEmpty()) return;
        Surface reusableSurface = back;
        paintQueue.submit(
                job -> {
                    Surface surface = reusableSurface != null && reusableSurface.canContain(area)
                            ? reusableSurface
                            : new Surface(area);
                    currentPainter.paint(new Raster(viewport, surface.pixels, surface.buffer.getWidth()), job);
                    return surface;
                },
                surface -> {
                    swapSurfaces(surface, viewport, area);
                    displayedPainter.set(currentPainter);
                });
    }

    private void swapSurfaces(Surface surface, Viewport viewport, BoundingBox area) {
        back = front;
        front = surface;
        paintedViewport = viewport;
        Rectangle2D dirtyRegion = new Rectangle2D(0, 0, area.width(), area.height());
        surface.buffer.updateBuffer(_ -> dirtyRegion);
        view.setImage(surface.image);
        view.setViewport(dirtyRegion);
        positionView();
    }

    private void positionView() {
        if (paintedViewport == null) return;
        Viewport current = canvas.viewportProperty().getValue();
        BoundingBox area = Raster.computeScreenBounds(paintedViewport);
        double canvasUnitsPerPixel = current.scale() / paintedViewport.zoom();
        view.setX(current.toCanvasX(paintedViewport.toImageX(area.x() / paintedViewport.renderScale())));
        view.setY(current.toCanvasY(paintedViewport.toImageY(area.y() / paintedViewport.renderScale())));
        view.setFitWidth(area.width() * canvasUnitsPerPixel);
        view.setFitHeight(area.height() * canvasUnitsPerPixel);
    }

    private static final class Surface {
        final int[] pixels;
        final PixelBuffer<IntBuffer> buffer;
        final WritableImage image;

        Surface(BoundingBox area) {
            int width = Math.ceilDiv(area.width(), SURFACE_STEP) * SURFACE_STEP;
            int height = Math.ceilDiv(area.height(), SURFACE_STEP) * SURFACE_STEP;
            pixels = new int[width * height];
            buffer = new PixelBuffer<>(width, height, IntBuffer.wrap(pixels), PixelFormat.getIntArgbPreInstance());
            image = new WritableImage(buffer);
        }

        boolean canContain(BoundingBox area) {
            return area.width() <= buffer.getWidth() && area.height() <= buffer.getHeight();
        }
    }
}

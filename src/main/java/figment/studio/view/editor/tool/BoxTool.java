package figment.studio.view.editor.tool;

import figment.image.BoundingBox;
import figment.image.SpanRegion;
import figment.studio.controller.EditController;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.canvas.Viewport;
import javafx.scene.Node;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** Draws a bounding box around an object. */
public final class BoxTool implements Tool {
    /**
     * In canvas units. A narrower box is treated as accidental, since it would label almost the whole image background.
     */
    private static final double MIN_SIDE_LENGTH = 5;

    private final ImageCanvas canvas;
    private final EditController editController;
    private final OutlinedShape<Rectangle> feedback = new OutlinedShape<>(Rectangle::new);
    private @Nullable PointerState startCorner;

    public BoxTool(ImageCanvas canvas, EditController editController) {
        this.canvas = canvas;
        this.editController = editController;
        feedback.setVisible(false);
    }

    /** Returns whether both sides of {@code bounds}, clipped to the image, reach the minimum length on the canvas. */
    static boolean isLargeEnough(BoundingBox bounds, Viewport viewport) {
        BoundingBox clipped = bounds.intersection(viewport.imageSize().bounds());
        return Math.min(clipped.width(), clipped.height()) * viewport.scale() >= MIN_SIDE_LENGTH;
    }

    @Override
    public void onPress(PointerState pointer) {
        startCorner = pointer;
    }

    @Override
    public void onHover(PointerState pointer) {
        if (startCorner == null) return;
        Viewport viewport = canvas.viewportProperty().getValue();
        BoundingBox box = computeBounds(startCorner, pointer);
        feedback.setVisible(true);
        feedback.update(rectangle -> {
            rectangle.setX(viewport.toCanvasX(box.x()));
            rectangle.setY(viewport.toCanvasY(box.y()));
            rectangle.setWidth(box.width() * viewport.scale());
            rectangle.setHeight(box.height() * viewport.scale());
        });
    }

    @Override
    public void onRelease(PointerState pointer) {
        if (startCorner == null) return;
        BoundingBox box = computeBounds(startCorner, pointer);
        if (isLargeEnough(box, canvas.viewportProperty().getValue()))
            editController.addEnclosure("box", SpanRegion.of(box));
        onCancel();
    }

    private static BoundingBox computeBounds(PointerState a, PointerState b) {
        return BoundingBox.fromEdges(
                (int) Math.round(Math.min(a.x(), b.x())), (int) Math.round(Math.min(a.y(), b.y())),
                (int) Math.round(Math.max(a.x(), b.x())), (int) Math.round(Math.max(a.y(), b.y())));
    }

    @Override
    public void onCancel() {
        startCorner = null;
        feedback.setVisible(false);
    }

    @Override
    public Node getFeedbackNode() {
        return feedback;
    }

    @Override
    public String getHint() {
        return "Drag a box around each object · everything outside all boxes is background";
    }
}

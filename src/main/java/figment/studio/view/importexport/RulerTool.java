package figment.studio.view.importexport;

import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.canvas.Viewport;
import figment.studio.view.editor.tool.OutlinedShape;
import java.util.function.DoubleConsumer;
import javafx.scene.Node;
import javafx.scene.shape.Line;
import org.jspecify.annotations.Nullable;

/** Measures a dragged line, and reports its length in image pixels. */
final class RulerTool implements Tool {
    /** In canvas units. Shorter drags are treated as accidental. */
    private static final double MIN_LENGTH = 5;

    private final ImageCanvas canvas;
    private final DoubleConsumer onMeasured;
    private final OutlinedShape<Line> line = new OutlinedShape<>(Line::new);
    private @Nullable PointerState start;

    RulerTool(ImageCanvas canvas, DoubleConsumer onMeasured) {
        this.canvas = canvas;
        this.onMeasured = onMeasured;
        line.setVisible(false);
    }

    @Override
    public void onPress(PointerState pointer) {
        start = pointer;
    }

    @Override
    public void onHover(PointerState pointer) {
        PointerState from = start;
        if (from == null) return;
        Viewport viewport = canvas.viewportProperty().getValue();
        line.setVisible(true);
        line.update(shape -> PanelControls.setEndpoints(
                shape,
                viewport.toCanvasX(from.x()),
                viewport.toCanvasY(from.y()),
                viewport.toCanvasX(pointer.x()),
                viewport.toCanvasY(pointer.y())));
    }

    @Override
    public void onRelease(PointerState pointer) {
        if (start == null) return;
        double lengthPixels = Math.hypot(pointer.x() - start.x(), pointer.y() - start.y());
        onCancel();
        if (lengthPixels * canvas.viewportProperty().getValue().scale() >= MIN_LENGTH) onMeasured.accept(lengthPixels);
    }

    @Override
    public void onCancel() {
        start = null;
        line.setVisible(false);
    }

    @Override
    public Node getFeedbackNode() {
        return line;
    }

    @Override
    public String getHint() {
        return "Drag along a ruler or a scale bar, then type its length";
    }
}

package figment.studio.view.editor.tool;

import figment.image.Capsule;
import figment.image.Label;
import figment.studio.controller.EditController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.canvas.Viewport;
import java.util.Locale;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Line;
import org.jspecify.annotations.Nullable;

/** A round brush or eraser. Consecutive pointer positions are joined by line segments, so fast strokes have no gaps. */
public final class BrushTool implements Tool {
    /** Half a pixel diagonal: the minimum radius that covers a pixel center at any position. */
    private static final double MIN_UNSNAPPED_RADIUS = 0.71;

    private final ImageCanvas canvas;
    private final EditController editController;
    private final BrushSettings brushSettings;
    private final boolean isEraser;
    private final OutlinedShape<Circle> cursorCircle = new OutlinedShape<>(Circle::new);
    private final OutlinedShape<Line> lineGuide = new OutlinedShape<>(Line::new);
    private final Group feedback = new Group(lineGuide, cursorCircle);
    private @Nullable PointerState lastPointer;

    public BrushTool(
            ImageCanvas canvas,
            StudioModel model,
            EditController editController,
            BrushSettings brushSettings,
            boolean isEraser) {
        this.canvas = canvas;
        this.editController = editController;
        this.brushSettings = brushSettings;
        this.isEraser = isEraser;
        model.imageProperty().subscribe((_, _) -> lastPointer = null);
        brushSettings
                .diameterProperty()
                .subscribe((_, _) -> canvas.pointerProperty().getValue().ifPresent(this::onHover));
        brushSettings
                .labelProperty()
                .subscribe((_, _) -> canvas.pointerProperty().getValue().ifPresent(this::onHover));
    }

    @Override
    public void onPress(PointerState pointer) {
        if (!pointer.shift()) lastPointer = null;
        onDrag(pointer);
    }

    @Override
    public void onDrag(PointerState pointer) {
        PointerState from = lastPointer == null ? pointer : lastPointer;
        lastPointer = pointer;
        editController.extendStroke(createSegment(from, pointer), getLabel(pointer));
    }

    private Capsule createSegment(PointerState from, PointerState to) {
        double radius = brushSettings.diameterProperty().get() / 2;
        if (radius >= MIN_UNSNAPPED_RADIUS) return new Capsule(from.x(), from.y(), to.x(), to.y(), radius);
        return new Capsule(
                snapToPixelCenter(from.x()),
                snapToPixelCenter(from.y()),
                snapToPixelCenter(to.x()),
                snapToPixelCenter(to.y()),
                radius);
    }

    private static double snapToPixelCenter(double position) {
        return Math.floor(position) + 0.5;
    }

    @Override
    public void onRelease(PointerState pointer) {
        if (lastPointer != null && (lastPointer.x() != pointer.x() || lastPointer.y() != pointer.y())) onDrag(pointer);
        editController.finishStroke();
    }

    @Override
    public void onCancel() {
        lastPointer = null;
        editController.cancelStroke();
    }

    @Override
    public void onHover(PointerState pointer) {
        Viewport viewport = canvas.viewportProperty().getValue();
        double x = viewport.toCanvasX(pointer.x());
        double y = viewport.toCanvasY(pointer.y());
        String styleClass = getLabel(pointer).name().toLowerCase(Locale.ROOT) + "-paint";
        if (!cursorCircle.getStyleClass().contains(styleClass))
            cursorCircle.getStyleClass().setAll(styleClass);
        cursorCircle.setTranslateX(x);
        cursorCircle.setTranslateY(y);
        cursorCircle.update(
                circle -> circle.setRadius(brushSettings.diameterProperty().get() / 2 * viewport.scale()));
        PointerState from = lastPointer;
        lineGuide.setVisible(from != null && pointer.shift() && !canvas.isGestureActive());
        if (from == null || !lineGuide.isVisible()) return;
        lineGuide.update(line ->
                PanelControls.setEndpoints(line, viewport.toCanvasX(from.x()), viewport.toCanvasY(from.y()), x, y));
    }

    private Label getLabel(PointerState pointer) {
        return isEraser ? Label.UNKNOWN : brushSettings.getLabel(pointer);
    }

    @Override
    public Node getFeedbackNode() {
        return feedback;
    }

    @Override
    public boolean paintsStrokes() {
        return !isEraser;
    }

    @Override
    public String getHint() {
        return isEraser
                ? "Drag to erase strokes"
                : "Drag to paint · right-drag paints the other label · Shift-click draws a line";
    }
}

package figment.studio.view.editor.tool;

import figment.image.BoundingBox;
import figment.image.Lasso;
import figment.studio.controller.EditController;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.canvas.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.shape.Polygon;

/** Draws a freehand polygon that encloses an object or, with Alt, is filled with the current label. */
public final class LassoTool implements Tool {
    private final ImageCanvas canvas;
    private final EditController editController;
    private final BrushSettings brushSettings;
    private final List<PointerState> path = new ArrayList<>();
    private final OutlinedShape<Polygon> feedback = new OutlinedShape<>(Polygon::new);

    public LassoTool(ImageCanvas canvas, EditController editController, BrushSettings brushSettings) {
        this.canvas = canvas;
        this.editController = editController;
        this.brushSettings = brushSettings;
        canvas.viewportProperty()
                .subscribe((_, _) -> feedback.update(polygon -> polygon.getPoints()
                        .setAll(path.stream().flatMap(this::toCanvasCoordinates).toList())));
    }

    @Override
    public void onPress(PointerState pointer) {
        onDrag(pointer);
    }

    @Override
    public void onDrag(PointerState pointer) {
        path.add(pointer);
        feedback.update(polygon ->
                polygon.getPoints().addAll(toCanvasCoordinates(pointer).toList()));
    }

    private Stream<Double> toCanvasCoordinates(PointerState pointer) {
        Viewport viewport = canvas.viewportProperty().getValue();
        return Stream.of(viewport.toCanvasX(pointer.x()), viewport.toCanvasY(pointer.y()));
    }

    @Override
    public void onRelease(PointerState pointer) {
        path.add(pointer);
        Lasso lasso = new Lasso(
                path.stream().mapToDouble(PointerState::x).toArray(),
                path.stream().mapToDouble(PointerState::y).toArray());
        // Some window managers intercept Alt-drag, so Alt is accepted at either the press or the release.
        boolean fillsInterior = pointer.alt() || path.getFirst().alt();
        if (fillsInterior) editController.paintRegion("lasso fill", lasso, brushSettings.getLabel(pointer));
        else if (isLargeEnough(lasso)) editController.addEnclosure("lasso", lasso);
        onCancel();
    }

    /**
     * Also rejects a degenerate polygon, which has large bounds but no area and would label the whole image background.
     */
    private boolean isLargeEnough(Lasso lasso) {
        Viewport viewport = canvas.viewportProperty().getValue();
        BoundingBox bounds = lasso.bounds().intersection(viewport.imageSize().bounds());
        long area = 0;
        for (int y = bounds.y(); y < bounds.bottom(); y++) {
            int[] spans = lasso.getSpans(y);
            for (int i = 0; i < spans.length; i += 2) area += spans[i + 1] - spans[i];
        }
        return area > Math.max(bounds.width(), bounds.height()) && BoxTool.isLargeEnough(bounds, viewport);
    }

    @Override
    public void onCancel() {
        path.clear();
        feedback.update(polygon -> polygon.getPoints().clear());
    }

    @Override
    public Node getFeedbackNode() {
        return feedback;
    }

    @Override
    public String getHint() {
        return "Draw around each object · hold Alt to paint the interior instead";
    }
}

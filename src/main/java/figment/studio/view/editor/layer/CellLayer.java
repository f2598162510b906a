package figment.studio.view.editor.layer;

import figment.engine.shape.CellGrid;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.studio.controller.CellInspectionController;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.MessagePassingDemo;
import figment.studio.model.StudioModel;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.OverlayGraphics;
import figment.studio.view.control.PatchView;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.VectorOverlayLayer;
import figment.studio.view.editor.canvas.Viewport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/**
 * Draws the inspection overlays: cell grid, selected cells, message-passing demo path, hovered hypothesis, pinned cells
 * and the highlighted source region.
 */
public final class CellLayer extends VectorOverlayLayer {
    private static final Color CONSTRAINT_COLOR = Color.web("#2ee6a6");
    private static final Color FOCUS_REGION_COLOR = Color.YELLOW;

    private final StudioModel model;
    private final CellInspectionController inspectionController;
    private final ObservableValue<Optional<CellGrid>> grid;
    private final ObservableValue<Boolean> gridVisible;

    public CellLayer(
            ImageCanvas canvas,
            StudioModel model,
            IterationPlaybackController playbackController,
            CellInspectionController inspectionController,
            ObservableValue<Boolean> gridVisible) {
        super(canvas);
        this.gridVisible = gridVisible;
        this.model = model;
        this.inspectionController = inspectionController;
        grid = playbackController
                .snapshotProperty()
                .map(snapshot -> snapshot.map(current -> current.cells().grid()));
        Stream.of(
                        grid,
                        gridVisible,
                        model.constraintsProperty(),
                        model.focusRegionProperty(),
                        inspectionController.selectedCellsProperty(),
                        inspectionController.hoveredConstraintProperty(),
                        inspectionController.demoProperty())
                .forEach(value -> value.subscribe((_, _) -> refresh()));
    }

    private void refresh() {
        if (grid.getValue().isEmpty()
                && model.constraintsProperty().getValue().isEmpty()
                && model.focusRegionProperty().getValue().isEmpty()) clear();
        else setRenderer(this::drawAll);
    }

    private void drawAll(GraphicsContext graphics, Viewport viewport) {
        grid.getValue()
                .filter(_ -> gridVisible.getValue())
                .ifPresent(cellGrid -> drawGrid(graphics, viewport, cellGrid));
        model.focusRegionProperty()
                .getValue()
                .ifPresent(region ->
                        OverlayGraphics.drawRectangle(graphics, viewport.toCanvasBounds(region), FOCUS_REGION_COLOR));
        inspectionController
                .hoveredConstraintProperty()
                .getValue()
                .ifPresent(constraint ->
                        drawMask(graphics, viewport.toCanvasBounds(constraint.area()), constraint.mask()));
        for (PatchConstraint constraint : model.constraintsProperty().getValue()) {
            Rectangle2D area = viewport.toCanvasBounds(constraint.area());
            OverlayGraphics.drawRectangle(graphics, area, CONSTRAINT_COLOR);
            OverlayGraphics.drawDot(graphics, area.getMaxX(), area.getMinY(), 4, CONSTRAINT_COLOR);
        }
        grid.getValue().ifPresent(cellGrid -> {
            for (int cell : inspectionController.selectedCellsProperty().getValue())
                OverlayGraphics.drawRectangle(
                        graphics,
                        viewport.toCanvasBounds(cellGrid.getCellBounds(cell)),
                        OverlayGraphics.SELECTION_COLOR);
        });
        inspectionController.demoProperty().getValue().ifPresent(demo -> drawDemoPath(graphics, viewport, demo));
    }

    private static void drawGrid(GraphicsContext graphics, Viewport viewport, CellGrid grid) {
        Rectangle2D imageBounds = viewport.toCanvasBounds(grid.imageSize().bounds());
        graphics.setFill(Color.gray(0.55, 0.6));
        for (int column = 1; column < grid.columns(); column++) {
            graphics.fillRect(
                    Math.rint(viewport.toCanvasX(grid.getCellBounds(column).x())),
                    imageBounds.getMinY(),
                    1,
                    imageBounds.getHeight());
        }
        for (int row = 1; row < grid.rows(); row++) {
            graphics.fillRect(
                    imageBounds.getMinX(),
                    Math.rint(viewport.toCanvasY(
                            grid.getCellBounds(row * grid.columns()).y())),
                    imageBounds.getWidth(),
                    1);
        }
    }

    private static void drawMask(GraphicsContext graphics, Rectangle2D area, Patch mask) {
        graphics.setImageSmoothing(false);
        OverlayGraphics.drawScaledImage(graphics, PatchView.toFxImage(mask, mask.side()), area);
    }

    private static void drawDemoPath(GraphicsContext graphics, Viewport viewport, MessagePassingDemo demo) {
        List<Rectangle2D> areas = demo.path().stream()
                .map(cell -> viewport.toCanvasBounds(demo.cells().grid().getCellBounds(cell)))
                .toList();
        double[] xs = areas.stream()
                .mapToDouble(area -> area.getMinX() + area.getWidth() / 2)
                .toArray();
        double[] ys = areas.stream()
                .mapToDouble(area -> area.getMinY() + area.getHeight() / 2)
                .toArray();
        areas.forEach(area -> OverlayGraphics.drawRectangle(graphics, area, OverlayGraphics.SELECTION_COLOR));
        OverlayGraphics.strokeWithHalo(graphics, Color.WHITE, () -> {
            if (demo.isLoop()) graphics.strokePolygon(xs, ys, xs.length);
            else graphics.strokePolyline(xs, ys, xs.length);
        });
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setFont(Font.font(10));
        for (int node = 0; node < xs.length; node++) {
            OverlayGraphics.drawDot(graphics, xs[node], ys[node], 6, Color.WHITE);
            graphics.setFill(Color.BLACK);
            graphics.fillText(DisplayFormats.formatNodeLetter(node), xs[node], ys[node]);
        }
    }
}

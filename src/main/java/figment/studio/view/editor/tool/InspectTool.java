package figment.studio.view.editor.tool;

import figment.engine.shape.Direction;
import figment.studio.controller.CellInspectionController;
import figment.studio.view.editor.canvas.PointerState;
import figment.studio.view.editor.canvas.Tool;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Selects the grid cell to inspect, with the pointer or the arrow keys. */
public final class InspectTool implements Tool {
    private static final Map<KeyCode, Direction> ARROW_DIRECTIONS = Map.of(
            KeyCode.LEFT,
            Direction.WEST,
            KeyCode.RIGHT,
            Direction.EAST,
            KeyCode.UP,
            Direction.NORTH,
            KeyCode.DOWN,
            Direction.SOUTH);

    private final CellInspectionController inspectionController;

    private final Consumer<PointerState> pointerListener;

    /** @param pointerListener receives every inspected point, for methods that have no grid cells */
    public InspectTool(CellInspectionController inspectionController, Consumer<PointerState> pointerListener) {
        this.pointerListener = pointerListener;
        this.inspectionController = inspectionController;
    }

    @Override
    public void onPress(PointerState pointer) {
        onDrag(pointer);
    }

    @Override
    public void onDrag(PointerState pointer) {
        pointerListener.accept(pointer);
        if (pointer.shift()) inspectionController.extendSelection(pointer.x(), pointer.y());
        else inspectionController.selectCellAt(pointer.x(), pointer.y());
    }

    @Override
    public void onKeyPressed(KeyEvent event) {
        Direction direction = ARROW_DIRECTIONS.get(event.getCode());
        if (direction == null) return;
        inspectionController.moveSelection(direction);
        event.consume();
    }

    @Override
    public Cursor getCursor() {
        return Cursor.HAND;
    }

    @Override
    public String getHint() {
        return "Click the image to inspect a point · arrow keys move one grid cell · Shift-click adds a neighbor to the demo";
    }
}

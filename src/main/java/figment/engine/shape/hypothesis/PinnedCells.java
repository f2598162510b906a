package figment.engine.shape.hypothesis;

import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapeDictionary.Fit;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.PatchConstraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Maps pins to the grid cells that they clamp, and fits a shape to each such cell. */
public final class PinnedCells {
    private PinnedCells() {}

    /**
     * Returns the best-fitting shape for each pinned cell. A pin clamps the cell that contains its center and every
     * cell whose center it covers. Where pins share a cell, the last one takes precedence.
     */
    public static SortedMap<Integer, Fit> fitPins(
            List<PatchConstraint> pins, CellGrid grid, ShapeDictionary dictionary) {
        Map<Integer, Patch> targetMasks = new HashMap<>();
        for (PatchConstraint pin : pins) {
            BoundingBox area = pin.area();
            int firstCell = grid.getCellAt(area.x(), area.y());
            int lastCell = grid.getCellAt(area.right(), area.bottom());
            int centerCell = grid.getCellAt(area.centerX(), area.centerY());
            for (int cell = firstCell; cell <= lastCell; cell++) {
                BoundingBox cellArea = grid.getCellBounds(cell);
                if (cell == centerCell || area.contains(cellArea.centerX(), cellArea.centerY())) {
                    targetMasks.put(cell, samplePinMask(pin, cellArea, grid.cellSize()));
                }
            }
        }
        List<Integer> cells = List.copyOf(targetMasks.keySet());
        List<Fit> fits =
                dictionary.findBestFits(cells.stream().map(targetMasks::get).toList());
        SortedMap<Integer, Fit> fitsByCell = new TreeMap<>();
        for (int i = 0; i < cells.size(); i++) fitsByCell.put(cells.get(i), fits.get(i));
        return fitsByCell;
    }

    private static Patch samplePinMask(PatchConstraint pin, BoundingBox cell, int side) {
        float[] values = new float[side * side];
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                values[y * side + x] = pin.sampleMask(
                        cell.x() + (x + 0.5) * cell.width() / side, cell.y() + (y + 0.5) * cell.height() / side);
            }
        }
        return new Patch(side, 1, values);
    }
}

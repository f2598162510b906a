package figment.engine.shape;

import figment.image.Patch;

/**
 * The dimensions of a grid cell, its border and a shape (Shotton 2004, figure 4.10), in working pixels.
 *
 * @param cellSize the side of a cell; odd, so that the shift range is symmetric
 * @param border the width by which a hypothesis extends beyond its cell, to overlap its neighbors
 */
public record CellGeometry(int cellSize, int border) {
    public CellGeometry {
        if (cellSize % 2 == 0 || 2 * border >= cellSize) {
            throw new IllegalArgumentException("cellSize must be odd and greater than 2 * border, but cellSize is "
                    + cellSize + " and border is " + border);
        }
    }

    public int cellArea() {
        return cellSize * cellSize;
    }

    /** Returns the side of a cell plus its border. */
    public int borderedSize() {
        return cellSize + 2 * border;
    }

    /** Returns the side of a shape, which covers a bordered cell at every shift. */
    public int shapeSize() {
        return borderedSize() + cellSize - 1;
    }

    public int shiftCount() {
        return cellArea();
    }

    public Shift getShift(int index) {
        return new Shift(index % cellSize - cellSize / 2, index / cellSize - cellSize / 2);
    }

    public int indexOf(Shift shift) {
        return (shift.y() + cellSize / 2) * cellSize + shift.x() + cellSize / 2;
    }

    /** Crops a shape-sized patch to the cell and its border at {@code shift}. */
    public Patch cropBorderedCell(Patch shapePatch, Shift shift) {
        return shapePatch.crop(cellSize / 2 + shift.x(), cellSize / 2 + shift.y(), borderedSize());
    }

    /** Crops a shape-sized patch to the cell at {@code shift}. */
    public Patch cropCell(Patch shapePatch, Shift shift) {
        return shapePatch.crop(cellSize / 2 + shift.x() + border, cellSize / 2 + shift.y() + border, cellSize);
    }

    public Patch removeBorder(Patch bordered) {
        return bordered.crop(border, border, cellSize);
    }
}

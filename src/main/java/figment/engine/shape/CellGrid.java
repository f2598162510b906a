package figment.engine.shape;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.PatchExtractor;
import figment.kernel.Matrix;

/**
 * A grid of square cells over an image at the working resolution, indexed in row-major order. The working size is a
 * whole number of cells, so the image is stretched by up to half a cell.
 *
 * @param imageSize the full-resolution image size
 * @param cellSize the side of a cell, in working pixels
 */
public record CellGrid(Size imageSize, int columns, int rows, int cellSize) {
    /** Creates a grid of about {@code workingArea} working pixels. */
    public static CellGrid of(Size imageSize, double workingArea, int cellSize) {
        double targetCellCount = workingArea / (cellSize * cellSize);
        Size gridSize = imageSize.withArea(targetCellCount);
        int maxCells = (int) Math.ceil(targetCellCount);
        return new CellGrid(
                imageSize, Math.min(gridSize.width(), maxCells), Math.min(gridSize.height(), maxCells), cellSize);
    }

    public Size workingSize() {
        return new Size(columns * cellSize, rows * cellSize);
    }

    public int cellCount() {
        return columns * rows;
    }

    /** Returns the x coordinate of the cell's left edge, in working pixels. */
    public int getLeft(int cell) {
        return cell % columns * cellSize;
    }

    /** Returns the y coordinate of the cell's top edge, in working pixels. */
    public int getTop(int cell) {
        return cell / columns * cellSize;
    }

    /** Returns the cell's bounds in the full-resolution image. */
    public BoundingBox getCellBounds(int cell) {
        return new BoundingBox(getLeft(cell), getTop(cell), cellSize, cellSize).rescale(workingSize(), imageSize);
    }

    /** Returns the cell nearest to a point of the full-resolution image. */
    public int getCellAt(double x, double y) {
        int column = (int) Math.clamp(x * columns / imageSize.width(), 0, columns - 1);
        int row = (int) Math.clamp(y * rows / imageSize.height(), 0, rows - 1);
        return row * columns + column;
    }

    /** Returns the adjacent cell in {@code direction}, or -1 if that is outside the grid. */
    public int getNeighbor(int cell, Direction direction) {
        int column = cell % columns + direction.dx();
        int row = cell / columns + direction.dy();
        return column < 0 || column >= columns || row < 0 || row >= rows ? -1 : row * columns + column;
    }

    /** Copies {@code cells} of a working-resolution map into a matrix with one column per cell. */
    public Matrix extractCells(GrayF32 map, int[] cells) {
        Matrix matrix = new Matrix(cellSize * cellSize, cells.length);
        for (int i = 0; i < cells.length; i++) {
            matrix.setColumn(
                    i,
                    PatchExtractor.extract(map, getLeft(cells[i]), getTop(cells[i]), cellSize)
                            .values());
        }
        return matrix;
    }

    public boolean isBorderCell(int cell) {
        return getNeighbor(cell, Direction.NORTH_WEST) < 0 || getNeighbor(cell, Direction.SOUTH_EAST) < 0;
    }
}

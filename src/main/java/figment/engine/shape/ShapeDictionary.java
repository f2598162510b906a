package figment.engine.shape;

import figment.engine.clustering.KMeans;
import figment.image.Patch;
import figment.kernel.ColumnMaxima;
import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The local shape prototypes of a class and their co-occurrence statistics (Shotton 2004, section 4.4). Immutable. */
public final class ShapeDictionary {
    private final CellGeometry geometry;
    private final List<ShapePrototype> shapes;
    private final List<Matrix> windows;
    private final List<float[]> areas;
    private final ShapeCooccurrence cooccurrence;

    /** Appends the two uniform shapes to {@code boundaryShapes}. The co-occurrence distribution is uniform. */
    ShapeDictionary(CellGeometry geometry, List<ShapePrototype> boundaryShapes) {
        this.geometry = geometry;
        List<ShapePrototype> allShapes = new ArrayList<>(boundaryShapes);
        for (float value : new float[] {1, 0}) {
            float[] uniformMask = new float[geometry.shapeSize() * geometry.shapeSize()];
            Arrays.fill(uniformMask, value);
            allShapes.add(new ShapePrototype(
                    allShapes.size(), new Patch(geometry.shapeSize(), 1, uniformMask), 0, List.of()));
        }
        shapes = List.copyOf(allShapes);
        windows = shapes.stream().map(this::extractWindows).toList();
        Matrix ones = new Matrix(geometry.cellArea(), 1);
        Arrays.fill(ones.values(), 1);
        areas = windows.stream().map(rows -> rows.multiply(ones).getColumn(0)).toList();
        cooccurrence = ShapeCooccurrence.createUniform(shapes.size());
    }

    private ShapeDictionary(ShapeDictionary source, ShapeCooccurrence cooccurrence) {
        this.geometry = source.geometry;
        this.shapes = source.shapes;
        this.windows = source.windows;
        this.areas = source.areas;
        this.cooccurrence = cooccurrence;
    }

    ShapeDictionary withCooccurrence(ShapeCooccurrence newCooccurrence) {
        return new ShapeDictionary(this, newCooccurrence);
    }

    private Matrix extractWindows(ShapePrototype shape) {
        Matrix rows = new Matrix(isUniform(shape) ? 1 : geometry.shiftCount(), geometry.cellArea());
        for (int row = 0; row < rows.rows(); row++) {
            rows.setRow(
                    row, geometry.cropCell(shape.mask(), getShift(shape, row)).values());
        }
        return rows;
    }

    public CellGeometry geometry() {
        return geometry;
    }

    /** Returns the boundary shapes, followed by the all-object and all-background shapes. */
    public List<ShapePrototype> shapes() {
        return shapes;
    }

    public List<ShapePrototype> boundaryShapes() {
        return shapes.subList(0, shapes.size() - 2);
    }

    public ShapePrototype getAllObjectShape() {
        return shapes.get(shapes.size() - 2);
    }

    public ShapePrototype getAllBackgroundShape() {
        return shapes.getLast();
    }

    public boolean isUniform(ShapePrototype shape) {
        return shape.index() >= shapes.size() - 2;
    }

    public ShapeCooccurrence cooccurrence() {
        return cooccurrence;
    }

    /**
     * Returns the cell-sized windows of {@code shape}, one row per shift. A uniform shape has one row. Callers must not
     * modify the result.
     */
    public Matrix getWindows(ShapePrototype shape) {
        return windows.get(shape.index());
    }

    /** Returns the object area, in pixels, of each row of {@link #getWindows}. Callers must not modify the result. */
    public float[] getObjectAreas(ShapePrototype shape) {
        return areas.get(shape.index());
    }

    /** Returns the shift of a row of {@link #getWindows}. */
    public Shift getShift(ShapePrototype shape, int row) {
        return isUniform(shape) ? Shift.NONE : geometry.getShift(row);
    }

    /** Returns the shape and shift with minimum squared error for each cell-sized mask. Ties go to uniform shapes. */
    public List<Fit> findBestFits(List<Patch> masks) {
        if (masks.isEmpty()) return List.of();
        Matrix columns = KMeans.toColumnMatrix(masks.stream().map(Patch::values).toList());
        List<ColumnMaxima> scores = windows.stream()
                .map(rows -> ComputeKernels.PREFERRED.findColumnMaxima(
                        rows.multiply(columns), KMeans.computeDistanceBiases(rows)))
                .toList();
        return IntStream.range(0, masks.size())
                .mapToObj(mask -> {
                    int best = shapes.size() - 1;
                    for (int shape = best - 1; shape >= 0; shape--) {
                        if (scores.get(shape).values()[mask] > scores.get(best).values()[mask]) best = shape;
                    }
                    return new Fit(shapes.get(best), scores.get(best).rows()[mask]);
                })
                .toList();
    }

    /** A shape and a shift, given as a row of {@link #getWindows}. */
    public record Fit(ShapePrototype shape, int row) {}
}

package figment.engine.shape;

import figment.image.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** Class-independent shapes for untrained models: straight edges, arcs, corners and bars at several rotations. */
public final class GenericShapes {
    private GenericShapes() {}

    /** Creates a dictionary with only the two uniform shapes, for methods that use no shapes. */
    public static ShapeDictionary createEmptyDictionary(CellGeometry geometry) {
        return new ShapeDictionary(geometry, List.of());
    }

    public static ShapeDictionary createDictionary(CellGeometry geometry) {
        double radius = geometry.cellSize() * 0.8;
        double width = geometry.cellSize() / 2.5;
        List<ShapePrototype> shapes = new ArrayList<>();
        addRotations(shapes, geometry, 16, 1, (x, _) -> x);
        for (int sign : new int[] {1, -1}) {
            addRotations(shapes, geometry, 8, 1, (x, y) -> sign * (radius - Math.hypot(x - radius, y)));
            addRotations(shapes, geometry, 8, 1, (x, y) -> sign * Math.min(x, y));
            addRotations(shapes, geometry, 6, 0.5, (x, _) -> sign * (width / 2 - Math.abs(x)));
        }
        return new ShapeDictionary(geometry, shapes);
    }

    /**
     * Adds {@code stepCount} rotations of a shape, evenly spaced over {@code turnFraction} of a full turn.
     * {@code signedDistance} is positive inside the shape.
     */
    private static void addRotations(
            List<ShapePrototype> shapes,
            CellGeometry geometry,
            int stepCount,
            double turnFraction,
            DoubleBinaryOperator signedDistance) {
        int side = geometry.shapeSize();
        for (int step = 0; step < stepCount; step++) {
            double cos = StrictMath.cos(2 * Math.PI * turnFraction * step / stepCount);
            double sin = StrictMath.sin(2 * Math.PI * turnFraction * step / stepCount);
            float[] values = new float[side * side];
            for (int i = 0; i < values.length; i++) {
                int x = i % side - side / 2;
                int y = i / side - side / 2;
                values[i] = (float)
                        Math.clamp(0.5 + signedDistance.applyAsDouble(cos * x + sin * y, cos * y - sin * x), 0, 1);
            }
            shapes.add(new ShapePrototype(shapes.size(), new Patch(side, 1, values), 0, List.of()));
        }
    }
}

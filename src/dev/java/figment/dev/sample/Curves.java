package figment.dev.sample;

import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** Catmull-Rom splines, and the shapes made of them. */
final class Curves {
    private Curves() {}

    /** Evaluates the spline through values given at the integers. */
    static double interpolate(IntToDoubleFunction value, double position) {
        int index = (int) Math.floor(position);
        double t = position - index;
        double a = value.applyAsDouble(index - 1);
        double b = value.applyAsDouble(index);
        double c = value.applyAsDouble(index + 1);
        double d = value.applyAsDouble(index + 2);
        return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
    }

    /** Evaluates an open spline, from 0 at its first point to 1 at its last. */
    static Point evaluateSpline(List<Point> points, double fraction) {
        int last = points.size() - 1;
        return new Point(
                interpolate(i -> points.get(Math.clamp(i, 0, last)).x(), fraction * last),
                interpolate(i -> points.get(Math.clamp(i, 0, last)).y(), fraction * last));
    }

    static Shape createClosedSpline(List<Point> points) {
        int count = points.size();
        Path2D path = new Path2D.Double();
        path.moveTo(points.getFirst().x(), points.getFirst().y());
        for (int i = 0; i < count; i++) {
            Point from = points.get(i);
            Point to = points.get((i + 1) % count);
            Point firstControl =
                    from.plus(to.minus(points.get((i + count - 1) % count)).times(1 / 6.0));
            Point secondControl =
                    to.minus(points.get((i + 2) % count).minus(from).times(1 / 6.0));
            path.curveTo(firstControl.x(), firstControl.y(), secondControl.x(), secondControl.y(), to.x(), to.y());
        }
        path.closePath();
        return path;
    }

    static Shape createPolygon(Point... corners) {
        Path2D path = new Path2D.Double();
        path.moveTo(corners[0].x(), corners[0].y());
        for (Point corner : corners) path.lineTo(corner.x(), corner.y());
        path.closePath();
        return path;
    }

    static Shape createEllipse(Point center, double radiusX, double radiusY) {
        return new Ellipse2D.Double(center.x() - radiusX, center.y() - radiusY, 2 * radiusX, 2 * radiusY);
    }

    /** Returns the vertices of an ellipse with randomly perturbed radii. */
    static List<Point> createJitteredEllipse(
            Point center, double radiusX, double radiusY, int corners, RandomGenerator random) {
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < corners; i++) {
            Point direction = Point.polar(random.nextDouble(0.72, 1.2), 360.0 * i / corners);
            points.add(center.plus(direction.x() * radiusX, direction.y() * radiusY));
        }
        return points;
    }

    /**
     * Returns a shape that follows {@code spine} and narrows from {@code width} to a point, for hair, grass and
     * branches.
     */
    static Shape createTaperedShape(List<Point> spine, double width) {
        List<Point> contour = new ArrayList<>();
        int last = spine.size() - 1;
        for (int i = 0; i < last; i++) {
            Point side = spine.get(i + 1).minus(spine.get(i)).rotated(90);
            side = side.withLength(width / 2 * Math.sqrt(1 - (double) i / last));
            contour.addFirst(spine.get(i).plus(side));
            contour.addLast(spine.get(i).minus(side));
        }
        contour.add(spine.getLast());
        return createClosedSpline(contour);
    }
}

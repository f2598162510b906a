package figment.dev.sample;

import java.awt.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A surface patch between two splines with equally many control points.
 *
 * <p>It is parameterized by u (along) and v (across), each in [0, 1]. These coordinates are independent of the pose, so
 * markings and muscles move with the body.
 */
record RibbonPatch(List<Point> edge, List<Point> oppositeEdge) {
    /** Creates a patch from rows of four numbers: x and y on one edge, then on the other. */
    static RibbonPatch of(double[][] ribs) {
        List<Point> edge = new ArrayList<>();
        List<Point> opposite = new ArrayList<>();
        for (double[] rib : ribs) {
            edge.add(new Point(rib[0], rib[1]));
            opposite.add(new Point(rib[2], rib[3]));
        }
        return new RibbonPatch(edge, opposite);
    }

    RibbonPatch transform(UnaryOperator<Point> mapping) {
        return new RibbonPatch(
                edge.stream().map(mapping).toList(),
                oppositeEdge.stream().map(mapping).toList());
    }

    Point getPoint(double u, double v) {
        return Curves.evaluateSpline(edge, u).lerp(Curves.evaluateSpline(oppositeEdge, u), v);
    }

    Shape createContour() {
        List<Point> points = new ArrayList<>(edge);
        points.addAll(oppositeEdge.reversed());
        return Curves.createClosedSpline(points);
    }

    /** Returns a closed spline through points given in (u, v) coordinates. */
    Shape createSplineShape(List<Point> positions) {
        return Curves.createClosedSpline(positions.stream()
                .map(position -> getPoint(position.x(), position.y()))
                .toList());
    }

    Shape createEllipse(double u, double v, double radiusU, double radiusV) {
        List<Point> positions = new ArrayList<>();
        for (int angle = 0; angle < 360; angle += 30) {
            Point direction = Point.polar(1, angle);
            positions.add(new Point(u + direction.x() * radiusU, v + direction.y() * radiusV));
        }
        return createSplineShape(positions);
    }

    /** Returns the patch from a u coordinate to its end, with a margin. */
    Shape createTailShape(double u) {
        RibbonPatch remainder = new RibbonPatch(new ArrayList<>(), new ArrayList<>());
        for (int step = 0; step <= 12; step++) {
            double fraction = u + (1 - u) * step / 12;
            Point overshoot = step < 12 ? new Point(0, 0) : getPoint(1, 0.5).minus(getPoint(0.95, 0.5));
            remainder.edge.add(getPoint(fraction, -0.25).plus(overshoot));
            remainder.oppositeEdge.add(getPoint(fraction, 1.25).plus(overshoot));
        }
        return remainder.createContour();
    }

    double getMinEndY() {
        return Math.min(edge.getLast().y(), oppositeEdge.getLast().y());
    }
}

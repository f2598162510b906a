package figment.format.annotation;

import figment.image.Size;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Fills polygons by the even-odd rule: a pixel is inside if its center is. Coordinates are validated, so that the time
 * is bounded in proportion to the image size.
 */
final class PolygonRasterizer {
    /** Maximum contour length in image diagonals, in addition to 4 pixels of length per image pixel. */
    private static final int MAX_LENGTH_IN_DIAGONALS = 1000;

    /** Maximum distance in pixels between a curve and the polygon that approximates it. */
    private static final double FLATNESS = 0.005;

    /** Edges are not hashed, because the hash codes of integral doubles collide often. */
    private static final Comparator<Edge> EDGE_ORDER = Comparator.comparingDouble(Edge::fromY)
            .thenComparingDouble(Edge::fromX)
            .thenComparingDouble(Edge::toY)
            .thenComparingDouble(Edge::toX);

    /** An undirected edge, with {@code fromY <= toY}. */
    record Edge(double fromX, double fromY, double toX, double toY) {
        static Edge of(double x1, double y1, double x2, double y2) {
            return y1 < y2 || (y1 == y2 && x1 < x2) ? new Edge(x1, y1, x2, y2) : new Edge(x2, y2, x1, y1);
        }
    }

    private PolygonRasterizer() {}

    /** Fills a polygon whose rings, the exterior and any holes, are lists of x, y pairs. */
    static void fillRings(List<double[]> rings, InstanceRaster raster) {
        int width = raster.size().width();
        LongStream.Builder builder = LongStream.builder();
        for (Edge edge : extractEdges(rings, raster.size())) {
            int endRow = (int) Math.min(raster.size().height(), Math.ceil(edge.toY() - 0.5));
            for (int y = (int) Math.max(0, Math.ceil(edge.fromY() - 0.5)); y < endRow; y++) {
                double x = edge.fromX()
                        + (y + 0.5 - edge.fromY()) * (edge.toX() - edge.fromX()) / (edge.toY() - edge.fromY());
                builder.add((long) y * width + Math.clamp((long) Math.ceil(x - 0.5), 0, width));
            }
        }
        long[] crossings = builder.build().sorted().toArray();
        for (int i = 0; i < crossings.length; i += 2) raster.paintRun((int) crossings[i], (int) crossings[i + 1]);
    }

    /** Fills a rectangle or an ellipse, rotated clockwise about a pivot. */
    static void fillRotated(Shape shape, double degrees, double pivotX, double pivotY, InstanceRaster raster) {
        AffineTransform rotation = AffineTransform.getRotateInstance(Math.toRadians(degrees), pivotX, pivotY);
        DoubleStream.Builder ring = DoubleStream.builder();
        double[] point = new double[6];
        for (PathIterator path = shape.getPathIterator(rotation, FLATNESS); !path.isDone(); path.next()) {
            if (path.currentSegment(point) != PathIterator.SEG_CLOSE)
                ring.add(point[0]).add(point[1]);
        }
        fillRings(List.of(ring.build().toArray()), raster);
    }

    /**
     * Returns the edges that occur an odd number of times. The others cancel, as the zero-width bridges to holes do.
     *
     * @throws IllegalArgumentException if a coordinate is invalid, or the contour is longer than any mask's could be
     */
    static Collection<Edge> extractEdges(List<double[]> rings, Size imageSize) {
        Set<Edge> edges = new TreeSet<>(EDGE_ORDER);
        for (double[] ring : rings) {
            if (ring.length % 2 != 0)
                throw new IllegalArgumentException(
                        "a shape must have an even number of coordinates, but has " + ring.length);
            for (int from = 0; from < ring.length; from += 2) {
                validateCoordinate(ring[from], imageSize);
                validateCoordinate(ring[from + 1], imageSize);
                int to = (from + 2) % ring.length;
                Edge edge = Edge.of(ring[from], ring[from + 1], ring[to], ring[to + 1]);
                if (!edges.add(edge)) edges.remove(edge);
            }
        }
        validateLength(
                edges.stream()
                        .mapToDouble(edge -> Math.abs(edge.toX() - edge.fromX()) + edge.toY() - edge.fromY())
                        .sum(),
                imageSize);
        return edges;
    }

    /** Rejects a ring that is entirely outside the image, which shows that a file without a size is for another one. */
    static void requireOverlap(double[] ring, Size imageSize) {
        Rectangle2D bounds = new Rectangle2D.Double(ring[0], ring[1], 0, 0);
        for (int i = 2; i < ring.length; i += 2) bounds.add(ring[i], ring[i + 1]);
        if (bounds.getMaxX() < 0
                || bounds.getMaxY() < 0
                || bounds.getX() > imageSize.width()
                || bounds.getY() > imageSize.height()) {
            throw new IllegalArgumentException("the shape at (" + ring[0] + ", " + ring[1] + ") is outside the "
                    + imageSize + " image; coordinates must be in pixels of that image");
        }
    }

    static void validateCoordinate(double coordinate, Size imageSize) {
        if (Math.abs(coordinate) <= 10 * imageSize.diagonal() + 100) return;
        throw new IllegalArgumentException("the coordinate " + coordinate
                + (Double.isFinite(coordinate) ? " is far outside the " + imageSize + " image" : " is not finite"));
    }

    static void validateLength(double length, Size imageSize) {
        if (length > MAX_LENGTH_IN_DIAGONALS * imageSize.diagonal() + 4.0 * imageSize.area())
            throw new IllegalArgumentException(
                    "a contour of " + Math.round(length) + " pixels is too long for a " + imageSize + " image");
    }
}

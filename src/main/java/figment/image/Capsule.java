package figment.image;

/**
 * The pixels within {@code radius} of a line segment: the area that a round brush sweeps. Coordinates are in image
 * pixels.
 */
public record Capsule(double fromX, double fromY, double toX, double toY, double radius) implements SpanRegion {
    /** Returns the disc centered on (x, y). */
    public static Capsule disc(double x, double y, double radius) {
        return new Capsule(x, y, x, y, radius);
    }

    @Override
    public BoundingBox bounds() {
        return BoundingBox.fromEdges(
                (int) Math.floor(Math.min(fromX, toX) - radius),
                (int) Math.floor(Math.min(fromY, toY) - radius),
                (int) Math.ceil(Math.max(fromX, toX) + radius),
                (int) Math.ceil(Math.max(fromY, toY) + radius));
    }

    @Override
    public int[] getSpans(int y) {
        double left = -computeExtent(y + 0.5, -1);
        double right = computeExtent(y + 0.5, 1);
        if (left > right) return new int[0];
        return new int[] {(int) Math.ceil(left - 0.5), (int) Math.floor(right - 0.5) + 1};
    }

    /**
     * Returns the maximum of {@code direction * x} at height {@code y}. The shape is convex, so it lies on an end cap
     * or a straight side.
     */
    private double computeExtent(double y, int direction) {
        double extent =
                Math.max(direction * fromX + computeHalfChord(y - fromY), direction * toX + computeHalfChord(y - toY));
        double deltaX = toX - fromX;
        double deltaY = toY - fromY;
        if (deltaY == 0) return extent;
        double normalScale = direction * Math.signum(deltaY) * radius / Math.hypot(deltaX, deltaY);
        double segmentFraction = (y - fromY + deltaX * normalScale) / deltaY;
        return segmentFraction < 0 || segmentFraction > 1
                ? extent
                : Math.max(extent, direction * (fromX + segmentFraction * deltaX + deltaY * normalScale));
    }

    private double computeHalfChord(double offset) {
        return Math.abs(offset) > radius ? Double.NEGATIVE_INFINITY : Math.sqrt(radius * radius - offset * offset);
    }
}

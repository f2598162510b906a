package figment.image;

/** An axis-aligned rectangle of pixels. {@link #right} and {@link #bottom} are exclusive. */
public record BoundingBox(int x, int y, int width, int height) {
    /** Returns the box with the given edges, which is empty if {@code right <= left} or {@code bottom <= top}. */
    public static BoundingBox fromEdges(int left, int top, int right, int bottom) {
        return new BoundingBox(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
    }

    public int right() {
        return x + width;
    }

    public int bottom() {
        return y + height;
    }

    public double centerX() {
        return x + width / 2.0;
    }

    public double centerY() {
        return y + height / 2.0;
    }

    public boolean isEmpty() {
        return width <= 0 || height <= 0;
    }

    public boolean contains(double pointX, double pointY) {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }

    public BoundingBox intersection(BoundingBox other) {
        return fromEdges(
                Math.max(x, other.x),
                Math.max(y, other.y),
                Math.min(right(), other.right()),
                Math.min(bottom(), other.bottom()));
    }

    /** Returns the smallest box that contains both boxes, ignoring an empty one. */
    public BoundingBox union(BoundingBox other) {
        if (isEmpty() || other.isEmpty()) return isEmpty() ? other : this;
        return fromEdges(
                Math.min(x, other.x),
                Math.min(y, other.y),
                Math.max(right(), other.right()),
                Math.max(bottom(), other.bottom()));
    }

    /** Returns this box with {@code margin} pixels added on every side. */
    public BoundingBox expand(int margin) {
        return fromEdges(x - margin, y - margin, right() + margin, bottom() + margin);
    }

    /** Maps this box from an image of size {@code from} to one of size {@code to}. Adjacent boxes stay adjacent. */
    public BoundingBox rescale(Size from, Size to) {
        double scaleX = (double) to.width() / from.width();
        double scaleY = (double) to.height() / from.height();
        return fromEdges(
                (int) Math.round(x * scaleX), (int) Math.round(y * scaleY), (int) Math.round(right() * scaleX), (int)
                        Math.round(bottom() * scaleY));
    }
}

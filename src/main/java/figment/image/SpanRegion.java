package figment.image;

/**
 * A set of pixels, represented as horizontal spans. Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), and
 * belongs to a shape if its center does.
 */
public interface SpanRegion {
    /** Returns a box that contains the region. It may extend beyond the image. */
    BoundingBox bounds();

    /**
     * Returns the spans of row {@code y}, which may be any integer, as ascending pairs of start column and exclusive
     * end column.
     */
    int[] getSpans(int y);

    /** Returns the region that consists of all pixels of {@code box}. */
    static SpanRegion of(BoundingBox box) {
        return new SpanRegion() {
            @Override
            public BoundingBox bounds() {
                return box;
            }

            @Override
            public int[] getSpans(int y) {
                return y < box.y() || y >= box.bottom() ? new int[0] : new int[] {box.x(), box.right()};
            }
        };
    }
}

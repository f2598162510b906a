package figment.image;

/** An image width and height in pixels, each at least 1. */
public record Size(int width, int height) {
    public Size {
        if (width < 1 || height < 1)
            throw new IllegalArgumentException(
                    "width and height must be at least 1, but the size is " + width + "x" + height);
    }

    public int area() {
        return Math.multiplyExact(width, height);
    }

    public double diagonal() {
        return Math.hypot(width, height);
    }

    public BoundingBox bounds() {
        return new BoundingBox(0, 0, width, height);
    }

    /** Returns this size multiplied by {@code factor} and rounded, at least 1 × 1. */
    public Size scale(double factor) {
        return new Size((int) Math.max(1, Math.round(width * factor)), (int) Math.max(1, Math.round(height * factor)));
    }

    /** Returns the size with this aspect ratio and approximately {@code pixelCount} pixels. */
    public Size withArea(double pixelCount) {
        return scale(Math.sqrt(pixelCount / area()));
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}

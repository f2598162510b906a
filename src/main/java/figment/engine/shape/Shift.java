package figment.engine.shape;

/** The offset of a cell's window from the center of a shape, in working pixels. Positive is right and down. */
public record Shift(int x, int y) {
    public static final Shift NONE = new Shift(0, 0);
}

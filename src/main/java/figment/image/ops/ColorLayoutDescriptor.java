package figment.image.ops;

import figment.image.Photo;
import figment.image.Size;

/** A global image descriptor: the mean RGB colors of a 6 × 6 grid. */
public final class ColorLayoutDescriptor {
    private static final Size GRID_SIZE = new Size(6, 6);

    private final float[] colors;

    private ColorLayoutDescriptor(float[] colors) {
        this.colors = colors;
    }

    public static ColorLayoutDescriptor of(Photo image) {
        int[] cells = image.resize(GRID_SIZE).pixels();
        float[] colors = new float[3 * cells.length];
        for (int i = 0; i < colors.length; i++) colors[i] = (cells[i / 3] >> (8 * (i % 3)) & 0xFF) / 255f;
        return new ColorLayoutDescriptor(colors);
    }

    /** Returns the root mean square difference: 0 for equal descriptors, and 1 between a black and a white image. */
    public double computeDistance(ColorLayoutDescriptor other) {
        float sum = 0;
        for (int i = 0; i < colors.length; i++) {
            float difference = colors[i] - other.colors[i];
            sum += difference * difference;
        }
        return Math.sqrt(sum / colors.length);
    }
}

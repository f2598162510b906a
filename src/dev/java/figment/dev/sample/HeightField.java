package figment.dev.sample;

import boofcv.struct.image.GrayF32;

/** Inflates a silhouette into a rounded height field. */
final class HeightField {
    private static final int SWEEP_COUNT = 70;
    private static final float OVER_RELAXATION = 1.9f;

    private HeightField() {}

    /**
     * Returns the height in pixels: the square root of the solution of Poisson's equation on the silhouette, by
     * successive over-relaxation. A strip of any width gets a circular cross-section.
     */
    static GrayF32 inflate(GrayF32 shape) {
        GrayF32 height = shape.createSameShape();
        float[] values = height.data;
        int width = shape.width;
        for (int sweep = 0; sweep < SWEEP_COUNT; sweep++) {
            for (int i = width; i < values.length - width; i++) {
                if (shape.data[i] == 0) continue;
                float relaxed = (values[i - 1] + values[i + 1] + values[i - width] + values[i + width] + 2) / 4;
                // Weights boundary pixels by coverage, to avoid aliasing ridges.
                if (shape.data[i] < 1) values[i] = relaxed * shape.data[i];
                else values[i] += OVER_RELAXATION * (relaxed - values[i]);
            }
        }
        for (int i = 0; i < values.length; i++) values[i] = (float) Math.sqrt(Math.max(0, values[i]));
        return height;
    }
}

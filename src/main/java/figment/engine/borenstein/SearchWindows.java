package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.kernel.Matrix;
import java.util.List;

/** The multi-scale sliding windows around one anchor, extracted as a matrix with one column per window. */
final class SearchWindows {
    /** Windows are compared at half the stored resolution of a fragment. */
    static final int SIDE = Fragment.SIDE / 2;

    static final int SAMPLE_COUNT = SIDE * SIDE;

    private static final float[] SCALES = {1, 0.85f, 1.18f};

    /** The maximum offset from the anchor, as a fraction of the image width or height. */
    private static final float SEARCH_RADIUS_FRACTION = 0.08f;

    private final NormalizedRectangle anchor;
    private final int columns;
    private final int rows;

    SearchWindows(NormalizedRectangle anchor) {
        this.anchor = anchor;
        columns = 2 * Math.round(SEARCH_RADIUS_FRACTION * NormalizedGrayImage.SIZE.width() * SIDE / anchor.width()) + 1;
        rows = 2 * Math.round(SEARCH_RADIUS_FRACTION * NormalizedGrayImage.SIZE.height() * SIDE / anchor.height()) + 1;
    }

    int windowCount() {
        return SCALES.length * rows * columns;
    }

    NormalizedRectangle getLocation(int window) {
        float scale = SCALES[window / (rows * columns)];
        NormalizedRectangle scaled = anchor.scale(scale, scale);
        int offsetX = window % columns - columns / 2;
        int offsetY = window / columns % rows - rows / 2;
        return scaled.translate(offsetX * scaled.width() / SIDE, offsetY * scaled.height() / SIDE);
    }

    /** Returns one column per window, holding its samples of each of {@code planes} in order. */
    Matrix extractSamples(List<GrayF32> planes) {
        Matrix matrix = new Matrix(planes.size() * SAMPLE_COUNT, windowCount());
        int width = SIDE + columns - 1;
        int height = SIDE + rows - 1;
        for (int scaleIndex = 0; scaleIndex < SCALES.length; scaleIndex++) {
            NormalizedRectangle region =
                    anchor.scale(SCALES[scaleIndex] * width / SIDE, SCALES[scaleIndex] * height / SIDE);
            for (int plane = 0; plane < planes.size(); plane++) {
                float[] samples = region.sample(planes.get(plane), width, height).data;
                for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
                    int from = sample / SIDE * width + sample % SIDE;
                    int to = (plane * SAMPLE_COUNT + sample) * matrix.stride() + scaleIndex * rows * columns;
                    for (int row = 0; row < rows; row++) {
                        System.arraycopy(samples, from + row * width, matrix.values(), to + row * columns, columns);
                    }
                }
            }
        }
        return matrix;
    }
}

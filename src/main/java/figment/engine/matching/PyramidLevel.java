package figment.engine.matching;

import boofcv.struct.image.GrayF32;
import figment.engine.features.OpponentColorImage;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import figment.kernel.Matrix;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One level of the fragment pyramid. Images are resized to {@code lattice}, on which a fragment is {@link #SIDE} ×
 * {@link #SIDE} samples. Every target window is a candidate match; source fragments are the windows at a stride of half
 * a fragment. Windows are indexed in row-major order.
 */
public record PyramidLevel(Size lattice) {
    static final int SIDE = 8;
    static final int SAMPLE_COUNT = SIDE * SIDE;

    private static final int COARSEST_AREA = 300;
    private static final int LEVEL_COUNT = 3;

    /** Added to the intensity variance of every window, so that a constant window has zero correlation. */
    private static final float VARIANCE_EPSILON = 1e-4f;

    /** Creates the levels for a source image, coarsest first. The resolution doubles at each level. */
    static List<PyramidLevel> createPyramid(Size source) {
        Size scaledSize = source.withArea(COARSEST_AREA);
        int maxSide = COARSEST_AREA / SIDE;
        Size coarsest =
                new Size(Math.clamp(scaledSize.width(), SIDE, maxSide), Math.clamp(scaledSize.height(), SIDE, maxSide));
        return IntStream.range(0, LEVEL_COUNT)
                .mapToObj(i -> new PyramidLevel(coarsest.scale(1 << i)))
                .toList();
    }

    public int columns() {
        return lattice.width() - SIDE + 1;
    }

    public int rows() {
        return lattice.height() - SIDE + 1;
    }

    public int windowCount() {
        return columns() * rows();
    }

    int getLeft(int window) {
        return window % columns();
    }

    int getTop(int window) {
        return window / columns();
    }

    /** Returns the indices of the windows that are source fragments. */
    public int[] getFragmentWindows() {
        return IntStream.range(0, windowCount())
                .filter(window -> getLeft(window) % (SIDE / 2) == 0 && getTop(window) % (SIDE / 2) == 0)
                .toArray();
    }

    /** Converts the window with top-left lattice coordinates ({@code left}, {@code top}) to image pixels. */
    BoundingBox toImageBox(double left, double top, Size imageSize) {
        double scaleX = (double) imageSize.width() / lattice.width();
        double scaleY = (double) imageSize.height() / lattice.height();
        return new BoundingBox(
                (int) Math.round(left * scaleX),
                (int) Math.round(top * scaleY),
                (int) Math.max(1, Math.round(SIDE * scaleX)),
                (int) Math.max(1, Math.round(SIDE * scaleY)));
    }

    /**
     * Returns one column per window, in grayscale with zero mean and unit norm. The dot product of two columns is their
     * NCC.
     */
    public Matrix extractWindows(Photo image) {
        GrayF32 gray = OpponentColorImage.of(image.resize(lattice)).lightness();
        int windowCount = windowCount(), columns = columns();
        Matrix windows = new Matrix(SAMPLE_COUNT, windowCount);
        float[] values = windows.values(), means = new float[windowCount], scales = new float[windowCount];
        for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
            int start = sample * windows.stride();
            for (int row = 0; row < rows(); row++) {
                System.arraycopy(
                        gray.data,
                        gray.getIndex(sample % SIDE, row + sample / SIDE),
                        values,
                        start + row * columns,
                        columns);
            }
            for (int i = 0; i < windowCount; i++) {
                means[i] += values[start + i] / SAMPLE_COUNT;
                scales[i] += values[start + i] * values[start + i];
            }
        }
        for (int i = 0; i < windowCount; i++)
            scales[i] = 1 / (float) Math.sqrt(scales[i] + SAMPLE_COUNT * (VARIANCE_EPSILON - means[i] * means[i]));
        for (int start = 0; start < SAMPLE_COUNT * windows.stride(); start += windows.stride()) {
            for (int i = 0; i < windowCount; i++) values[start + i] = (values[start + i] - means[i]) * scales[i];
        }
        return windows;
    }
}

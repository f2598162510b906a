package figment.image.ops;

import boofcv.struct.image.GrayF32;
import figment.image.Label;
import figment.image.Size;
import figment.image.Trimap;
import java.util.Arrays;

/**
 * Measures the brush radius of the strokes in a trimap, at the pixel centers of a smaller grid. The cost depends on the
 * size of the grid, and not on that of the trimap.
 */
public final class StrokeRadii {
    /** The radius of a typical brush in a view of the whole image, as a fraction of the image diagonal. */
    private static final float REFERENCE_RADIUS = 0.01f;

    private static final float MAX_RADIUS_GAIN = 1.5f;

    /** In trimap pixels. It lies between the radii of the one-pixel and two-pixel brushes. */
    private static final float MIN_RADIUS = 0.75f;

    /** Up to this radius in grid pixels, the grid is too coarse, and the trimap is sampled along chords instead. */
    private static final int MAX_SAMPLED_RADIUS = 4;

    private static final int SAMPLES_PER_GRID_PIXEL = 4;
    private static final int[][] CHORD_DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    private final Trimap trimap;
    private final Label label;

    /** The side of a grid pixel, in trimap pixels. */
    private final double scale;

    private StrokeRadii(Trimap trimap, Label label, double scale) {
        this.trimap = trimap;
        this.label = label;
        this.scale = scale;
    }

    /**
     * Returns the radii that a stroke's range is proportional to: each of {@link #measureRadii}, times its ratio to the
     * reference radius, up to {@value #MAX_RADIUS_GAIN}. A one-pixel stroke has none, and changes only the pixels under it.
     */
    public static GrayF32 computeEffectiveRadii(Trimap trimap, Label label, Size grid) {
        GrayF32 radii = measureRadii(trimap, label, grid);
        float gainPerPixel = 1 / (REFERENCE_RADIUS * (float) grid.diagonal());
        double minRadius =
                MIN_RADIUS * Math.sqrt((double) grid.area() / trimap.size().area());
        for (int i = 0; i < radii.data.length; i++)
            radii.data[i] *= radii.data[i] < minRadius ? 0 : Math.min(MAX_RADIUS_GAIN, gainPerPixel * radii.data[i]);
        return radii;
    }

    /** Returns the radius in grid pixels at each grid pixel whose center has {@code label}, and 0 elsewhere. */
    static GrayF32 measureRadii(Trimap trimap, Label label, Size grid) {
        Size size = trimap.size();
        int[] columns = computeCenters(grid.width(), size.width());
        int[] rows = computeCenters(grid.height(), size.height());
        int width = grid.width();
        GrayF32 radii = new GrayF32(width, grid.height());
        boolean hasStroke = false;
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < width; x++) {
                if (trimap.get(columns[x], rows[y]) != label.value()) continue;
                radii.data[y * width + x] = width + rows.length;
                hasStroke = true;
            }
        }
        if (!hasStroke) return radii;
        DistanceTransform.propagateInPlace(radii);
        StrokeRadii sampler = new StrokeRadii(trimap, label, Math.sqrt((double) size.area() / grid.area()));
        for (int i = 0; i < radii.data.length; i++) {
            if (radii.data[i] > 0 && radii.data[i] <= MAX_SAMPLED_RADIUS)
                radii.data[i] = sampler.measureRadius(columns[i % width], rows[i / width]);
        }
        return radii;
    }

    private static int[] computeCenters(int gridLength, int length) {
        int[] centers = new int[gridLength];
        Arrays.setAll(centers, i -> (int) ((i + 0.5) * length / gridLength));
        return centers;
    }

    /** Returns half the shortest chord of the stroke near trimap pixel (seedX, seedY), in grid pixels. */
    private float measureRadius(int seedX, int seedY) {
        int stride = (int) Math.max(1, scale / SAMPLES_PER_GRID_PIXEL);
        double minChord = 2 * MAX_SAMPLED_RADIUS * scale;
        // A chord near the rim of a small disc is shorter than the diameter, so the seed is centered first.
        int x = seedX + stride * computeStepsToChordCenter(seedX, seedY, stride, 0);
        int y = seedY + stride * computeStepsToChordCenter(x, seedY, 0, stride);
        for (int[] direction : CHORD_DIRECTIONS) {
            int dx = stride * direction[0];
            int dy = stride * direction[1];
            double stepLength = Math.sqrt(dx * dx + dy * dy);
            int maxCount = (int) (minChord / stepLength);
            int count = 1 + countLabeledSamples(x, y, dx, dy, maxCount) + countLabeledSamples(x, y, -dx, -dy, maxCount);
            minChord = Math.min(minChord, count * stepLength);
        }
        return (float) (minChord / 2 / scale);
    }

    private int computeStepsToChordCenter(int x, int y, int dx, int dy) {
        int maxCount = 2 * SAMPLES_PER_GRID_PIXEL;
        return (countLabeledSamples(x, y, dx, dy, maxCount) - countLabeledSamples(x, y, -dx, -dy, maxCount)) / 2;
    }

    private int countLabeledSamples(int x, int y, int dx, int dy, int maxCount) {
        Size size = trimap.size();
        for (int count = 0; count < maxCount; count++) {
            int column = x + (count + 1) * dx;
            int row = y + (count + 1) * dy;
            boolean isInside = column >= 0 && column < size.width() && row >= 0 && row < size.height();
            if (!isInside || trimap.get(column, row) != label.value()) return count;
        }
        return maxCount;
    }
}

package figment.image.ops;

import figment.image.BoundingBox;
import figment.image.Label;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Edge-aware 4-connected flood fill from a seed pixel. It stops at image edges, at colors far from the seed color, and
 * at scribbles of the opposite label.
 *
 * <p>A large image is filled at a coarser pyramid level, where sensor noise is not mistaken for edges.
 */
public final class FloodFill implements SpanRegion {
    private static final int MAX_PIXEL_COUNT = 2_000_000;

    /** Maximum RGB distance from the seed color, as a multiple of the edge tolerance; it allows for shading. */
    private static final double SEED_TOLERANCE_FACTOR = 2;

    private final Size size;
    private final Photo pyramidLevel;
    private final int downsamplingFactor;
    private final BitSet[] filledRows;

    /**
     * Fills from pixel (x, y) of {@code image}.
     *
     * @param tolerance the RGB distance between a pixel's opposite neighbors above which the pixel is an edge
     */
    public FloodFill(Photo image, int x, int y, double tolerance, Trimap scribbles, Label label, Job job) {
        Photo reduced = image;
        int levelIndex = 0;
        for (; reduced.size().area() > MAX_PIXEL_COUNT; levelIndex++) reduced = reduced.getHalfResolution();
        size = image.size();
        pyramidLevel = reduced;
        downsamplingFactor = 1 << levelIndex;
        filledRows =
                Stream.generate(BitSet::new).limit(pyramidLevel.size().height()).toArray(BitSet[]::new);
        Size levelSize = pyramidLevel.size();
        float[] barriers = (label == Label.OBJECT
                        ? scribbles.computeBackgroundCoverage(levelSize)
                        : scribbles.computeForegroundCoverage(levelSize))
                .data;
        fillFrom(x / downsamplingFactor, y / downsamplingFactor, tolerance, barriers, job);
    }

    private void fillFrom(int startX, int startY, double tolerance, float[] barriers, Job job) {
        int width = pyramidLevel.size().width();
        int seedColor = pyramidLevel.getRgb(startX, startY);
        int[] queue = new int[pyramidLevel.size().area()];
        int queueLength = 0;
        queue[queueLength++] = startY * width + startX;
        filledRows[startY].set(startX);
        int[] steps = {1, 0, -1, 0, 1};
        for (int head = 0; head < queueLength; head++) {
            if (head % 0x10000 == 0) job.reportProgress("Filling", (double) head / queue.length);
            for (int direction = 0; direction < 4; direction++) {
                int x = queue[head] % width + steps[direction];
                int y = queue[head] / width + steps[direction + 1];
                if (!pyramidLevel.size().bounds().contains(x, y) || filledRows[y].get(x) || barriers[y * width + x] > 0)
                    continue;
                if (computeRgbDistance(seedColor, pyramidLevel.getRgb(x, y)) > SEED_TOLERANCE_FACTOR * tolerance
                        || computeContrast(x, y) > tolerance) continue;
                filledRows[y].set(x);
                queue[queueLength++] = y * width + x;
            }
        }
    }

    private double computeContrast(int x, int y) {
        int right = Math.min(x + 1, pyramidLevel.size().width() - 1);
        int below = Math.min(y + 1, pyramidLevel.size().height() - 1);
        return Math.max(
                computeRgbDistance(pyramidLevel.getRgb(Math.max(0, x - 1), y), pyramidLevel.getRgb(right, y)),
                computeRgbDistance(pyramidLevel.getRgb(x, Math.max(0, y - 1)), pyramidLevel.getRgb(x, below)));
    }

    private static double computeRgbDistance(int a, int b) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = ((a >> shift) & 0xFF) - ((b >> shift) & 0xFF);
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }

    @Override
    public BoundingBox bounds() {
        return size.bounds();
    }

    @Override
    public int[] getSpans(int y) {
        if (y < 0 || y >= size.height()) return new int[0];
        return Arrays.stream(SpanEncoder.encode(filledRows[y / downsamplingFactor]))
                .map(x -> x * downsamplingFactor)
                .toArray();
    }
}

package figment.engine.matching;

import figment.image.BoundingBox;
import figment.image.Photo;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Class-based part similarity: two fragments match if they are detected in the same training objects, each under its
 * own viewing condition. They therefore need not be similar in appearance.
 *
 * <p>The appendices do not give the formula for the consistency C, so this is a reconstruction. A fragment's signature
 * is its maximum NCC in each object, near its own position. C is Kendall's rank correlation of two signatures, mapped
 * to [0, 1].
 *
 * @param sourceViews objects of the class under the source image's viewing condition
 * @param targetViews the same objects, in the same order, under the target's viewing condition; without paired views,
 *     pass the same list twice
 */
public record ClassConsistency(List<Photo> sourceViews, List<Photo> targetViews) implements PartSimilarity {
    /** Fewer objects give too few distinct rankings to discriminate parts. */
    public static final int MIN_OBJECTS = 8;

    /** Running time grows with the object count, and more objects barely improve accuracy. */
    public static final int MAX_OBJECTS = 150;

    private static final int WORKING_AREA = 160 * 120;

    /** The γ of eq. 19. */
    private static final int CONSISTENCY_EXPONENT = 25;

    /** The maximum offset of a match from the fragment's position, as a fraction of the image width or height. */
    private static final double SEARCH_RADIUS_FRACTION = 1.0 / 24;

    /**
     * The radius for unpaired views. It is larger because the objects then carry no information on part displacement.
     */
    private static final double UNPAIRED_SEARCH_RADIUS_FRACTION = 1.0 / 8;

    /** Windows are grouped into square tiles of this side, and each tile is searched with one matrix product. */
    private static final int TILE_SIDE = 12;

    public ClassConsistency {
        if (sourceViews.size() != targetViews.size() || sourceViews.size() < MIN_OBJECTS) {
            throw new IllegalArgumentException("sourceViews and targetViews must have the same size, at least "
                    + MIN_OBJECTS + ", but have " + sourceViews.size() + " and " + targetViews.size());
        }
    }

    /** Resizes an object's image to the area that matching needs. */
    public static Photo toWorkingSize(Photo image) {
        return image.resize(image.size().withArea(WORKING_AREA));
    }

    @Override
    public List<float[]> computeEvidence(PyramidLevel level, Photo source, Photo target, Job job) {
        List<long[]> fragments =
                encodeSignatures(level, level.getFragmentWindows(), source, sourceViews, job.withProgressRange(0, 0.2));
        List<long[]> windows = encodeSignatures(
                level,
                IntStream.range(0, level.windowCount()).toArray(),
                target,
                targetViews,
                job.withProgressRange(0.2, 1));
        int pairCount = sourceViews.size() * (sourceViews.size() - 1) / 2;
        float[] evidenceByDistance = new float[pairCount + 1];
        for (int i = 0; i <= pairCount; i++)
            evidenceByDistance[i] = (float) StrictMath.pow(1 - i / (pairCount + 1.0), CONSISTENCY_EXPONENT) + 1e-20f;
        return normalizeByWindow(job.map(fragments.size(), fragment -> {
            float[] evidence = new float[windows.size()];
            for (int i = 0; i < evidence.length; i++)
                evidence[i] = evidenceByDistance[countDiscordantPairs(fragments.get(fragment), windows.get(i))];
            return evidence;
        }));
    }

    /**
     * Divides each window's evidence, in place, by the square root of its sum over fragments. This penalizes windows
     * that are consistent with many fragments.
     */
    private static List<float[]> normalizeByWindow(List<float[]> evidence) {
        float[] totals = new float[evidence.getFirst().length];
        for (float[] row : evidence) for (int i = 0; i < row.length; i++) totals[i] += row[i];
        for (float[] row : evidence) for (int i = 0; i < row.length; i++) row[i] /= (float) Math.sqrt(totals[i]);
        return evidence;
    }

    /** Computes the signature of each window in {@code windowIndices}, encoded by {@link #encodePairwiseOrder}. */
    private List<long[]> encodeSignatures(
            PyramidLevel level, int[] windowIndices, Photo image, List<Photo> objects, Job job) {
        Matrix windows = level.extractWindows(image);
        double radiusFraction =
                sourceViews.equals(targetViews) ? UNPAIRED_SEARCH_RADIUS_FRACTION : SEARCH_RADIUS_FRACTION;
        List<Tile> tiles = Arrays.stream(windowIndices)
                .boxed()
                .collect(Collectors.groupingBy(window ->
                        level.getTop(window) / TILE_SIDE * level.columns() + level.getLeft(window) / TILE_SIDE))
                .values()
                .stream()
                .map(members -> Tile.of(level, radiusFraction, members, windows))
                .toList();
        job.reportProgress("Matching parts against the training objects", 0);
        List<float[]> scoresByObject = job.map(objects.size(), object -> {
            Matrix objectWindows = level.extractWindows(objects.get(object));
            float[] bestScores = new float[level.windowCount()];
            tiles.forEach(tile -> tile.search(objectWindows, bestScores));
            // Subtract the per-object mean: a cluttered image scores high for every window.
            float mean = (float) Arrays.stream(windowIndices)
                    .mapToDouble(window -> bestScores[window])
                    .average()
                    .orElseThrow();
            for (int window : windowIndices) bestScores[window] -= mean;
            return bestScores;
        });
        return job.map(windowIndices.length, i -> {
            float[] signature = new float[objects.size()];
            for (int object = 0; object < signature.length; object++)
                signature[object] = scoresByObject.get(object)[windowIndices[i]];
            return encodePairwiseOrder(signature);
        });
    }

    /** Returns one bit per pair i &lt; j, set if {@code values[i] > values[j]}. */
    static long[] encodePairwiseOrder(float[] values) {
        long[] bits = new long[Math.ceilDiv(values.length * (values.length - 1) / 2, Long.SIZE)];
        for (int i = 0, bit = 0; i < values.length; i++) {
            for (int j = i + 1; j < values.length; j++, bit++)
                bits[bit >> 6] |= (values[i] > values[j] ? 1L : 0L) << bit;
        }
        return bits;
    }

    /** Returns the number of pairs that two encoded orders rank differently, which determines Kendall's correlation. */
    static int countDiscordantPairs(long[] first, long[] second) {
        int count = 0;
        for (int i = 0; i < first.length; i++) count += Long.bitCount(first[i] ^ second[i]);
        return count;
    }

    /** A group of neighboring windows, with one template row each, and the union of their search regions. */
    private record Tile(
            PyramidLevel level, double radiusFraction, List<Integer> members, Matrix templates, BoundingBox region) {
        static Tile of(PyramidLevel level, double radiusFraction, List<Integer> members, Matrix windows) {
            Matrix templates = new Matrix(members.size(), PyramidLevel.SAMPLE_COUNT);
            for (int row = 0; row < members.size(); row++) templates.setRow(row, windows.getColumn(members.get(row)));
            return new Tile(
                    level,
                    radiusFraction,
                    members,
                    templates,
                    members.stream()
                            .map(window -> getSearchRegion(level, radiusFraction, window))
                            .reduce(BoundingBox::union)
                            .orElseThrow());
        }

        private static BoundingBox getSearchRegion(PyramidLevel level, double radiusFraction, int window) {
            int radiusX = (int) Math.round(radiusFraction * level.lattice().width());
            int radiusY = (int) Math.round(radiusFraction * level.lattice().height());
            return new BoundingBox(
                            level.getLeft(window) - radiusX,
                            level.getTop(window) - radiusY,
                            2 * radiusX + 1,
                            2 * radiusY + 1)
                    .intersection(new BoundingBox(0, 0, level.columns(), level.rows()));
        }

        /** Writes each member's maximum NCC with {@code windows}, within its search region, to {@code bestScores}. */
        void search(Matrix windows, float[] bestScores) {
            Matrix regionWindows = new Matrix(PyramidLevel.SAMPLE_COUNT, region.width() * region.height());
            for (int sample = 0; sample < PyramidLevel.SAMPLE_COUNT; sample++) {
                for (int y = 0; y < region.height(); y++) {
                    int from = sample * windows.stride() + (region.y() + y) * level.columns() + region.x();
                    System.arraycopy(
                            windows.values(),
                            from,
                            regionWindows.values(),
                            sample * regionWindows.stride() + y * region.width(),
                            region.width());
                }
            }
            Matrix scores = templates.multiply(regionWindows);
            float[] values = scores.values();
            for (int row = 0; row < members.size(); row++) {
                BoundingBox searchRegion = getSearchRegion(level, radiusFraction, members.get(row));
                float maxScore = -1;
                for (int y = searchRegion.y(); y < searchRegion.bottom(); y++) {
                    int start =
                            row * scores.stride() + (y - region.y()) * region.width() + searchRegion.x() - region.x();
                    for (int i = start; i < start + searchRegion.width(); i++)
                        if (values[i] > maxScore) maxScore = values[i];
                }
                bestScores[members.get(row)] = maxScore;
            }
        }
    }
}

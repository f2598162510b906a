package figment.format.dataset;

import figment.image.Size;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The spatial statistics of each distinct value of a label image. They distinguish instance ids, which have one
 * connected component each, from classes, and both from the intermediate levels of anti-aliased edges.
 */
final class RegionStatistics {
    /** Levels within this fraction of the darkest or brightest one are ringing or noise. */
    private static final double NOISE_FRACTION = 1 / 16.0;

    private final Size size;
    private final long[] values;
    private final int[] valueIndices;
    private final int[] areas;
    private final int[] componentCounts;

    /**
     * Evidence that an image holds coverage. An intermediate level is neither the darkest nor the brightest value, and
     * fills no 3x3 block.
     *
     * @param levelCount the number of intermediate levels
     * @param pixelCount the number of pixels that have one
     * @param gradientPixelCount the number of those that have a darker and a brighter neighbor, or are noise
     * @param flatAreas the area of each value that fills a 3x3 block
     */
    record CoverageEvidence(int levelCount, long pixelCount, long gradientPixelCount, Map<Long, Long> flatAreas) {
        static final CoverageEvidence NONE = new CoverageEvidence(0, 0, 0, Map.of());
    }

    /** @param values the distinct labels of {@code image}, in ascending order */
    RegionStatistics(LabelImage image, long[] values) {
        this.values = values;
        size = image.size();
        valueIndices = image.toLabelIndices(values);
        areas = new int[values.length];
        componentCounts = new int[values.length];
        countComponents();
    }

    /** Returns whether the values recur in many separate components, as those of a photograph do. */
    static boolean hasContinuousTone(LabelImage image) {
        long[] values = image.findDistinctLabels();
        return Arrays.stream(new RegionStatistics(image, values).componentCounts)
                                .sum()
                        > 8L * values.length
                && image.labels().length > image.computeArea(label -> label != 0) / 8;
    }

    /** Returns the number of positive values whose pixels form one 8-connected component. */
    int countConnectedValues() {
        return (int) IntStream.range(0, values.length)
                .filter(index -> values[index] > 0 && componentCounts[index] == 1)
                .count();
    }

    /** Measures the intermediate levels. Levels that mostly have one component each are instance ids, and count as none. */
    CoverageEvidence measureCoverage() {
        double[] levels =
                Arrays.stream(values).mapToDouble(LabelValue::sumChannels).toArray();
        double minLevel = Arrays.stream(levels).min().orElseThrow();
        double maxLevel = Arrays.stream(levels).max().orElseThrow();
        double noise = NOISE_FRACTION * (maxLevel - minLevel);
        BitSet flatValues = new BitSet();
        int[] gradientCounts = new int[values.length];
        scanNeighborhoods(levels, flatValues, gradientCounts);
        Map<Long, Long> flatAreas = new HashMap<>();
        flatValues.stream().forEach(index -> flatAreas.put(values[index], (long) areas[index]));

        int levelCount = 0;
        long pixelCount = 0;
        long gradientPixelCount = 0;
        long componentCount = 0;
        boolean hasBrightLevel = false;
        for (int index = 0; index < values.length; index++) {
            double level = levels[index];
            if (flatValues.get(index) || level == minLevel || level == maxLevel) continue;
            levelCount++;
            pixelCount += areas[index];
            componentCount += componentCounts[index];
            gradientPixelCount +=
                    level < minLevel + noise || level > maxLevel - noise ? areas[index] : gradientCounts[index];
            hasBrightLevel |= 4 * level > maxLevel;
        }
        return hasBrightLevel && 4 * componentCount >= 5L * levelCount
                ? new CoverageEvidence(levelCount, pixelCount, gradientPixelCount, flatAreas)
                : new CoverageEvidence(0, 0, 0, flatAreas);
    }

    private void scanNeighborhoods(double[] levels, BitSet flatValues, int[] gradientCounts) {
        int width = size.width();
        for (int y = 0; y < size.height(); y++) {
            for (int x = 0; x < width; x++) {
                int center = valueIndices[y * width + x];
                if (flatValues.get(center)) continue;
                int equalCount = 0;
                boolean hasDarker = false;
                boolean hasBrighter = false;
                for (int row = Math.max(y - 1, 0); row <= Math.min(y + 1, size.height() - 1); row++) {
                    for (int column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++) {
                        int neighbor = valueIndices[row * width + column];
                        if (neighbor == center) equalCount++;
                        hasDarker |= levels[neighbor] < levels[center];
                        hasBrighter |= levels[neighbor] > levels[center];
                    }
                }
                if (equalCount == 9) flatValues.set(center);
                if (hasDarker && hasBrighter) gradientCounts[center]++;
            }
        }
    }

    /** Counts each value's area and 8-connected components, by union-find over the runs of adjacent rows. */
    private void countComponents() {
        int width = size.width();
        int[] runStarts = IntStream.rangeClosed(0, valueIndices.length)
                .filter(index -> index % width == 0 || valueIndices[index] != valueIndices[index - 1])
                .toArray();
        int[] parents = IntStream.range(0, runStarts.length - 1).toArray();
        for (int run = 0, firstAbove = 0; run < parents.length; run++) {
            int start = runStarts[run];
            int end = runStarts[run + 1];
            int value = valueIndices[start];
            areas[value] += end - start;
            componentCounts[value]++;
            int rowStart = start - start % width;
            if (rowStart == 0) continue;
            while (runStarts[firstAbove + 1] <= Math.max(start - 1, rowStart) - width) firstAbove++;
            for (int above = firstAbove; runStarts[above] < Math.min(end + 1 - width, rowStart); above++) {
                if (valueIndices[runStarts[above]] != value || findRoot(parents, above) == findRoot(parents, run))
                    continue;
                parents[findRoot(parents, run)] = findRoot(parents, above);
                componentCounts[value]--;
            }
        }
    }

    private static int findRoot(int[] parents, int run) {
        int root = run;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}

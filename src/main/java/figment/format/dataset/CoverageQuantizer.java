package figment.format.dataset;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Converts the values of anti-aliased, lossy or probabilistic masks on black to labels. A pixel gets the flat color
 * nearest in hue if it has at least half of that color's intensity. With one hue, the label is white.
 */
final class CoverageQuantizer {
    /** Values below a quarter of the full scale are background noise, not class colors. */
    private static final int MIN_CLASS_INTENSITY_DIVISOR = 4;

    private static final double MIN_SAME_HUE_COSINE = 0.95;

    /** Flat colors with a smaller fraction of the largest one's area are compression artifacts. */
    private static final double MIN_AREA_FRACTION = 0.02;

    private final List<Long> classColors = new ArrayList<>();
    private final List<Long> conflictingLevels = new ArrayList<>();
    private final long peakIntensity;

    /**
     * @param flatAreas the area of each value that fills a flat region
     * @param maxIntensity the maximum intensity in the set
     */
    CoverageQuantizer(Map<Long, Long> flatAreas, long maxIntensity) {
        long minIntensity = Math.max(maxIntensity, LabelValue.WHITE) / MIN_CLASS_INTENSITY_DIVISOR;
        peakIntensity = Math.max(maxIntensity, minIntensity);
        List<Map.Entry<Long, Long>> candidates = flatAreas.entrySet().stream()
                .filter(entry -> LabelValue.getIntensity(entry.getKey()) >= minIntensity)
                .sorted(Collections.reverseOrder(
                        Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey())))
                .toList();
        for (Map.Entry<Long, Long> candidate : candidates) {
            if (candidate.getValue() < MIN_AREA_FRACTION * candidates.getFirst().getValue()) break;
            long color = candidate.getKey();
            long nearest = findNearestHue(color);
            if (computeCosine(color, nearest) < MIN_SAME_HUE_COSINE) classColors.add(color);
            else if (conflictingLevels.isEmpty()
                    && Math.abs(LabelValue.getIntensity(color) - LabelValue.getIntensity(nearest)) > minIntensity / 2)
                conflictingLevels.addAll(List.of(nearest, color));
        }
    }

    /** Returns two flat values of one hue, which may be classes that {@link #quantize} cannot separate, or none. */
    List<Long> getConflictingLevels() {
        return List.copyOf(conflictingLevels);
    }

    long quantize(long value) {
        long doubledIntensity = 2 * LabelValue.getIntensity(value);
        if (classColors.size() <= 1)
            return doubledIntensity >= peakIntensity ? LabelValue.WHITE : LabelValue.BACKGROUND;
        long color = findNearestHue(value);
        return doubledIntensity >= LabelValue.getIntensity(color) ? color : LabelValue.BACKGROUND;
    }

    /** Returns whether the masks have several class colors. */
    boolean hasSeveralClasses() {
        return classColors.size() > 1;
    }

    private long findNearestHue(long value) {
        long nearest = LabelValue.BACKGROUND;
        double maxCosine = 0;
        for (long color : classColors) {
            double cosine = computeCosine(value, color);
            if (cosine <= maxCosine) continue;
            maxCosine = cosine;
            nearest = color;
        }
        return nearest;
    }

    /** Returns the cosine of the angle between two RGB vectors, or 0 if one is black. */
    private static double computeCosine(long first, long second) {
        double product = computeDotProduct(first, second);
        return product == 0
                ? 0
                : product / Math.sqrt(computeDotProduct(first, first) * computeDotProduct(second, second));
    }

    private static double computeDotProduct(long first, long second) {
        double sum = 0;
        for (int channel = 0; channel < 3; channel++)
            sum += (double) LabelValue.getChannel(first, channel) * LabelValue.getChannel(second, channel);
        return sum;
    }
}

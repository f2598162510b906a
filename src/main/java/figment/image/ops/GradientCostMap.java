package figment.image.ops;

import boofcv.struct.image.GrayF32;
import java.util.function.IntPredicate;

/**
 * The magnitudes of the differences between adjacent pixels, from which geodesic distances and edge-preserving filters
 * are derived.
 *
 * @param horizontal the difference from the left neighbor; 0 in the first column
 * @param vertical the difference from the upper neighbor; 0 in the first row
 */
public record GradientCostMap(GrayF32 horizontal, GrayF32 vertical) {
    /** Geodesic distances are fixed-point, because an integer minimum is much faster than a float minimum. */
    private static final float FIXED_POINT_SCALE = 4096;

    private static final int INFINITE_DISTANCE = 1 << 28;

    /** Computes the Euclidean norm of the differences over {@code channels}. */
    public static GradientCostMap of(GrayF32... channels) {
        GrayF32 horizontal = channels[0].createSameShape();
        GrayF32 vertical = channels[0].createSameShape();
        float[] scratch = new float[horizontal.data.length];
        for (GrayF32 channel : channels) {
            addSquaredDifferences(channel.data, 1, scratch, horizontal.data);
            addSquaredDifferences(channel.data, channel.width, scratch, vertical.data);
        }
        for (int start = 0; start < horizontal.data.length; start += horizontal.width) horizontal.data[start] = 0;
        return new GradientCostMap(FloatImageOps.sqrtInPlace(horizontal), FloatImageOps.sqrtInPlace(vertical));
    }

    private static void addSquaredDifferences(float[] values, int offset, float[] shifted, float[] sums) {
        System.arraycopy(values, 0, shifted, 0, offset);
        System.arraycopy(values, 0, shifted, offset, values.length - offset);
        for (int i = 0; i < sums.length; i++) sums[i] += (values[i] - shifted[i]) * (values[i] - shifted[i]);
    }

    /** Returns {@code this + weight * other}. */
    public GradientCostMap addWeighted(GradientCostMap other, float weight) {
        return new GradientCostMap(
                FloatImageOps.weightedSum(horizontal, 1, other.horizontal, weight),
                FloatImageOps.weightedSum(vertical, 1, other.vertical, weight));
    }

    /** Returns a geodesic metric with the step cost {@code baseCost + max(0, difference - noiseFloor)}. */
    public GeodesicDistance toGeodesicDistance(float noiseFloor, float baseCost) {
        return new GeodesicDistance(
                horizontal.width,
                computeStepCosts(horizontal.data, noiseFloor, baseCost),
                computeStepCosts(vertical.data, noiseFloor, baseCost));
    }

    private static int[] computeStepCosts(float[] differences, float noiseFloor, float baseCost) {
        int[] costs = new int[differences.length];
        int minCost = Math.round(baseCost * FIXED_POINT_SCALE);
        for (int i = 0; i < costs.length; i++)
            costs[i] = minCost + Math.max(0, (int) ((differences[i] - noiseFloor) * FIXED_POINT_SCALE));
        return costs;
    }

    /**
     * Returns an edge-preserving filter: one iteration of the recursive domain transform of Gastal and Oliveira (2011).
     *
     * @param radius the smoothing radius in uniform regions, in pixels
     * @param contrast the difference at which the feedback weight is halved
     */
    public DomainTransformFilter toDomainTransformFilter(float radius, float contrast) {
        return new DomainTransformFilter(
                horizontal.width,
                computeFeedbackWeights(horizontal.data, radius, contrast),
                computeFeedbackWeights(vertical.data, radius, contrast));
    }

    private static float[] computeFeedbackWeights(float[] differences, float radius, float contrast) {
        float[] weights = new float[differences.length];
        float maxWeight = 1 - 1 / radius;
        float scale = 1 / (contrast * contrast);
        for (int i = 0; i < weights.length; i++) weights[i] = maxWeight / (1 + differences[i] * differences[i] * scale);
        return weights;
    }

    /** A geodesic distance transform, defined by fixed-point step costs between 4-connected pixels. */
    public record GeodesicDistance(int width, int[] horizontal, int[] vertical) {
        /**
         * Returns the geodesic distance to the nearest seed. It uses two forward-backward raster scans, so it
         * overestimates paths with many turns.
         */
        public GrayF32 computeFrom(IntPredicate isSeed) {
            return computeFrom(isSeed, new GrayF32(width, horizontal.length / width));
        }

        /**
         * Returns the geodesic distance to the nearest seed, where each seed starts at its value in {@code seedCosts}.
         */
        public GrayF32 computeFrom(IntPredicate isSeed, GrayF32 seedCosts) {
            int[] distances = new int[horizontal.length];
            for (int i = 0; i < distances.length; i++)
                distances[i] = isSeed.test(i) ? (int) (seedCosts.data[i] * FIXED_POINT_SCALE) : INFINITE_DISTANCE;
            for (int iteration = 0; iteration < 2; iteration++) {
                for (int start = 0; start < distances.length; start += width) sweepForward(distances, start);
                for (int start = distances.length - width; start >= 0; start -= width) sweepBackward(distances, start);
            }
            GrayF32 result = new GrayF32(width, distances.length / width);
            for (int i = 0; i < distances.length; i++) result.data[i] = distances[i] * (1 / FIXED_POINT_SCALE);
            return result;
        }

        private void sweepForward(int[] distances, int start) {
            int above = start > 0 ? -width : 0;
            int previous = INFINITE_DISTANCE;
            for (int i = start; i < start + width; i++) {
                previous =
                        Math.min(previous + horizontal[i], Math.min(distances[i], distances[i + above] + vertical[i]));
                distances[i] = previous;
            }
        }

        private void sweepBackward(int[] distances, int start) {
            int below = start + width < distances.length ? width : 0;
            int incoming = INFINITE_DISTANCE;
            for (int i = start + width - 1; i >= start; i--) {
                int best = Math.min(incoming, Math.min(distances[i], distances[i + below] + vertical[i + below]));
                distances[i] = best;
                incoming = best + horizontal[i];
            }
        }
    }

    /** A recursive edge-preserving filter, defined by feedback weights between adjacent pixels. */
    public record DomainTransformFilter(int width, float[] horizontal, float[] vertical) {
        public GrayF32 smooth(GrayF32 map) {
            GrayF32 result = map.clone();
            float[] values = result.data;
            // Interleaving eight rows hides the latency of the recurrence within a row.
            for (int top = 0; top < values.length; top += 8 * width) {
                int end = Math.min(values.length, top + 8 * width);
                for (int x = 1; x < width; x++) {
                    for (int i = top + x; i < end; i += width) values[i] += horizontal[i] * (values[i - 1] - values[i]);
                }
                for (int x = width - 1; x > 0; x--) {
                    for (int i = top + x; i < end; i += width)
                        values[i - 1] += horizontal[i] * (values[i] - values[i - 1]);
                }
            }
            for (int i = width; i < values.length; i++) values[i] += vertical[i] * (values[i - width] - values[i]);
            for (int i = values.length - 1; i >= width; i--)
                values[i - width] += vertical[i] * (values[i] - values[i - width]);
            return result;
        }
    }
}

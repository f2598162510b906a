package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.image.Photo;
import figment.image.ops.DistanceTransform;
import figment.job.Job;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Global sampling matting (He, Rhemann, Rother, Tang and Sun 2011). For each unknown pixel, propagation and random
 * search find the pair of foreground and background samples that minimizes spatial distance and compositing error.
 *
 * <p>Unlike in the paper, the binary mask is a weak prior on alpha, which resolves pairs with similar colors.
 */
final class GlobalSamplingMatting {
    private static final int ITERATION_COUNT = 6;

    /** The RGB distance, in 8-bit levels, at which a pair's estimate and the mask prior have equal weight. */
    private static final float PRIOR_COLOR_DISTANCE = 20;

    /** The cost per unit difference between alpha and the mask. */
    private static final float MASK_DISAGREEMENT_COST = 4;

    /** The compositing error, in 8-bit levels, at which the confidence is 0.5. */
    private static final float HALF_CONFIDENCE_ERROR = 5;

    private final int[] colors;
    private final int width;
    private final GrayF32 alpha;
    private final boolean[] unknown;
    private final BoundarySamples foreground;
    private final BoundarySamples background;

    /** {@code alpha} initially holds the mask. {@link #solve} overwrites its unknown pixels. */
    GlobalSamplingMatting(Photo image, GrayF32 alpha, boolean[] unknown) {
        colors = image.pixels();
        width = alpha.width;
        this.alpha = alpha;
        this.unknown = unknown;
        foreground = collectSamples(true);
        background = collectSamples(false);
    }

    private BoundarySamples collectSamples(boolean isForeground) {
        IntPredicate isKnown = i -> !unknown[i] && alpha.data[i] >= 0.5f == isForeground;
        int[] pixels = IntStream.range(0, unknown.length)
                .filter(i -> isKnown.test(i)
                        && (isUnknown(i - 1) || isUnknown(i + 1) || isUnknown(i - width) || isUnknown(i + width)))
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> (colors[i] >> 16 & 0xFF) + (colors[i] >> 8 & 0xFF) + (colors[i] & 0xFF)))
                .mapToInt(i -> i)
                .toArray();
        return new BoundarySamples(
                pixels, DistanceTransform.compute(width, alpha.height, isKnown).data, new int[unknown.length]);
    }

    private boolean isUnknown(int pixel) {
        return pixel >= 0 && pixel < unknown.length && unknown[pixel];
    }

    /**
     * Estimates alpha at {@code unknownPixels}, which are ascending indices, and returns a confidence map in [0, 1].
     */
    GrayF32 solve(int[] unknownPixels, Job job) {
        GrayF32 confidence = alpha.createSameShape();
        Arrays.fill(confidence.data, 1);
        if (foreground.pixels.length == 0 || background.pixels.length == 0) return confidence;

        SplittableRandom random = new SplittableRandom(0);
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            int neighborStep = iteration % 2 == 0 ? -1 : 1;
            for (int index = 0; index < unknownPixels.length; index++) {
                if (index % 4096 == 0) job.checkpoint();
                improvePair(
                        unknownPixels[neighborStep < 0 ? index : unknownPixels.length - 1 - index],
                        neighborStep,
                        random);
            }
        }
        for (int pixel : unknownPixels) {
            AlphaEstimate estimate =
                    estimateAlpha(pixel, foreground.selectedIndices[pixel], background.selectedIndices[pixel]);
            alpha.data[pixel] = estimate.alpha;
            confidence.data[pixel] =
                    1 / (1 + estimate.error * estimate.error / (HALF_CONFIDENCE_ERROR * HALF_CONFIDENCE_ERROR));
        }
        return confidence;
    }

    private void improvePair(int pixel, int neighborStep, RandomGenerator random) {
        float cost = tryPair(
                pixel, foreground.selectedIndices[pixel], background.selectedIndices[pixel], Float.POSITIVE_INFINITY);
        for (int neighbor : new int[] {pixel + neighborStep, pixel + neighborStep * width}) {
            if (isUnknown(neighbor))
                cost = tryPair(pixel, foreground.selectedIndices[neighbor], background.selectedIndices[neighbor], cost);
        }
        for (int searchRadius = Math.max(foreground.pixels.length, background.pixels.length);
                searchRadius > 0;
                searchRadius /= 2) {
            cost = tryPair(
                    pixel,
                    foreground.sampleNearSelected(pixel, searchRadius, random),
                    background.sampleNearSelected(pixel, searchRadius, random),
                    cost);
        }
    }

    /** Selects the pair for {@code pixel} if its cost is below {@code bestCost}, and returns the lower cost. */
    private float tryPair(int pixel, int foregroundIndex, int backgroundIndex, float bestCost) {
        float cost = computeDistance(pixel, foreground.pixels[foregroundIndex]) / foreground.distances[pixel];
        // Most random pairs are rejected on spatial distance alone.
        if (cost >= bestCost) return bestCost;
        cost += computeDistance(pixel, background.pixels[backgroundIndex]) / background.distances[pixel];
        if (cost >= bestCost) return bestCost;
        AlphaEstimate estimate = estimateAlpha(pixel, foregroundIndex, backgroundIndex);
        cost += estimate.error + MASK_DISAGREEMENT_COST * Math.abs(estimate.alpha - alpha.data[pixel]);
        if (cost >= bestCost) return bestCost;
        foreground.selectedIndices[pixel] = foregroundIndex;
        background.selectedIndices[pixel] = backgroundIndex;
        return cost;
    }

    private float computeDistance(int from, int to) {
        float dx = from % width - to % width;
        float dy = Math.floorDiv(from, width) - Math.floorDiv(to, width);
        return (float) Math.sqrt(dx * dx + dy * dy);
    }

    private AlphaEstimate estimateAlpha(int pixel, int foregroundIndex, int backgroundIndex) {
        float projection = 0;
        float squaredSeparation = 0;
        float squaredOffset = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int base = colors[background.pixels[backgroundIndex]] >> shift & 0xFF;
            int separation = (colors[foreground.pixels[foregroundIndex]] >> shift & 0xFF) - base;
            int offset = (colors[pixel] >> shift & 0xFF) - base;
            projection += offset * separation;
            squaredSeparation += separation * separation;
            squaredOffset += offset * offset;
        }
        float estimatedAlpha = Math.clamp(
                (projection + PRIOR_COLOR_DISTANCE * PRIOR_COLOR_DISTANCE * alpha.data[pixel])
                        / (squaredSeparation + PRIOR_COLOR_DISTANCE * PRIOR_COLOR_DISTANCE),
                0,
                1);
        return new AlphaEstimate(estimatedAlpha, (float) Math.sqrt(Math.max(
                0,
                squaredOffset
                        - 2 * estimatedAlpha * projection
                        + estimatedAlpha * estimatedAlpha * squaredSeparation)));
    }

    private record AlphaEstimate(float alpha, float error) {}

    /**
     * The known pixels of one label that are adjacent to the unknown region, sorted by intensity.
     *
     * @param distances per image pixel, the distance to the nearest known pixel of this label
     * @param selectedIndices per image pixel, an index into {@code pixels}
     */
    private record BoundarySamples(int[] pixels, float[] distances, int[] selectedIndices) {
        int sampleNearSelected(int pixel, int searchRadius, RandomGenerator random) {
            int index = selectedIndices[pixel] + (int) (((long) random.nextInt() * searchRadius) >> 31);
            return index >= 0 && index < pixels.length ? index : Math.floorMod(index, pixels.length);
        }
    }
}

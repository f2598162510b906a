package figment.engine.borenstein;

import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maximizes the cover score of the 2002 paper by hill climbing (eq. 3.15 to 3.18): each step adds or removes the
 * detection with the largest gain. Reliable fragments have the largest weights, so they are added first. The paper
 * gives no value for μ; here it is 1.
 */
final class GreedyCover {
    /** β: two overlapping masks raise the score if they agree on more than this fraction of the overlap. */
    private static final float AGREEMENT_THRESHOLD = 0.6f;

    /** The overlap, in pixels, below which a pair's score is scaled down proportionally. */
    private static final float FULL_OVERLAP = 400;

    private final float[] weights;
    private final long[][] footprints;
    private final long[][] figures;

    GreedyCover(List<FragmentDetection> detections) {
        weights = new float[detections.size()];
        footprints = new long[detections.size()][Math.ceilDiv(NormalizedGrayImage.SIZE.area(), Long.SIZE)];
        figures = new long[detections.size()][Math.ceilDiv(NormalizedGrayImage.SIZE.area(), Long.SIZE)];
        for (int i = 0; i < weights.length; i++) {
            long[] footprint = footprints[i], figure = figures[i];
            weights[i] = detections.get(i).computeWeight();
            detections.get(i).forEachPixel(NormalizedGrayImage.SIZE, (pixel, figureFraction, _) -> {
                footprint[pixel / Long.SIZE] |= 1L << pixel;
                if (figureFraction > 0.5f) figure[pixel / Long.SIZE] |= 1L << pixel;
            });
        }
    }

    static FragmentCover compute(List<FragmentDetection> detections, Job job) {
        GreedyCover objective = new GreedyCover(detections);
        double[] gains = IntStream.range(0, detections.size())
                .mapToDouble(i -> objective.weights[i])
                .toArray();
        int[] signs = new int[gains.length]; // 1 if the next move adds the detection, -1 if it removes it
        Arrays.fill(signs, 1);
        List<FragmentCover.Step> steps = new ArrayList<>();
        while (gains.length > 0) {
            job.checkpoint();
            int best = 0;
            for (int i = 1; i < gains.length; i++) if (signs[i] * gains[i] > signs[best] * gains[best]) best = i;
            if (signs[best] * gains[best] < 1e-9) break;
            steps.add(new FragmentCover.Step(detections.get(best), signs[best] > 0));
            for (int i = 0; i < gains.length; i++)
                if (i != best) gains[i] += signs[best] * objective.computePairScore(best, i);
            signs[best] = -signs[best];
        }
        return new FragmentCover(List.copyOf(steps));
    }

    /** Returns the pairwise score of having both detection {@code a} and detection {@code b} in the cover. */
    double computePairScore(int a, int b) {
        long[] footprintA = footprints[a], footprintB = footprints[b], figureA = figures[a], figureB = figures[b];
        int overlap = 0, mismatchCount = 0;
        for (int word = 0; word < footprintA.length; word++) {
            long intersection = footprintA[word] & footprintB[word];
            overlap += Long.bitCount(intersection);
            mismatchCount += Long.bitCount(intersection & (figureA[word] ^ figureB[word]));
        }
        double consistency =
                (overlap - mismatchCount - AGREEMENT_THRESHOLD * overlap) / Math.max(overlap, FULL_OVERLAP);
        return 2 * consistency * (weights[a] + weights[b]);
    }
}

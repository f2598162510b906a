package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.image.Patch;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Estimates figure-ground masks for fragments without ground truth (section 3.3). A region of a fragment is likely to
 * be figure if many other fragments cover it where it is detected, and a good contour follows edges that recur across
 * its detections. Each iteration segments the training images with the current masks, and takes the results as the next
 * degree of cover.
 *
 * <p>Departures: eq. 3.13 as printed is maximized by an all-figure mask, so edge strength is measured relative to the
 * fragment's mean, and the degree of cover is a third term. The degree of cover alone gives a blob, so within each
 * image it is reweighted by gray level.
 */
final class FragmentMaskEstimator {
    private static final int SIDE = Fragment.SIDE;
    private static final int REGION_COUNT = 16;
    private static final int ITERATIONS = 5;
    private static final int GRAY_BIN_COUNT = 16;

    /** The assumed fraction of a class image that the object occupies. */
    private static final float OBJECT_FRACTION = 0.3f;

    /** The weight of edges inside the figure, relative to the degree of cover (eq. 3.13). */
    private static final float INTERIOR_WEIGHT = 0.3f;

    /** The weight of edges on the figure's contour, relative to the degree of cover (eq. 3.13). */
    private static final float CONTOUR_WEIGHT = 6;

    private FragmentMaskEstimator() {}

    static List<Fragment> estimateMasks(CandidateFragments candidates, FragmentTrainingImages trainingImages, Job job) {
        int fragmentCount = candidates.fragments().size();
        List<GrayF32> edges = trainingImages.positives().stream()
                .map(positive -> positive.normalized().computeEdgeMagnitude())
                .toList();
        List<GrayF32> meanEdges = job.map(fragmentCount, i -> averageOverDetections(candidates, i, edges));
        List<int[]> regions = job.map(
                fragmentCount,
                i -> RegionMerging.segment(candidates.fragments().get(i).gray(), REGION_COUNT));
        List<GrayF32> covers = job.map(
                candidates.positiveCount(),
                imageIndex -> computeDegreeOfCover(candidates.detections().get(imageIndex)));
        for (int iteration = 1; ; iteration++) {
            List<GrayF32> currentCovers = covers;
            List<GrayF32> refinedCovers = job.map(
                    currentCovers.size(),
                    imageIndex -> reweightByGrayLevel(
                            currentCovers.get(imageIndex),
                            trainingImages
                                    .positives()
                                    .get(imageIndex)
                                    .normalized()
                                    .gray()));
            List<Fragment> maskedFragments = job.map(
                    fragmentCount,
                    i -> candidates
                            .fragments()
                            .get(i)
                            .withMask(selectFigureRegions(
                                    regions.get(i),
                                    averageOverDetections(candidates, i, refinedCovers),
                                    meanEdges.get(i))));
            job.reportProgress("Estimating fragment masks", (double) iteration / ITERATIONS);
            if (iteration == ITERATIONS) return maskedFragments;
            covers = job.map(
                    currentCovers.size(),
                    imageIndex -> computeFigureMap(candidates.detections().get(imageIndex), maskedFragments));
        }
    }

    private static GrayF32 computeFigureMap(List<FragmentDetection> detections, List<Fragment> maskedFragments) {
        return normalizeCover(FragmentCover.computeVoteMap(IntStream.range(0, detections.size())
                .mapToObj(i -> detections.get(i).withFragment(maskedFragments.get(i)))
                .filter(FragmentDetection::isAboveThreshold)
                .toList()));
    }

    /** Returns the normalized, centrality-weighted count of the detections that cover each pixel. */
    private static GrayF32 computeDegreeOfCover(List<FragmentDetection> detections) {
        GrayF32 cover = new GrayF32(NormalizedGrayImage.SIZE.width(), NormalizedGrayImage.SIZE.height());
        for (FragmentDetection detection : detections) {
            if (detection.isAboveThreshold())
                detection.forEachPixel(
                        NormalizedGrayImage.SIZE, (pixel, _, centrality) -> cover.data[pixel] += centrality);
        }
        return normalizeCover(cover);
    }

    /** Scales {@code cover} so that the top {@link #OBJECT_FRACTION} of the pixels exceed 0.5, and clamps it to 1. */
    private static GrayF32 normalizeCover(GrayF32 cover) {
        float[] sorted = cover.data.clone();
        Arrays.sort(sorted);
        float quantile = sorted[(int) (sorted.length * (1 - OBJECT_FRACTION))] + 1e-9f;
        GrayF32 result = cover.createSameShape();
        for (int i = 0; i < sorted.length; i++) result.data[i] = Math.min(1, cover.data[i] / quantile / 2);
        return result;
    }

    /** Raises the degree of cover at gray levels that are mostly covered in this image, and lowers it at the others. */
    private static GrayF32 reweightByGrayLevel(GrayF32 cover, GrayF32 gray) {
        float[] binSums = new float[GRAY_BIN_COUNT + 1];
        float[] binCounts = new float[GRAY_BIN_COUNT + 1];
        for (int i = 0; i < cover.data.length; i++) {
            binSums[(int) (gray.data[i] * GRAY_BIN_COUNT)] += cover.data[i] * cover.data[i];
            binCounts[(int) (gray.data[i] * GRAY_BIN_COUNT)]++;
        }
        GrayF32 result = cover.createSameShape();
        for (int i = 0; i < cover.data.length; i++) {
            int bin = (int) (gray.data[i] * GRAY_BIN_COUNT);
            float binMean = binSums[bin] / binCounts[bin];
            result.data[i] = cover.data[i] * binMean * binMean * binMean;
        }
        return normalizeCover(result);
    }

    /** Averages the per-image {@code maps} over the windows in which {@code fragment} is detected (eq. 3.12). */
    private static GrayF32 averageOverDetections(CandidateFragments candidates, int fragment, List<GrayF32> maps) {
        GrayF32 sum = new GrayF32(SIDE, SIDE);
        int detectionCount = 0;
        for (int imageIndex = 0; imageIndex < maps.size(); imageIndex++) {
            FragmentDetection detection =
                    candidates.detections().get(imageIndex).get(fragment);
            if (!detection.isAboveThreshold()) continue;
            sum = FloatImageOps.weightedSum(sum, 1, detection.location().sample(maps.get(imageIndex), SIDE, SIDE), 1);
            detectionCount++;
        }
        return FloatImageOps.scale(sum, 1f / Math.max(1, detectionCount));
    }

    /** Ranks regions by mean degree of cover (eq. 3.11), and returns the mask of the prefix that maximizes eq. 3.13. */
    static Patch selectFigureRegions(int[] regions, GrayF32 cover, GrayF32 meanEdge) {
        float[] sums = new float[regions.length];
        int[] areas = new int[regions.length];
        for (int i = 0; i < regions.length; i++) {
            sums[regions[i]] += cover.data[i];
            areas[regions[i]]++;
        }
        float[] best = new float[regions.length];
        double maxScore = 0;
        for (int cutoffRegion = 0; cutoffRegion < regions.length; cutoffRegion++) {
            if (areas[cutoffRegion] == 0) continue;
            float[] figure = new float[regions.length];
            for (int i = 0; i < figure.length; i++)
                figure[i] = sums[regions[i]] / areas[regions[i]] >= sums[cutoffRegion] / areas[cutoffRegion] ? 1 : 0;
            double score = computeMaskScore(figure, cover, meanEdge);
            if (score > maxScore) {
                maxScore = score;
                best = figure;
            }
        }
        return new Patch(SIDE, 1, best);
    }

    private static double computeMaskScore(float[] figure, GrayF32 cover, GrayF32 meanEdge) {
        float edgeBaseline = FloatImageOps.sum(meanEdge) / figure.length;
        double sum = 0;
        for (int i = 0; i < figure.length; i++) {
            float edge = meanEdge.data[i] - edgeBaseline;
            sum += figure[i] * (INTERIOR_WEIGHT * edge + cover.data[i] - 0.5f);
            boolean onContour =
                    (i % SIDE > 0 && figure[i - 1] != figure[i]) || (i >= SIDE && figure[i - SIDE] != figure[i]);
            if (onContour) sum += CONTOUR_WEIGHT * edge;
        }
        return sum;
    }
}

package figment.engine.borenstein;

import figment.job.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Candidate fragments and their best matches in every training image (eq. 3.3 to 3.5).
 *
 * @param detections the best match of each fragment, indexed by image (positives first) and then by fragment
 * @param positiveCount the number of class images
 */
public record CandidateFragments(
        List<Fragment> fragments, List<List<FragmentDetection>> detections, int positiveCount) {
    /** In pixels of the normalized image, as is {@link #MAX_SIDE}. */
    private static final float MIN_SIDE = 10;

    private static final float MAX_SIDE = 28;
    private static final float MIN_FIGURE_FRACTION = 0.1f;
    private static final int MAX_ANCHORS = 200;
    private static final int MAX_FRAGMENTS_PER_ANCHOR = 40;

    /**
     * Samples up to {@code candidateCount} fragments and matches them against every training image. Anchors have a
     * random position, size and aspect ratio.
     *
     * <p>Departure from the papers: each anchor is extracted from up to {@value #MAX_FRAGMENTS_PER_ANCHOR} images, so
     * that those fragments share their search windows in {@link FragmentDetector}.
     */
    public static CandidateFragments sample(
            FragmentTrainingImages trainingImages,
            int candidateCount,
            FragmentSimilarityMetric metric,
            SplittableRandom random,
            Job job) {
        List<FragmentTrainingImages.PositiveImage> positives = new ArrayList<>(trainingImages.positives());
        List<Fragment> fragments = new ArrayList<>();
        for (int anchorCount = 0; fragments.size() < candidateCount && anchorCount < MAX_ANCHORS; anchorCount++) {
            float side = MIN_SIDE * (float) StrictMath.pow(MAX_SIDE / MIN_SIDE, random.nextDouble());
            float aspect = (float) StrictMath.exp(random.nextDouble(-0.25, 0.25));
            float width = side * aspect, height = side / aspect;
            NormalizedRectangle anchor = new NormalizedRectangle(
                    random.nextFloat(width / 4, NormalizedGrayImage.SIZE.width() - width / 4),
                    random.nextFloat(height / 4, NormalizedGrayImage.SIZE.height() - height / 4),
                    width,
                    height);
            Collections.shuffle(positives, random);
            positives.stream()
                    .limit(MAX_FRAGMENTS_PER_ANCHOR)
                    .map(positive -> positive.extractFragment(anchor))
                    .filter(fragment -> fragment.mask().computeMean() >= MIN_FIGURE_FRACTION)
                    .limit(candidateCount - fragments.size())
                    .forEach(fragments::add);
        }
        return matchAll(fragments, trainingImages, metric, job);
    }

    private static CandidateFragments matchAll(
            List<Fragment> fragments, FragmentTrainingImages trainingImages, FragmentSimilarityMetric metric, Job job) {
        FragmentDetector detector = new FragmentDetector(fragments, metric);
        List<NormalizedGrayImage> images = trainingImages.getAllImages();
        List<List<FragmentDetection>> detections = new ArrayList<>();
        for (NormalizedGrayImage normalized : images) {
            job.reportProgress("Matching fragments", (double) detections.size() / images.size());
            detections.add(detector.findBestMatches(normalized, job));
        }
        return new CandidateFragments(
                fragments, detections, trainingImages.positives().size());
    }

    /**
     * Computes each fragment's threshold with {@code rule}, which takes its per-image scores and the positive count.
     */
    public List<DetectionThreshold> computeThresholds(BiFunction<float[], Integer, DetectionThreshold> rule, Job job) {
        return job.map(fragments.size(), candidate -> {
            float[] scores = new float[detections.size()];
            for (int imageIndex = 0; imageIndex < scores.length; imageIndex++)
                scores[imageIndex] = detections.get(imageIndex).get(candidate).score();
            return rule.apply(scores, positiveCount);
        });
    }

    /** Returns the candidates at {@code indices}, with their thresholds and reliabilities set. */
    CandidateFragments select(List<Integer> indices, List<DetectionThreshold> thresholds) {
        List<Fragment> selectedFragments = indices.stream()
                .map(i -> fragments.get(i).withThreshold(thresholds.get(i)))
                .toList();
        return new CandidateFragments(
                selectedFragments,
                detections.stream()
                        .map(imageDetections -> IntStream.range(0, indices.size())
                                .mapToObj(
                                        i -> imageDetections.get(indices.get(i)).withFragment(selectedFragments.get(i)))
                                .toList())
                        .toList(),
                positiveCount);
    }
}

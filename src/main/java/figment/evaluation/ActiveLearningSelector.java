package figment.evaluation;

import figment.image.ops.ColorLayoutDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Selects the images to annotate next, by greedy facility location over image descriptors. It prefers images that
 * represent many low-confidence images and differ from the labeled ones. Outliers and images with very low confidence
 * are deferred, because they take fewer strokes once the model has more examples.
 *
 * <p>Each unlabeled image has an expected error, 1 − confidence, and a distance to the nearest labeled image. A
 * candidate's score is the error-weighted sum of the reductions in those distances, times its confidence weight.
 */
public final class ActiveLearningSelector {
    /**
     * Only this many candidates, those of highest priority, are considered, which bounds the quadratic running time.
     */
    private static final int MAX_SHORTLIST_SIZE = 200;

    /**
     * The confidence weight is confidence to this power. Expected error times weight then peaks at a confidence of 0.8.
     */
    private static final int CONFIDENCE_EXPONENT = 4;

    private ActiveLearningSelector() {}

    /** An unlabeled image, with the estimated IoU of its prediction if available. */
    public record Candidate<T>(T image, ColorLayoutDescriptor descriptor, OptionalDouble confidence) {}

    /**
     * Returns up to {@code maxCount} images, best first. Each selection treats the previous ones as labeled. Ties go to
     * the earlier candidate.
     */
    public static <T> List<T> selectNext(
            List<Candidate<T>> unlabeled, List<ColorLayoutDescriptor> labeled, int maxCount) {
        double meanConfidence = unlabeled.stream()
                .flatMapToDouble(candidate -> candidate.confidence().stream())
                .average()
                .orElse(0.5);
        ToDoubleFunction<Candidate<T>> expectedError =
                image -> 1 - image.confidence().orElse(meanConfidence);
        ToDoubleFunction<Candidate<T>> priority = image ->
                expectedError.applyAsDouble(image) * computeConfidenceWeight(expectedError.applyAsDouble(image));
        List<Candidate<T>> shortlist = unlabeled.stream()
                .sorted(Comparator.comparingDouble(priority).reversed())
                .limit(Math.max(maxCount, MAX_SHORTLIST_SIZE))
                .toList();
        double[] expectedErrors = shortlist.stream().mapToDouble(expectedError).toArray();
        double[] nearestDistances = new double[shortlist.size()];
        Arrays.fill(nearestDistances, 1);
        for (ColorLayoutDescriptor descriptor : labeled)
            updateNearestDistances(nearestDistances, computeDistances(descriptor, shortlist));
        List<double[]> distances = shortlist.stream()
                .map(image -> computeDistances(image.descriptor(), shortlist))
                .toList();
        List<Integer> remaining =
                new ArrayList<>(IntStream.range(0, shortlist.size()).boxed().toList());
        List<T> selected = new ArrayList<>();
        while (selected.size() < maxCount && !remaining.isEmpty()) {
            Integer best = Collections.max(
                    remaining,
                    Comparator.comparingDouble(i -> computeConfidenceWeight(expectedErrors[i])
                            * computeCoverageGain(distances.get(i), nearestDistances, expectedErrors)));
            remaining.remove(/* element */ best);
            selected.add(shortlist.get(best).image());
            updateNearestDistances(nearestDistances, distances.get(best));
        }
        return selected;
    }

    private static double computeConfidenceWeight(double expectedError) {
        return Math.pow(1 - expectedError, CONFIDENCE_EXPONENT);
    }

    private static <T> double[] computeDistances(ColorLayoutDescriptor from, List<Candidate<T>> shortlist) {
        return shortlist.stream()
                .mapToDouble(candidate -> from.computeDistance(candidate.descriptor()))
                .toArray();
    }

    private static double computeCoverageGain(double[] distances, double[] nearestDistances, double[] expectedErrors) {
        double gain = 0;
        for (int i = 0; i < nearestDistances.length; i++)
            gain += expectedErrors[i] * Math.max(0, nearestDistances[i] - distances[i]);
        return gain;
    }

    private static void updateNearestDistances(double[] nearestDistances, double[] distances) {
        Arrays.setAll(nearestDistances, i -> Math.min(nearestDistances[i], distances[i]));
    }
}

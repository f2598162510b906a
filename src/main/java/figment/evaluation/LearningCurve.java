package figment.evaluation;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.Model;
import figment.image.RunLengthMask;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Held-out IoU as a function of training set size, with the examples whose masks disagree most with their held-out
 * predictions.
 *
 * @param points in order of increasing training set size, each evaluated on all examples
 * @param suspectedErrors in order of increasing IoU
 */
public record LearningCurve<E extends Example>(List<Point> points, List<SuspectedLabelError<E>> suspectedErrors) {
    private static final int MAX_POINTS = 5;
    private static final int MAX_SUSPECTED_ERRORS = 12;

    /** The mean held-out IoU of models trained on {@code exampleCount} examples. */
    public record Point(int exampleCount, double iou) {}

    /** An example, its held-out prediction, and the IoU between that prediction and the example's mask. */
    public record SuspectedLabelError<E>(E example, RunLengthMask prediction, double iou) {}

    /**
     * Cross-validates at the largest training set size that all folds allow, and at successive halves of it. A smaller
     * size at which training fails, for example because no sampled image contains the object, is omitted.
     *
     * @throws CannotLearnException if there are fewer than two examples, or training fails at the largest size
     */
    public static <E extends Example> LearningCurve<E> compute(CrossValidation validation, List<E> examples, Job job) {
        int maxTrainingSize = Math.max(1, examples.size() - Math.ceilDiv(examples.size(), CrossValidation.FOLD_COUNT));
        List<Integer> sizes = Stream.iterate(maxTrainingSize, size -> size > 0, size -> size / 2)
                .limit(MAX_POINTS)
                .toList()
                .reversed();
        List<Point> points = new ArrayList<>();
        List<SuspectedLabelError<E>> predictions = new ArrayList<>();
        for (int size : sizes) {
            predictions.clear();
            // Progress is proportional to size: each size takes at least as long as all smaller sizes together.
            Job sizeJob = job.withProgressRange(
                    points.isEmpty() ? 0 : (double) points.getLast().exampleCount() / maxTrainingSize,
                    (double) size / maxTrainingSize);
            try {
                validation.run(examples, size, sizeJob, (model, heldOut, foldJob) -> {
                    for (E example : heldOut) predictions.add(evaluateExample(model, example, foldJob));
                });
            } catch (CannotLearnException e) {
                if (size == maxTrainingSize) throw e;
                continue;
            }
            points.add(new Point(
                    size, predictions.stream().collect(Collectors.averagingDouble(SuspectedLabelError::iou))));
        }
        return new LearningCurve<>(
                points,
                predictions.stream()
                        .sorted(Comparator.comparingDouble(SuspectedLabelError::iou))
                        .limit(MAX_SUSPECTED_ERRORS)
                        .toList());
    }

    private static <E extends Example> SuspectedLabelError<E> evaluateExample(Model model, E example, Job job) {
        EvaluationCase evaluation = EvaluationCase.evaluate(model, example.id(), example, Optional.empty(), 0, job);
        return new SuspectedLabelError<>(
                example,
                RunLengthMask.of(evaluation.prediction()),
                evaluation.metrics().agreement().iou());
    }
}

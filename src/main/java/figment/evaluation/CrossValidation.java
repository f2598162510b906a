package figment.evaluation;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Settings;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** K-fold cross-validation of a method. Examples are assigned to folds round-robin. */
public record CrossValidation(Method method, Settings settings) {
    public static final int FOLD_COUNT = 5;

    /** The assumed fraction of a fold's time spent on training, for progress reporting. */
    private static final double TRAINING_TIME_FRACTION = 0.9;

    /**
     * Trains one model per fold, and passes it to {@code evaluator} with the fold's held-out examples.
     *
     * @throws CannotLearnException if there are fewer than two examples
     */
    public <E extends Example> void run(List<E> examples, Job job, FoldEvaluator<E> evaluator) {
        run(examples, examples.size(), job, evaluator);
    }

    /**
     * Cross-validates with each training set randomly subsampled to at most {@code maxTrainingSize} examples. Uses two
     * folds if {@code maxTrainingSize} is at most half of the examples.
     */
    public <E extends Example> void run(List<E> examples, int maxTrainingSize, Job job, FoldEvaluator<E> evaluator) {
        if (examples.size() < 2)
            throw new CannotLearnException(
                    "cross-validation needs at least 2 images with masks, but got " + examples.size());
        int foldCount = maxTrainingSize <= examples.size() / 2 ? 2 : Math.min(FOLD_COUNT, examples.size());
        for (int fold = 0; fold < foldCount; fold++) {
            List<Example> trainingSet = new ArrayList<>();
            List<E> heldOut = new ArrayList<>();
            for (int i = 0; i < examples.size(); i++) {
                if (i % foldCount == fold) heldOut.add(examples.get(i));
                else trainingSet.add(examples.get(i));
            }
            if (maxTrainingSize < trainingSet.size()) {
                Collections.shuffle(trainingSet, new Random(fold));
                trainingSet.subList(maxTrainingSize, trainingSet.size()).clear();
            }
            Job foldJob = job.withProgressRange((double) fold / foldCount, (fold + 1.0) / foldCount);
            evaluator.evaluate(
                    method.learn(trainingSet, settings, foldJob.withProgressRange(0, TRAINING_TIME_FRACTION)),
                    heldOut,
                    foldJob.withProgressRange(TRAINING_TIME_FRACTION, 1));
        }
    }

    /** Evaluates one fold's model on its held-out examples. */
    @FunctionalInterface
    public interface FoldEvaluator<E> {
        void evaluate(Model model, List<E> heldOut, Job job);
    }
}

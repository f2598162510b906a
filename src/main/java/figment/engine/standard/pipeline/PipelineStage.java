package figment.engine.standard.pipeline;

import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * One trained, immutable stage of the pipeline. Its life cycle has three steps:
 *
 * <ol>
 *   <li>{@link Factory#train} or {@link Factory#load} creates the stage, once per model.
 *   <li>{@link #prepare} does the work that does not depend on user input, once per image.
 *   <li>{@link Predictor#predict} updates the prediction, after every change of the scribbles or pins.
 * </ol>
 *
 * <p>Each step runs the stages in pipeline order, so a stage can read whatever earlier stages have produced.
 */
public interface PipelineStage {
    /**
     * Precomputes this stage's results for one image, and stores in {@code state} those that later stages read.
     *
     * @return a thread-safe predictor, which must not retain the mutable {@code state}
     */
    Predictor prepare(ImageState state, Job job);

    /** Writes the trained parameters in the form that {@link Factory#load} reads. */
    void save(ModelArchive archive);

    /** Returns what training chose for this stage, as lines for the user. */
    default List<String> describe() {
        return List.of();
    }

    /** A stage bound to one image. */
    @FunctionalInterface
    interface Predictor {
        /** The predictor of a stage that does not apply to the image. */
        Predictor IDENTITY = (_, previous, _) -> previous;

        /** Returns {@code previous}, the result of the earlier stages, with this stage's output added. */
        Prediction predict(UserInput input, Prediction previous, Job job);
    }

    /** Trains or loads a stage. It is implemented by the record that holds the stage's hyperparameters. */
    interface Factory {
        /** Returns the stage's name in model files: lowercase words joined by hyphens. */
        String id();

        /** Returns the names of the features that the trained parameters address by index, in that order. */
        List<String> getChannelNames();

        /** Returns the approximate training time for progress reports, where a typical boosting stage takes 1. */
        default double getTrainingCost() {
            return 1;
        }

        /**
         * Trains the stage on the out-of-fold predictions in {@code state}, and stores its own there.
         *
         * @return empty if the stage does not apply to this training set, and is left out of the model
         */
        Optional<PipelineStage> train(TrainingState state, TrainingContext context);

        /** Returns whether a model includes this stage. An optional stage checks for one of its archive entries. */
        default boolean isStoredIn(ModelArchive archive) {
            return true;
        }

        /** Reads what {@link PipelineStage#save} wrote. */
        PipelineStage load(ModelArchive archive);
    }
}

package figment.engine;

import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Settings;
import figment.image.Photo;
import figment.job.Job;

/** A trained model of one class. Immutable and thread-safe. */
public interface Model {
    Method method();

    Settings settings();

    /** Returns the number of training examples. A model with none segments from scribbles alone. */
    int exampleCount();

    /** Returns this model with other inference settings. Settings that require training keep their values. */
    Model withSettings(Settings settings);

    /** Runs the part of inference on {@code image} that does not depend on scribbles or pins. */
    Segmenter prepare(Photo image, Job job);

    /** Serializes this model for {@link Method#load}. */
    ModelArchive save();

    /**
     * Returns whether the model contains recognizable patches of the training images, which matters when it is shared.
     */
    default boolean containsImagePatches() {
        return false;
    }

    /** Returns the parameters that a viewer can display. */
    ModelDescription describe();
}

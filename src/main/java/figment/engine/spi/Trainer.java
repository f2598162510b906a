package figment.engine.spi;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.job.Job;
import java.util.List;

/**
 * The implementation of a {@link Method}, which trains, creates and loads its models. See the corresponding methods
 * there.
 */
public interface Trainer {
    Setting<Integer> SEED = Setting.ofInt(
                    "seed",
                    "Random seed",
                    "The same seed gives the same model.",
                    1,
                    Integer.MIN_VALUE,
                    Integer.MAX_VALUE)
            .requiringTraining();

    List<Setting<?>> settings();

    int revision();

    default int oldestRevision() {
        return revision();
    }

    /** Whether {@link #train} accepts examples that have {@link Example#strokes} in place of a mask. */
    default boolean supportsStrokeExamples() {
        return false;
    }

    Model train(List<Example> examples, Settings settings, Job job);

    Model createUntrained(Settings settings);

    Model load(ModelMetadata metadata, ModelArchive archive);
}

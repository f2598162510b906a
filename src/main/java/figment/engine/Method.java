package figment.engine;

import figment.engine.borenstein.BorensteinTrainer;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.IncompatibleModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.engine.shotton.ShottonTrainer;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.Trainer;
import figment.engine.standard.StandardTrainer;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The segmentation methods, and the entry point for training and loading models. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Method {
    /**
     * Fragment voting, auto-context with boosted trees, a shape MRF and boundary refinement. Scribbles are optional.
     */
    STANDARD(new StandardTrainer()),

    /** Chapter 4 of Shotton's 2004 report. It requires a trimap for each image. */
    SHOTTON_2004(new ShottonTrainer()),
    /** Borenstein and Ullman's 2002 cover of reliable fragments. It requires negative examples. */
    BORENSTEIN_2002(new BorensteinTrainer.Trainer2002()),
    /**
     * Borenstein and Ullman's 2004 fragment voting. It requires negative examples, and supports {@link #LEARN_MASKS}.
     */
    BORENSTEIN_2004(new BorensteinTrainer.Trainer2004());

    public static final Method DEFAULT = STANDARD;

    /** The random seed, which every method supports. */
    public static final Setting<Integer> SEED = Trainer.SEED;

    /** If set, training uses each mask only as an image-level label: whether the object is present. */
    public static final Setting<Boolean> LEARN_MASKS = BorensteinTrainer.LEARN_MASKS;

    /** If cleared, {@link #SHOTTON_2004} treats strokes as in the report, and can overrule painted pixels. */
    public static final Setting<Boolean> FIRM_STROKES = ShottonTrainer.FIRM_STROKES;

    private final Trainer trainer;

    Method(Trainer trainer) {
        this.trainer = trainer;
    }

    /**
     * Returns the method with the given {@link #id}.
     *
     * @throws IllegalArgumentException if there is none, with a message that lists the valid ids
     */
    public static Method fromId(String id) {
        return Arrays.stream(values())
                .filter(method -> method.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no method '" + id + "'; choose from "
                        + Arrays.stream(values()).map(Method::id).collect(Collectors.joining(", "))));
    }

    /** Returns the method's name in files and on the command line. */
    public String id() {
        return Setting.formatValue(this);
    }

    /** Returns the settings that this method supports. */
    public List<Setting<?>> settings() {
        return trainer.settings();
    }

    /**
     * Returns the model format's revision, which is incremented whenever the same examples and settings would give a
     * different model.
     */
    public int revision() {
        return trainer.revision();
    }

    /** Returns whether the method is defined only for an image with strokes or a trimap. */
    public boolean requiresStrokes() {
        return this == SHOTTON_2004;
    }

    /**
     * Trains a model of one class. The result is determined by the examples, their order and the settings.
     *
     * @throws CannotLearnException if the examples do not meet this method's requirements
     */
    public Model learn(List<Example> examples, Settings settings, Job job) {
        List<Example> usable = trainer.supportsStrokeExamples()
                ? examples
                : examples.stream()
                        .filter(example -> example.strokes().isEmpty())
                        .toList();
        if (usable.isEmpty()) throw new CannotLearnException("there are no images with masks to train on");
        return trainer.train(usable, settings, job);
    }

    /** Returns the oldest {@link #revision} whose model files this version reads. */
    public int oldestRevision() {
        return trainer.oldestRevision();
    }

    /** Returns the model with no training examples, which segments from scribbles alone. */
    public Model untrained(Settings settings) {
        return trainer.createUntrained(settings);
    }

    /**
     * Reads what {@link Model#save} wrote.
     *
     * @throws IncompatibleModelException if the archive's {@link #revision} is unsupported, or its stages or feature channels differ from
     *     this version's
     * @throws CorruptModelException if an entry is missing or invalid
     */
    public static Model load(ModelArchive archive) {
        return ModelMetadata.readModel(
                archive, metadata -> metadata.method().trainer.load(metadata, archive));
    }
}

package figment.project;

import figment.engine.CannotLearnException;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ModelFile;
import figment.format.NamedExample;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.storage.AnnotationRepository;
import figment.project.storage.ProjectDirectory;
import figment.project.storage.ProjectWriter;
import figment.project.workflow.ModelCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Provides a project's model: the frozen one, or else one that is trained on its examples and cached. */
public final class ModelService {
    private static final String FROZEN_MODEL_FILE = "models/model.figment";

    private final ProjectDirectory directory;
    private final ProjectWriter writer;
    private final AnnotationRepository repository;
    private final AnnotationService annotations;
    private final TrainingSetSelector selector;
    private final ModelCache cache;
    private volatile @Nullable CurrentModel current;

    /** The hash of the stroke examples of the latest training run that was started. */
    private volatile String trainingStrokesHash = "";

    /** A model, the examples that could not be read, and the reason if training was impossible. */
    private record TrainingResult(
            Model model, boolean isFromStrokesAlone, List<FileException> unreadableExamples, Optional<String> failure) {
        TrainingResult(Model model, List<NamedExample> examples) {
            this(model, areAllSparse(examples), List.of(), Optional.empty());
        }
    }

    /** A training result, and its model under all of the project's settings, with strokes as hard constraints. */
    private record CurrentModel(String key, TrainingResult result, Settings settings, Model interactiveModel) {
        static CurrentModel of(String key, TrainingResult result, Settings settings) {
            Model model = result.model();
            return new CurrentModel(key, result, settings, model.withSettings(settings));
        }
    }

    ModelService(
            ProjectDirectory directory,
            ProjectWriter writer,
            AnnotationRepository repository,
            AnnotationService annotations) {
        this.directory = directory;
        this.writer = writer;
        this.repository = repository;
        this.annotations = annotations;
        cache = new ModelCache(directory);
        selector = new TrainingSetSelector(repository, annotations);
    }

    /**
     * Returns the frozen model, or else one trained on the examples, or else an untrained one. It is the same object as
     * long as the examples and options are unchanged.
     */
    Model getOrTrain(Job job) {
        ProjectOptions options = writer.options();
        Path frozenFile = directory.resolve(FROZEN_MODEL_FILE);
        boolean isFrozen = isFrozen();
        List<NamedExample> examples = isFrozen ? List.of() : selector.selectExamples(options, job);
        trainingStrokesHash = hashStrokeExamples(examples, options);
        String key = isFrozen ? repository.fileHashes().get(frozenFile).hash() : computeKey(examples, options);
        CurrentModel latest = current;
        if (latest == null || !latest.key().equals(key)) {
            TrainingResult result = isFrozen
                    ? new TrainingResult(ModelFile.read(frozenFile).model(), examples)
                    : cache.find(key)
                            .map(model -> new TrainingResult(model, examples))
                            .orElseGet(() -> train(key, examples, options, job));
            latest = CurrentModel.of(key, result, options.settings());
        } else if (!latest.settings().equals(options.settings())) {
            latest = CurrentModel.of(key, latest.result(), options.settings());
        }
        current = latest;
        return latest.interactiveModel();
    }

    /** Returns the examples that train a model under {@code options}: the checked masks, then any strokes that affect it. */
    public List<NamedExample> selectExamples(ProjectOptions options, Job job) {
        return selector.selectExamples(options, job);
    }

    /** Whether the strokes that affect the model have changed since training last started. Does not train. */
    public boolean haveTrainingStrokesChanged(Job job) {
        ProjectOptions options = writer.options();
        return !isFrozen()
                && !hashStrokeExamples(selector.selectExamples(options, job), options)
                        .equals(trainingStrokesHash);
    }

    private String hashStrokeExamples(List<NamedExample> examples, ProjectOptions options) {
        List<NamedExample> strokeExamples =
                examples.stream().filter(NamedExample::isSparse).toList();
        return strokeExamples.isEmpty() ? "" : selector.computeHash(strokeExamples, options);
    }

    /** Whether the current model was trained on strokes and on no mask. No disk access. */
    public boolean isTrainedOnStrokesAlone() {
        CurrentModel latest = current;
        return latest != null && latest.result().isFromStrokesAlone();
    }

    private static boolean areAllSparse(List<NamedExample> examples) {
        return !examples.isEmpty() && examples.stream().allMatch(NamedExample::isSparse);
    }

    public boolean isFrozen() {
        return Files.exists(directory.resolve(FROZEN_MODEL_FILE));
    }

    /** Makes the project use {@code model} regardless of later annotations, or, if it is empty, train again. */
    public void freeze(Optional<Model> model) {
        writer.submit(FROZEN_MODEL_FILE, () -> {
            Path file = directory.resolveForWriting(FROZEN_MODEL_FILE);
            if (model.isEmpty()) Disk.deleteIfExists(file);
            else new ModelFile(model.get(), writer.options().className(), annotations.getGrouping()).write(file);
        });
        writer.flush();
    }

    /** Returns a key that identifies the predictions of {@code model} across runs, if it is the current model. */
    public Optional<String> findPredictionKey(Model model) {
        return Optional.ofNullable(current)
                .filter(latest -> latest.interactiveModel().equals(model)
                        && latest.result().unreadableExamples().isEmpty())
                .map(latest -> latest.key() + " " + model.method().revision() + " "
                        + latest.settings().overrides());
    }

    /** Returns the read errors of the examples that the current model omits. No disk access. */
    public List<FileException> getUnreadableExamples() {
        CurrentModel latest = current;
        return latest == null ? List.of() : latest.result().unreadableExamples();
    }

    /** Returns a message for the user if the method could not train on the examples. No disk access. */
    public Optional<String> getTrainingFailure() {
        return Optional.ofNullable(current).flatMap(latest -> latest.result().failure());
    }

    private TrainingResult train(String key, List<NamedExample> examples, ProjectOptions options, Job job) {
        Method method = options.method();
        List<FileException> failures = new ArrayList<>();
        List<NamedExample> readable =
                NamedExample.filterReadable(examples, failures::add, job.withProgressRange(0, 0.05)).stream()
                        .filter(example ->
                                example.strokes().filter(Trimap::isBlank).isEmpty())
                        .toList();
        if (readable.isEmpty())
            return new TrainingResult(method.untrained(options.settings()), false, failures, Optional.empty());
        Model model;
        try {
            model = method.learn(List.copyOf(readable), options.settings(), job.withProgressRange(0.05, 1));
        } catch (CannotLearnException e) {
            String message = "No model is trained yet: " + e.getMessage() + ".";
            return new TrainingResult(method.untrained(options.settings()), false, failures, Optional.of(message));
        }
        // Masks load lazily, so one that was replaced during training may be in this model.
        if (failures.isEmpty()
                && computeKey(selector.selectExamples(options, job), options).equals(key))
            cache.put(key, model, options.className());
        return new TrainingResult(model, areAllSparse(readable), failures, Optional.empty());
    }

    /** Hashes every input of training. */
    private String computeKey(List<NamedExample> examples, ProjectOptions options) {
        StringJoiner key = new StringJoiner("\n");
        key.add(options.method().id() + " " + options.method().revision());
        for (Setting<?> setting : options.method().settings()) {
            if (setting.requiresTraining())
                key.add(setting.key() + "=" + options.settings().get(setting));
        }
        key.add(selector.computeHash(examples, options));
        return Disk.computeHash(key.toString());
    }
}

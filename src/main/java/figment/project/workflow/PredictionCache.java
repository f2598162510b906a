package figment.project.workflow;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.evaluation.ActiveLearningSelector;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImagePreparation;
import figment.format.NamedFile;
import figment.format.Png;
import figment.format.io.Json;
import figment.image.RunLengthMask;
import figment.image.Trimap;
import figment.image.ops.ColorLayoutDescriptor;
import figment.job.Job;
import figment.job.ProgressListener;
import figment.project.AcceptedMask;
import figment.project.AnnotationService;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.project.ImageService;
import figment.project.ModelService;
import figment.project.storage.ProjectDirectory;
import figment.project.storage.ProjectWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Caches the latest prediction for each of a project's images, in memory and on disk, and selects the images to
 * annotate next. Thread-safe; methods may access the disk unless documented otherwise.
 */
public final class PredictionCache {
    private static final long MAX_BYTES = 64L << 20;

    private final ProjectDirectory directory;
    private final ProjectWriter writer;
    private final ImageService images;
    private final AnnotationService annotations;
    private final ModelService models;
    private final Map<NamedFile, CachedPrediction> predictions = new ConcurrentHashMap<>();
    private final Map<NamedFile, ColorLayoutDescriptor> descriptors = new ConcurrentHashMap<>();

    public PredictionCache(
            ProjectDirectory directory,
            ProjectWriter writer,
            ImageService images,
            AnnotationService annotations,
            ModelService models) {
        this.directory = directory;
        this.writer = writer;
        this.images = images;
        this.annotations = annotations;
        this.models = models;
    }

    /** Computes an image's descriptor and, if it has no stored mask and the model is trained, its prediction. */
    public Optional<CachedPrediction> update(NamedFile imageFile, Model model, Job job) {
        job.checkpoint();
        if (!descriptors.containsKey(imageFile))
            descriptors.put(imageFile, ColorLayoutDescriptor.of(images.readThumbnail(imageFile)));
        if (model.exampleCount() == 0 || annotations.getStatus(imageFile) != AnnotationStatus.PREDICTED)
            return Optional.empty();
        ImageAnnotation annotation = annotations.read(imageFile);
        CachedPrediction prediction =
                findCached(imageFile, annotation, model).orElseGet(() -> predict(imageFile, annotation, model, job));
        predictions.put(imageFile, prediction);
        return Optional.of(prediction);
    }

    /** Returns the cached prediction of {@code model} for this image and annotation, if there is one. */
    public Optional<CachedPrediction> findCached(NamedFile imageFile, ImageAnnotation annotation, Model model) {
        if (annotation.status() != AnnotationStatus.PREDICTED) return Optional.empty();
        String inputHash = hashInputs(imageFile, annotation);
        return Optional.ofNullable(predictions.get(imageFile))
                .filter(cached ->
                        cached.isPredictedBy(model) && cached.inputHash().equals(inputHash))
                .or(() ->
                        models.findPredictionKey(model).flatMap(key -> readFromDisk(imageFile, key, inputHash, model)));
    }

    private CachedPrediction predict(NamedFile imageFile, ImageAnnotation annotation, Model model, Job job) {
        String inputHash = hashInputs(imageFile, annotation);
        Job silentJob = job.reportingTo(ProgressListener.NONE);
        Segmentation result = ImagePreparation.prepareSegmenter(
                        model, images.read(imageFile, silentJob), imageFile.file(), silentJob)
                .segment(annotation.strokes(), annotation.pins(), silentJob);
        RunLengthMask mask = RunLengthMask.of(result.mask().materialize(silentJob));
        OptionalDouble confidence = result.confidence();
        Double expectedIou = confidence.isPresent() ? confidence.getAsDouble() : null;
        models.findPredictionKey(model)
                .ifPresent(key -> writeToDisk(imageFile, new PredictionJson(key, inputHash, expectedIou, mask)));
        return new CachedPrediction(inputHash, mask, confidence, model);
    }

    private String hashInputs(NamedFile imageFile, ImageAnnotation annotation) {
        String strokes = annotation.strokes().isBlank() ? "" : Disk.computeHash(Png.grey(annotation.strokes()));
        String imageHash = images.computeHash(imageFile);
        return Disk.computeHash(imageHash + " " + writer.options().selection() + " " + strokes);
    }

    /**
     * Returns up to {@code count} candidates by active-learning rank, among those passed to {@link #update}. No disk access.
     *
     * @param openImage the image being edited, which counts as labeled
     */
    public List<NamedFile> suggestNext(List<NamedFile> candidateFiles, Optional<NamedFile> openImage, int count) {
        List<ColorLayoutDescriptor> labeledDescriptors = descriptors.entrySet().stream()
                .filter(cached -> annotations.getStatus(cached.getKey()).isChecked()
                        || openImage.equals(Optional.of(cached.getKey())))
                .map(Map.Entry::getValue)
                .toList();
        List<ActiveLearningSelector.Candidate<NamedFile>> candidates = new ArrayList<>();
        for (NamedFile imageFile : candidateFiles) {
            ColorLayoutDescriptor descriptor = descriptors.get(imageFile);
            CachedPrediction prediction = predictions.get(imageFile);
            if (descriptor != null)
                candidates.add(new ActiveLearningSelector.Candidate<>(
                        imageFile, descriptor, prediction == null ? OptionalDouble.empty() : prediction.confidence()));
        }
        return ActiveLearningSelector.selectNext(candidates, labeledDescriptors, count);
    }

    /** Whether an image has a prediction by {@code model} in memory. No disk access. */
    public boolean isCurrent(NamedFile imageFile, Model model) {
        CachedPrediction prediction = predictions.get(imageFile);
        return prediction != null && prediction.isPredictedBy(model);
    }

    /** Accepts a prediction unchecked. Returns false if the image has been edited or has changed since. */
    public boolean acceptUnchecked(NamedFile imageFile, CachedPrediction prediction) {
        ImageAnnotation annotation = annotations.read(imageFile);
        if (annotation.status() != AnnotationStatus.PREDICTED
                || !prediction.inputHash().equals(hashInputs(imageFile, annotation))) return false;
        annotations.save(
                imageFile,
                annotation.accept(new AcceptedMask(prediction.mask(), AnnotationStatus.BULK, prediction.confidence())));
        return true;
    }

    /** Reverts {@link #acceptUnchecked}. Returns false if the mask has been checked or edited since. */
    public boolean retractUnchecked(NamedFile imageFile) {
        if (annotations.getStatus(imageFile) != AnnotationStatus.BULK) return false;
        Trimap strokes = annotations.read(imageFile).strokes();
        annotations.save(imageFile, ImageAnnotation.blank(strokes.size()).withStrokes(strokes));
        return true;
    }

    private Optional<CachedPrediction> readFromDisk(NamedFile imageFile, String key, String inputHash, Model model) {
        try {
            PredictionJson json =
                    Json.read(directory.resolve(getCacheName(imageFile)), PredictionJson.class, MAX_BYTES);
            if (!json.model.equals(key) || !json.inputHash.equals(inputHash)) return Optional.empty();
            Double expectedIou = json.confidence;
            return Optional.of(new CachedPrediction(
                    inputHash,
                    json.mask,
                    expectedIou == null ? OptionalDouble.empty() : OptionalDouble.of(expectedIou),
                    model));
        } catch (FileException _) {
            return Optional.empty();
        }
    }

    /** The cache is optional, so a failed write is ignored. */
    private void writeToDisk(NamedFile imageFile, PredictionJson json) {
        try {
            if (writer.isOnDisk())
                Disk.write(directory.resolveForWriting(getCacheName(imageFile)), Json.toCompactContent(json));
        } catch (FileException _) {
            return;
        }
    }

    private static String getCacheName(NamedFile imageFile) {
        return ProjectDirectory.CACHE + "/predictions/" + Disk.computeHash(imageFile.name()) + ".json";
    }

    private record PredictionJson(
            @JsonProperty("model") String model,
            @JsonProperty("source") String inputHash,
            @JsonProperty("confidence") @Nullable Double confidence,
            @JsonProperty("mask") RunLengthMask mask) {
        PredictionJson {
            Json.requireKey(model, "model");
            Json.requireKey(inputHash, "source");
            Json.requireKey(Json.requireKey(mask, "mask").size(), "size");
            Json.requireKey(mask.transitions(), "changes");
        }
    }
}

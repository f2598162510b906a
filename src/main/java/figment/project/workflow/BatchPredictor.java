package figment.project.workflow;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.ImageFile;
import figment.format.ImagePreparation;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.dataset.TrimapDirectory;
import figment.format.export.ExportItem;
import figment.format.io.MemoizedSupplier;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Trimap;
import figment.job.Job;
import figment.job.ProgressListener;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Predicts masks for export. An image's trimap, if it has one, replaces its strokes. */
public record BatchPredictor(Supplier<Model> model, Supplier<Long> modelHash, TrimapDirectory trimaps) {
    /** Calls {@code model} at most once, when the first prediction is needed. */
    public static BatchPredictor using(Supplier<Model> model) {
        Supplier<Model> memoizedModel = new MemoizedSupplier<>(model);
        return new BatchPredictor(
                memoizedModel,
                new MemoizedSupplier<>(() -> Fingerprint.ofModel(memoizedModel.get())),
                TrimapDirectory.NONE);
    }

    /** Throws if {@code method} cannot segment {@code imageFile}, which has no strokes. */
    public static void requireStrokesOptional(Method method, NamedFile imageFile) {
        if (method.requiresStrokes())
            throw new FileException(imageFile.file(), "has no strokes or trimap, which " + method.id() + " requires");
    }

    public BatchPredictor with(TrimapDirectory newTrimaps) {
        return new BatchPredictor(model, modelHash, newTrimaps);
    }

    /** Creates a batch of images that belong to no project. */
    public ExportBatch createBatch(
            List<NamedFile> images, PageChannelSelection selection, String className, Grouping grouping, Job job) {
        return new ExportBatch(
                images,
                List.of(),
                imageFile -> predictItem(imageFile, selection, job),
                className,
                () -> grouping,
                selection,
                trimaps.getPairedFiles(),
                new BatchProvenance(
                        NamedFile::file,
                        imageFile -> Optional.of(computePredictionKey(imageFile, Optional.empty())),
                        List.of(),
                        List.of()));
    }

    /** Returns a key of the model, the strokes and the pins that a prediction uses, without running inference. */
    public String computePredictionKey(NamedFile imageFile, Optional<ImageAnnotation> annotation) {
        Fingerprint fingerprint = new Fingerprint().add(modelHash.get());
        trimaps.readTrimap(imageFile)
                .or(() -> annotation.map(ImageAnnotation::strokes))
                .filter(strokes -> !strokes.isBlank())
                .ifPresent(fingerprint::add);
        for (PatchConstraint pin : annotation.map(ImageAnnotation::pins).orElse(List.of()))
            fingerprint.add(pin.area().toString()).add(pin.mask().values());
        return Long.toHexString(fingerprint.toLong());
    }

    private ExportItem predictItem(NamedFile imageFile, PageChannelSelection selection, Job job) {
        Photo image = ImageFile.read(imageFile.file(), selection);
        return predictItem(
                imageFile,
                selection,
                image,
                ImageAnnotation.blank(image.size()),
                () -> ImageFile.readHeader(imageFile.file(), selection).calibration(),
                job);
    }

    public ExportItem predictItem(
            NamedFile imageFile,
            PageChannelSelection selection,
            Photo image,
            ImageAnnotation annotation,
            Supplier<Optional<PixelCalibration>> calibration,
            Job job) {
        Trimap strokes = trimaps.readTrimap(imageFile).orElse(annotation.strokes());
        if (strokes.isBlank() && annotation.pins().isEmpty()) {
            if (model.get().exampleCount() == 0) {
                throw new FileException(
                        imageFile.file(), "has no strokes or trimap, and there is no model to predict a mask");
            }
            requireStrokesOptional(model.get().method(), imageFile);
        }
        Job silentJob = job.reportingTo(ProgressListener.NONE);
        Segmentation result = ImagePreparation.prepareSegmenter(model.get(), image, imageFile.file(), silentJob)
                .segment(strokes, annotation.pins(), silentJob);
        return new ExportItem(
                imageFile,
                selection,
                AnnotationStatus.PREDICTED.id(),
                false,
                result.mask().materialize(silentJob),
                Optional.of(result),
                () -> image,
                () -> strokes,
                calibration);
    }
}

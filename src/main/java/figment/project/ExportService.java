package figment.project;

import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.export.ExportItem;
import figment.format.io.MemoizedSupplier;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.ops.ResizedPlane;
import figment.job.Job;
import figment.project.storage.AnnotationRepository;
import figment.project.storage.ProjectWriter;
import figment.project.workflow.BatchPredictor;
import figment.project.workflow.BatchProvenance;
import figment.project.workflow.ExportBatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds export batches from a project's stored masks, with predictions for the images that have none. */
public final class ExportService {
    private final Path projectDirectory;
    private final ProjectWriter writer;
    private final AnnotationRepository repository;
    private final ImageService images;
    private final AnnotationService annotations;
    private final ModelService models;

    ExportService(
            Path projectDirectory,
            ProjectWriter writer,
            AnnotationRepository repository,
            ImageService images,
            AnnotationService annotations,
            ModelService models) {
        this.projectDirectory = projectDirectory;
        this.writer = writer;
        this.repository = repository;
        this.images = images;
        this.annotations = annotations;
        this.models = models;
    }

    /** Returns the images in {@code scope}. No disk access. */
    public List<NamedFile> listImages(ExportScope scope) {
        return images.list().stream()
                .filter(imageFile -> repository.isInScope(scope, imageFile))
                .toList();
    }

    /** Creates a batch of the images in {@code scope}. Masks are predicted lazily, by the model that is current now. */
    public ExportBatch createBatch(ExportScope scope, Job job) {
        return scope == ExportScope.ALL
                ? createBatch(createPredictor(job), job)
                : assembleBatch(
                        listImages(scope),
                        imageFile -> loadAccepted(imageFile, job),
                        _ -> Optional.empty(),
                        List.of(),
                        true);
    }

    /** Creates a batch of the masks that the studio displays for {@code imageFiles}. It withdraws no other image's mask. */
    public ExportBatch createBatch(List<NamedFile> imageFiles, Job job) {
        return createDisplayedBatch(imageFiles, false, createPredictor(job), job);
    }

    /** Creates a batch of every image with an accepted mask, as the studio displays it: with any later edits. */
    public ExportBatch createEditedBatch(Job job) {
        return createDisplayedBatch(listImages(ExportScope.ACCEPTED), true, createPredictor(job), job);
    }

    private BatchPredictor createPredictor(Job job) {
        return BatchPredictor.using(() -> models.getOrTrain(job));
    }

    /** Creates a batch of every image that is not skipped, using {@code predictor} for those with no stored mask. */
    public ExportBatch createBatch(BatchPredictor predictor, Job job) {
        return createDisplayedBatch(listImages(ExportScope.ALL), true, predictor, job);
    }

    private ExportBatch createDisplayedBatch(
            List<NamedFile> imageFiles, boolean isWholeProject, BatchPredictor predictor, Job job) {
        // Training up front keeps its progress reports separate from the export's.
        if (imageFiles.stream().anyMatch(imageFile -> annotations.getStatus(imageFile) == AnnotationStatus.PREDICTED)) {
            var _ = predictor.model().get();
        }
        return assembleBatch(
                imageFiles,
                imageFile -> loadDisplayed(imageFile, predictor, job),
                imageFile -> findPredictionKey(imageFile, predictor),
                predictor.trimaps().getPairedFiles(),
                isWholeProject);
    }

    private ExportBatch assembleBatch(
            List<NamedFile> imageFiles,
            Function<NamedFile, ExportItem> itemLoader,
            Function<NamedFile, Optional<String>> predictionKey,
            List<Path> trimapFiles,
            boolean isWholeProject) {
        Set<NamedFile> included = Set.copyOf(imageFiles);
        ProjectOptions options = writer.options();
        return new ExportBatch(
                imageFiles,
                images.list().stream()
                        .filter(imageFile -> !included.contains(imageFile))
                        .toList(),
                itemLoader,
                options.className(),
                new MemoizedSupplier<>(annotations::getGrouping),
                options.selection(),
                Stream.concat(images.listProtectedPaths().stream(), trimapFiles.stream())
                        .toList(),
                new BatchProvenance(
                        _ -> projectDirectory,
                        predictionKey,
                        isWholeProject ? List.of(projectDirectory) : List.of(),
                        List.of()));
    }

    private Optional<String> findPredictionKey(NamedFile imageFile, BatchPredictor predictor) {
        ImageAnnotation annotation = annotations.read(imageFile);
        if (annotation.mask().isPresent()) return Optional.empty();
        return Optional.of(predictor.computePredictionKey(imageFile, Optional.of(annotation)) + " "
                + images.getCalibration(imageFile));
    }

    private ExportItem loadAccepted(NamedFile imageFile, Job job) {
        // Reading corrupt metadata throws the error that names it.
        if (repository.fileStore().isCorrupt(imageFile.name())) annotations.read(imageFile);
        Mask mask = ResizedPlane.resizeMask(
                repository.readAcceptedMask(imageFile),
                repository.readImageSize(imageFile, writer.options().selection()));
        return createStoredItem(imageFile, repository.getEffectiveStatus(imageFile), mask, job);
    }

    private ExportItem loadDisplayed(NamedFile imageFile, BatchPredictor predictor, Job job) {
        ImageAnnotation annotation = annotations.read(imageFile);
        if (annotation.mask().isPresent())
            return createStoredItem(
                    imageFile, annotation.status(), annotation.mask().get(), job);
        PageChannelSelection selection = writer.options().selection();
        Photo image = ImageFile.read(imageFile.file(), selection);
        return predictor.predictItem(
                imageFile, selection, image, annotation, () -> images.getCalibration(imageFile), job);
    }

    private ExportItem createStoredItem(NamedFile imageFile, AnnotationStatus status, Mask mask, Job job) {
        if (images.verifyFileStatus(imageFile) == ImageFileStatus.CHANGED)
            throw ImageFileStatus.CHANGED.toException(imageFile);
        return new ExportItem(
                imageFile,
                writer.options().selection(),
                status.id(),
                status.isChecked(),
                mask.materialize(job),
                Optional.empty(),
                new MemoizedSupplier<>(() -> images.read(imageFile)),
                () -> annotations.read(imageFile).strokes(),
                () -> images.getCalibration(imageFile));
    }
}

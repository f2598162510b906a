package figment.project;

import figment.format.FileException;
import figment.format.Grouping;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MemoizedSupplier;
import figment.format.io.ParallelFileProcessor;
import figment.image.Label;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.storage.AnnotationRepository;
import figment.project.storage.ProjectWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads, saves and imports a project's annotations, and selects those that are training examples. */
public final class AnnotationService {
    private final ProjectWriter writer;
    private final AnnotationRepository repository;
    private final ImageService images;

    AnnotationService(ProjectWriter writer, AnnotationRepository repository, ImageService images) {
        this.writer = writer;
        this.repository = repository;
        this.images = images;
    }

    /** Returns an image's status. No disk access. */
    public AnnotationStatus getStatus(NamedFile imageFile) {
        return repository.getStatus(imageFile);
    }

    /** Returns the expected IoU of a mask at the time it was accepted in bulk. No disk access. */
    public OptionalDouble getBulkConfidence(NamedFile imageFile) {
        return repository.getBulkConfidence(imageFile);
    }

    public ImageAnnotation read(NamedFile imageFile) {
        return repository.read(imageFile, writer.options().selection());
    }

    /** Makes {@code annotation} current at once, and writes it in the background. No disk access. */
    public synchronized void save(NamedFile imageFile, ImageAnnotation annotation) {
        writer.submit(imageFile.name(), repository.stage(imageFile, annotation));
    }

    /** Imports masks as accepted, replacing existing ones, and returns the failures. */
    public List<FileException> importMasks(List<NamedExample> examples, Job job) {
        return updateAll(
                examples,
                NamedExample::imageFile,
                (example, annotation) -> annotation.withImportedMask(example.mask()),
                new ParallelFileProcessor(job, "Importing masks"));
    }

    /**
     * Imports unchecked masks as drafts, which do not train the model until the user accepts them, and returns the
     * failures. An image that has a checked mask is left unchanged.
     */
    public List<FileException> importDrafts(List<NamedExample> examples, Job job) {
        return updateAll(
                examples.stream()
                        .filter(example -> !hasCheckedMask(example.imageFile()))
                        .toList(),
                NamedExample::imageFile,
                (example, annotation) -> annotation.withImportedDraft(example.mask()),
                new ParallelFileProcessor(job, "Importing drafts"));
    }

    private boolean hasCheckedMask(NamedFile imageFile) {
        return repository.getEffectiveStatus(imageFile).isChecked();
    }

    /** Imports trimaps as strokes, replacing existing ones, and returns the failures. */
    public List<FileException> importStrokes(TrimapDirectory trimaps, Collection<NamedFile> imageFiles, Job job) {
        return updateAll(
                imageFiles.stream().filter(trimaps::hasTrimap).toList(),
                Function.identity(),
                (imageFile, annotation) -> trimaps.readTrimap(imageFile)
                        .map(annotation::withStrokes)
                        .orElse(annotation),
                new ParallelFileProcessor(job, "Importing trimaps"));
    }

    /** Writes each annotation as soon as it is updated, so that memory does not grow with the item count. */
    private <T> List<FileException> updateAll(
            List<T> items,
            Function<T, NamedFile> getImageFile,
            BiFunction<T, ImageAnnotation, ImageAnnotation> update,
            ParallelFileProcessor processor) {
        List<FileException> failures = new ArrayList<>();
        writer.writeExclusively(() -> processor.map(
                items,
                item -> {
                    NamedFile imageFile = getImageFile.apply(item);
                    return processor.runWithMemoryReservation(
                            imageFile.file(), writer.options().selection(), () -> {
                                repository.write(imageFile, update.apply(item, read(imageFile)));
                                return imageFile;
                            });
                },
                failures::add));
        return failures;
    }

    /** Returns the number of training examples. No disk access. */
    public int countExamples() {
        return (int) streamChecked()
                .filter(imageFile -> images.getFileStatus(imageFile) == ImageFileStatus.PRESENT)
                .count();
    }

    /** Returns the training examples: the checked and imported masks of unchanged images. They load lazily. */
    List<NamedExample> listExamples() {
        return streamChecked()
                .filter(imageFile -> images.verifyFileStatus(imageFile) == ImageFileStatus.PRESENT)
                .map(imageFile -> new NamedExample(
                        imageFile, writer.options().selection(), () -> repository.readAcceptedMask(imageFile)))
                .toList();
    }

    /**
     * Returns the strokes of the unchanged images that are neither checked nor skipped. Each example reads its strokes
     * once, so that painting does not change it during training.
     */
    List<NamedExample> listStrokeExamples() {
        return images.list().stream()
                .filter(imageFile -> repository.hasStrokes(imageFile)
                        && !hasCheckedMask(imageFile)
                        && getStatus(imageFile) != AnnotationStatus.SKIPPED
                        && images.verifyFileStatus(imageFile) == ImageFileStatus.PRESENT)
                .map(imageFile -> NamedExample.withStrokes(
                        imageFile,
                        writer.options().selection(),
                        new MemoizedSupplier<>(() -> readPaintedPixels(imageFile))))
                .toList();
    }

    /** A box or lasso selects one object, and there may be others outside it, so those pixels are unlabeled. */
    private Trimap readPaintedPixels(NamedFile imageFile) {
        Trimap strokes = read(imageFile).strokes();
        return strokes.relabel(
                SpanRegion.of(strokes.size().bounds()), label -> label == Label.OUTSIDE ? Label.UNKNOWN : label);
    }

    private Stream<NamedFile> streamChecked() {
        return images.list().stream().filter(this::hasCheckedMask);
    }

    /** Returns how masks divide into instances: as set by the user, or else as inferred from the examples. */
    public Grouping getGrouping() {
        return writer.manifest().grouping().orElseGet(() -> Grouping.inferFrom(listExamples()));
    }

    public void setGrouping(Grouping grouping) {
        writer.updateManifest(manifest -> manifest.with(grouping));
    }
}

package figment.project.storage;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.Png;
import figment.image.Mask;
import figment.image.Size;
import figment.project.AcceptedMask;
import figment.project.AnnotationStatus;
import figment.project.ExportScope;
import figment.project.ImageAnnotation;
import figment.project.storage.FileHashCache.FileHash;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;

/** A write-back cache of annotations: reads return the unsaved annotation if there is one, or else the stored one. */
public final class AnnotationRepository {
    private final AnnotationFileStore fileStore;
    private final FileHashCache fileHashes = new FileHashCache();
    private final Map<String, ImageAnnotation> unsaved = new ConcurrentHashMap<>();

    public AnnotationRepository(ProjectDirectory projectDirectory) {
        fileStore = new AnnotationFileStore(projectDirectory);
    }

    public AnnotationFileStore fileStore() {
        return fileStore;
    }

    public FileHashCache fileHashes() {
        return fileHashes;
    }

    public AnnotationStatus getStatus(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        if (annotation != null) return annotation.status();
        return fileStore
                .findMetadata(imageFile.name())
                .map(AnnotationMetadata::status)
                .orElse(AnnotationStatus.PREDICTED);
    }

    public OptionalDouble getBulkConfidence(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        return (annotation == null
                        ? fileStore.findMetadata(imageFile.name()).map(AnnotationMetadata::getBulkConfidence)
                        : annotation.accepted().map(AcceptedMask::confidence))
                .orElse(OptionalDouble.empty());
    }

    /** Returns the status of the accepted mask if there is one, even while a new draft is edited. */
    public AnnotationStatus getEffectiveStatus(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        if (annotation == null)
            return fileStore
                    .findMetadata(imageFile.name())
                    .map(AnnotationMetadata::getEffectiveStatus)
                    .orElse(AnnotationStatus.PREDICTED);
        return annotation.status() == AnnotationStatus.SKIPPED
                ? AnnotationStatus.SKIPPED
                : annotation.accepted().map(AcceptedMask::status).orElse(annotation.status());
    }

    /** An image with corrupt metadata is in every scope, so that exporting it fails with its name. */
    public boolean isInScope(ExportScope scope, NamedFile imageFile) {
        AnnotationStatus status = getEffectiveStatus(imageFile);
        return fileStore.isCorrupt(imageFile.name())
                || (scope == ExportScope.ALL ? status != AnnotationStatus.SKIPPED : status.isAccepted());
    }

    /** Whether the image's content is known to differ from the content that was annotated. */
    public boolean hasChanged(NamedFile imageFile, boolean lengthDiffers) {
        Optional<AnnotationMetadata> metadata = fileStore.findMetadata(imageFile.name());
        if (metadata.isEmpty()
                || (unsaved.containsKey(imageFile.name())
                        && getStatus(imageFile).isAccepted())) return false;
        return fileHashes
                .getCached(imageFile.file())
                .map(fileHash -> !fileHash.hash().equals(metadata.get().imageHash()))
                .orElse(lengthDiffers);
    }

    public ImageAnnotation read(NamedFile imageFile, PageChannelSelection selection) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        return annotation != null ? annotation : fileStore.read(imageFile.name(), readImageSize(imageFile, selection));
    }

    /** Returns the image's current size, or its stored size if the file is missing. */
    public Size readImageSize(NamedFile imageFile, PageChannelSelection selection) {
        Optional<AnnotationMetadata> metadata =
                fileStore.findMetadata(imageFile.name()).filter(_ -> !Files.exists(imageFile.file()));
        return metadata.map(stored -> ImageFile.validateSize(
                        imageFile.file(), stored.size().width(), stored.size().height()))
                .orElseGet(
                        () -> ImageFile.readHeader(imageFile.file(), selection).size());
    }

    public Mask readAcceptedMask(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        return (annotation == null
                        ? findAcceptedMetadata(imageFile)
                                .map(metadata -> fileStore.readAcceptedMask(imageFile.name(), metadata))
                        : annotation.accepted().map(AcceptedMask::mask))
                .orElseThrow(() -> new FileException(imageFile.file(), "no longer has an accepted mask"));
    }

    /** Returns the hash of the accepted mask's PNG, which is the same before and after it is saved. */
    public String hashAcceptedMask(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        if (annotation != null)
            return annotation
                    .accepted()
                    .map(accepted -> Disk.computeHash(Png.grey(accepted.mask())))
                    .orElse("");
        try {
            return findAcceptedMetadata(imageFile)
                    .map(metadata -> fileStore.hashAcceptedMask(imageFile.name(), metadata))
                    .orElse("");
        } catch (FileException _) {
            return ""; // readAcceptedMask reports the failure.
        }
    }

    /** Whether the image has strokes, a box or a lasso. No disk access. */
    public boolean hasStrokes(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        if (annotation != null) return !annotation.strokes().isBlank();
        return fileStore
                .findMetadata(imageFile.name())
                .filter(AnnotationMetadata::hasStrokes)
                .isPresent();
    }

    /** Returns the hash of the strokes' PNG, which is the same before and after it is saved. */
    public String hashStrokes(NamedFile imageFile) {
        ImageAnnotation annotation = unsaved.get(imageFile.name());
        if (annotation != null) return Disk.computeHash(Png.grey(annotation.strokes()));
        try {
            return fileStore
                    .findMetadata(imageFile.name())
                    .map(metadata -> fileStore.hashStrokes(imageFile.name(), metadata))
                    .orElse("");
        } catch (FileException _) {
            return ""; // read reports the failure.
        }
    }

    private Optional<AnnotationMetadata> findAcceptedMetadata(NamedFile imageFile) {
        return fileStore.findMetadata(imageFile.name()).filter(metadata -> metadata.acceptedStatus() != null);
    }

    /** Makes the annotation visible to readers at once, and returns the action that writes it. */
    public Runnable stage(NamedFile imageFile, ImageAnnotation annotation) {
        unsaved.put(imageFile.name(), annotation);
        return () -> {
            write(imageFile, annotation);
            // Compares by identity, since equals would read every pixel.
            unsaved.computeIfPresent(imageFile.name(), (_, latest) -> isSame(latest, annotation) ? null : latest);
        };
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(ImageAnnotation first, ImageAnnotation second) {
        return first == second;
    }

    /** Writes an annotation. A changed image keeps its old hash until a mask is accepted for its new content. */
    public void write(NamedFile imageFile, ImageAnnotation annotation) {
        Optional<AnnotationMetadata> oldMetadata = fileStore.findMetadata(imageFile.name());
        boolean keepsOldMask =
                annotation.accepted().isPresent() && !annotation.status().isAccepted();
        if (oldMetadata.isPresent() && (keepsOldMask || !Files.exists(imageFile.file()))) {
            fileStore.write(
                    imageFile.name(),
                    annotation,
                    oldMetadata.get().imageHash(),
                    oldMetadata.get().imageLength());
        } else {
            FileHash fileHash =
                    fileHashes.getCached(imageFile.file()).orElseGet(() -> fileHashes.get(imageFile.file()));
            fileStore.write(imageFile.name(), annotation, fileHash.hash(), fileHash.length());
        }
    }

    public void writeCalibration(
            NamedFile imageFile, PageChannelSelection selection, Optional<PixelCalibration> calibration) {
        if (fileStore.findMetadata(imageFile.name()).isEmpty()) write(imageFile, read(imageFile, selection));
        fileStore.writeCalibration(imageFile.name(), calibration.orElse(null));
    }
}

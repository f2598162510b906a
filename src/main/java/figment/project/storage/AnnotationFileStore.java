package figment.project.storage;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.PixelCalibration;
import figment.format.Png;
import figment.format.codec.MaskPngReader;
import figment.format.dataset.DirectoryListing;
import figment.format.io.Json;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.ResizedPlane;
import figment.project.AcceptedMask;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stores each image's strokes, draft and accepted mask as PNG files, committed by an {@link AnnotationMetadata} file.
 *
 * <p>A save stages the changed PNGs under the next revision number, writes the metadata, and only then renames them to
 * their final names. A reader prefers a PNG staged for the metadata's revision. So after a crash at any point it reads
 * either the whole old annotation or the whole new one.
 */
public final class AnnotationFileStore {
    /** Most file systems limit a name to 255 bytes, and suffixes are appended to this one. */
    private static final int MAX_NAME_BYTES = 230;

    private enum Layer {
        STROKES("strokes/"),
        DRAFT("drafts/"),
        MASK("masks/");

        final String directory;

        Layer(String directory) {
            this.directory = directory;
        }
    }

    private final ProjectDirectory projectDirectory;
    private final Map<String, AnnotationMetadata> metadataByName = new ConcurrentHashMap<>();
    private final Map<String, FileException> failuresByName = new ConcurrentHashMap<>();

    /** File names that differ from the image name in Unicode normalization, as macOS writes them. */
    private final Map<String, String> fileNamesByName = new ConcurrentHashMap<>();

    /** The plane last read from or written to each file, so that a stroke does not rewrite the accepted mask. */
    private final Map<String, WeakReference<Plane>> writtenPlanes = new ConcurrentHashMap<>();

    AnnotationFileStore(ProjectDirectory projectDirectory) {
        this.projectDirectory = projectDirectory;
        Path directory = projectDirectory.resolve("state");
        if (!Files.isDirectory(directory)) return;
        DirectoryListing.of(directory).files().parallelStream()
                .filter(file -> file.name().endsWith(".json"))
                .forEach(file -> load(file, NamedFile.toSlashSeparated(directory.relativize(file.file()))));
    }

    private void load(NamedFile file, String fileName) {
        try {
            AnnotationMetadata metadata =
                    Json.read(file.file(), AnnotationMetadata.class, AnnotationMetadata.MAX_BYTES);
            String name = metadata.imageName() != null
                            && shortenName(metadata.imageName()).equals(file.stem())
                    ? metadata.imageName()
                    : file.stem();
            metadataByName.put(name, metadata.withoutPins());
            if (!fileName.equals(file.name())) fileNamesByName.put(name, fileName.replaceFirst("\\.json$", ""));
        } catch (FileException e) {
            failuresByName.put(file.stem(), e);
        }
    }

    /** Returns the names of all annotated images. */
    Set<String> listNames() {
        return metadataByName.keySet();
    }

    public Optional<AnnotationMetadata> findMetadata(String name) {
        return Optional.ofNullable(metadataByName.get(name));
    }

    Collection<FileException> listFailures() {
        return failuresByName.values();
    }

    public boolean isCorrupt(String name) {
        return failuresByName.containsKey(name);
    }

    /** Reads an image's annotation, resized to {@code size} if the image's size has changed. */
    ImageAnnotation read(String name, Size size) {
        Optional<AnnotationMetadata> stored = readMetadata(name);
        if (stored.isEmpty()) return recover(name, size);
        AnnotationMetadata metadata = stored.get();
        int revision = metadata.revision();
        AnnotationStatus acceptedStatus = metadata.acceptedStatus();
        return new ImageAnnotation(
                metadata.status(),
                metadata.hasStrokes() ? readStrokes(name, revision, size) : Trimap.blank(size),
                metadata.pins().stream()
                        .map(pin -> pin.toPin(metadata.size(), size))
                        .toList(),
                metadata.hasDraft() ? Optional.of(readMask(Layer.DRAFT, name, revision, size)) : Optional.empty(),
                acceptedStatus == null
                        ? Optional.empty()
                        : Optional.of(new AcceptedMask(
                                readMask(Layer.MASK, name, revision, size),
                                acceptedStatus,
                                metadata.getBulkConfidence())));
    }

    /** Reads PNGs that have no metadata file, as after a corrupt one was deleted, as an unaccepted draft. */
    private ImageAnnotation recover(String name, Size size) {
        ImageAnnotation annotation = ImageAnnotation.blank(size);
        if (Files.exists(projectDirectory.resolve(getLayerName(Layer.STROKES, name))))
            annotation = annotation.withStrokes(readStrokes(name, 0, size));
        for (Layer layer : List.of(Layer.DRAFT, Layer.MASK)) {
            if (Files.exists(projectDirectory.resolve(getLayerName(layer, name)))) {
                return annotation.withEdit(annotation.strokes(), List.of(), readMask(layer, name, 0, size));
            }
        }
        return annotation;
    }

    Mask readAcceptedMask(String name, AnnotationMetadata metadata) {
        return readMask(Layer.MASK, name, metadata.revision(), metadata.size());
    }

    String hashAcceptedMask(String name, AnnotationMetadata metadata) {
        return readCommitted(Layer.MASK, name, metadata.revision(), Disk::computeHash);
    }

    String hashStrokes(String name, AnnotationMetadata metadata) {
        return readCommitted(Layer.STROKES, name, metadata.revision(), Disk::computeHash);
    }

    private Trimap readStrokes(String name, int revision, Size size) {
        Trimap stored = recordContent(
                Layer.STROKES, name, readCommitted(Layer.STROKES, name, revision, MaskPngReader::readTrimap));
        return ResizedPlane.resizeTrimap(stored, size);
    }

    private Mask readMask(Layer layer, String name, int revision, Size size) {
        return ResizedPlane.resizeMask(readCommitted(layer, name, revision, MaskPngReader::readMask), size);
    }

    private <T extends Plane> T recordContent(Layer layer, String name, T plane) {
        writtenPlanes.put(getLayerName(layer, name), new WeakReference<>(plane));
        return plane;
    }

    private <T> T readCommitted(Layer layer, String name, int revision, Function<Path, T> reader) {
        Path stagedFile = projectDirectory.resolve(getStagedName(layer, name, revision));
        try {
            if (Files.exists(stagedFile)) return reader.apply(stagedFile);
        } catch (FileException e) {
            if (Files.exists(stagedFile)) throw e; // Otherwise the writer has just renamed it.
        }
        return reader.apply(projectDirectory.resolve(getLayerName(layer, name)));
    }

    /** Writes the annotation of an image with this hash and byte length. Calls for one image must not overlap. */
    void write(String name, ImageAnnotation annotation, String hash, long length) {
        Optional<AnnotationMetadata> oldMetadata = readMetadata(name);
        oldMetadata.ifPresent(metadata -> publish(name, metadata));
        int revision = oldMetadata.map(AnnotationMetadata::revision).orElse(0) + 1;
        Trimap strokes = annotation.strokes().isBlank() ? null : annotation.strokes();
        Mask draft = annotation.draft().orElse(null);
        Mask mask = annotation.accepted().map(AcceptedMask::mask).orElse(null);
        stage(Layer.STROKES, name, revision, strokes);
        stage(Layer.DRAFT, name, revision, draft);
        stage(Layer.MASK, name, revision, mask);
        AnnotationMetadata metadata = new AnnotationMetadata(
                AnnotationMetadata.VERSION,
                revision,
                shortenName(name).equals(name) ? null : name,
                hash,
                length,
                annotation.strokes().size(),
                annotation.status(),
                annotation.accepted().map(AcceptedMask::status).orElse(null),
                annotation
                        .accepted()
                        .map(AcceptedMask::confidence)
                        .filter(OptionalDouble::isPresent)
                        .map(OptionalDouble::getAsDouble)
                        .orElse(null),
                strokes != null,
                draft != null,
                annotation.pins().stream().map(AnnotationMetadata.PinJson::of).toList(),
                oldMetadata.map(AnnotationMetadata::calibration).orElse(null));
        commit(name, metadata);
        publish(name, metadata);
        if (strokes != null) recordContent(Layer.STROKES, name, strokes);
        if (mask != null) recordContent(Layer.MASK, name, mask);
    }

    /** Updates the calibration of an image that has metadata. */
    void writeCalibration(String name, @Nullable PixelCalibration calibration) {
        readMetadata(name).ifPresent(metadata -> commit(name, metadata.withCalibration(calibration)));
    }

    private void stage(Layer layer, String name, int revision, @Nullable Plane plane) {
        WeakReference<Plane> written = writtenPlanes.remove(getLayerName(layer, name));
        Path stagedFile = projectDirectory.resolveForWriting(getStagedName(layer, name, revision));
        boolean isUnchanged = written != null && written.refersTo(plane);
        if (plane != null && !isUnchanged) Disk.writeDurably(stagedFile, Png.grey(plane));
        else Disk.deleteIfExists(stagedFile);
    }

    private void commit(String name, AnnotationMetadata metadata) {
        Disk.writeDurably(projectDirectory.resolveForWriting(getMetadataName(name)), Json.toPrettyContent(metadata));
        metadataByName.put(name, metadata.withoutPins());
        failuresByName.remove(name);
    }

    /** Renames the staged files of a committed revision, and deletes the layers that it no longer has. */
    private void publish(String name, AnnotationMetadata metadata) {
        for (Layer layer : Layer.values()) {
            boolean isPresent = switch (layer) {
                case STROKES -> metadata.hasStrokes();
                case DRAFT -> metadata.hasDraft();
                case MASK -> metadata.acceptedStatus() != null;
            };
            Path file = projectDirectory.resolveForWriting(getLayerName(layer, name));
            Path stagedFile = projectDirectory.resolve(getStagedName(layer, name, metadata.revision()));
            if (!isPresent) Disk.deleteIfExists(file);
            else if (Files.exists(stagedFile)) Disk.move(stagedFile, file);
        }
    }

    private Optional<AnnotationMetadata> readMetadata(String name) {
        Path file = projectDirectory.resolve(getMetadataName(name));
        return Files.exists(file)
                ? Optional.of(Json.read(file, AnnotationMetadata.class, AnnotationMetadata.MAX_BYTES))
                : Optional.empty();
    }

    private String getMetadataName(String name) {
        return "state/" + getFileName(name) + ".json";
    }

    private String getLayerName(Layer layer, String name) {
        return layer.directory + getFileName(name) + ".png";
    }

    private String getStagedName(Layer layer, String name, int revision) {
        return getLayerName(layer, name) + "." + revision + ".new";
    }

    private String getFileName(String name) {
        return fileNamesByName.getOrDefault(name, shortenName(name));
    }

    private static String shortenName(String name) {
        String lastSegment = name.substring(name.lastIndexOf('/') + 1);
        if (lastSegment.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES) return name;
        return name.substring(0, name.length() - lastSegment.length()) + Disk.computeHash(lastSegment);
    }
}

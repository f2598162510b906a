package figment.project;

import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PixelCalibration;
import figment.image.Photo;
import figment.job.Job;
import figment.project.storage.AnnotationMetadata;
import figment.project.storage.AnnotationRepository;
import figment.project.storage.ImageIndex;
import figment.project.storage.ImageSourceEditor;
import figment.project.storage.Manifest;
import figment.project.storage.ProjectDirectory;
import figment.project.storage.ProjectWriter;
import figment.project.storage.ThumbnailCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists, reads, adds and removes a project's images. It never moves or deletes an image file. */
public final class ImageService {
    private final ProjectDirectory directory;
    private final ProjectWriter writer;
    private final AnnotationRepository repository;
    private final ImageSourceEditor sourceEditor;
    private volatile ImageIndex index;

    ImageService(ProjectDirectory directory, ProjectWriter writer, AnnotationRepository repository) {
        this.directory = directory;
        this.writer = writer;
        this.repository = repository;
        sourceEditor = new ImageSourceEditor(directory, repository);
        index = ImageIndex.of(writer.manifest(), directory, repository.fileStore());
    }

    /** Returns the images sorted by name, missing ones included. No disk access. */
    public List<NamedFile> list() {
        return index.imageFiles();
    }

    /** Returns the file's last known status. A change that keeps its length is detected only once it has been read. */
    public ImageFileStatus getFileStatus(NamedFile imageFile) {
        if (index.missingNames().contains(imageFile.name())) return ImageFileStatus.MISSING;
        return compareWithAnnotated(imageFile, index.namesWithChangedLength().contains(imageFile.name()));
    }

    /** Returns the file's status after hashing its content. */
    ImageFileStatus verifyFileStatus(NamedFile imageFile) {
        if (!Files.isRegularFile(imageFile.file())) return ImageFileStatus.MISSING;
        computeHash(imageFile);
        return compareWithAnnotated(imageFile, false);
    }

    private ImageFileStatus compareWithAnnotated(NamedFile imageFile, boolean lengthDiffers) {
        return repository.hasChanged(imageFile, lengthDiffers) ? ImageFileStatus.CHANGED : ImageFileStatus.PRESENT;
    }

    /** Returns the SHA-256 of the file, cached by its length and modification time. */
    public String computeHash(NamedFile imageFile) {
        return repository.fileHashes().get(imageFile.file()).hash();
    }

    public Photo read(NamedFile imageFile) {
        return read(imageFile, Job.serial());
    }

    /** Decodes an image, and records its hash as the content that the next annotation belongs to. */
    public Photo read(NamedFile imageFile, Job job) {
        computeHash(imageFile);
        return ImageFile.read(imageFile.file(), writer.options().selection(), job);
    }

    /** Returns a copy of at most 192 pixels a side. */
    public Photo readThumbnail(NamedFile imageFile) {
        return ThumbnailCache.get(imageFile, writer.options().selection(), directory);
    }

    /** Reads the annotated image with this content hash, which is how a model refers to its training images. */
    public Optional<Photo> readByHash(String hash) {
        return list().stream()
                .filter(imageFile -> findMetadata(imageFile)
                        .filter(metadata -> metadata.imageHash().equals(hash))
                        .isPresent())
                .filter(imageFile -> verifyFileStatus(imageFile) == ImageFileStatus.PRESENT)
                .findFirst()
                .map(this::read);
    }

    /** Returns the pixel size set for this image, or else the one in its file, or else the project's default. */
    public Optional<PixelCalibration> getCalibration(NamedFile imageFile) {
        return findMetadata(imageFile)
                .map(AnnotationMetadata::calibration)
                .or(() -> ImageFile.readHeader(
                                imageFile.file(), writer.options().selection())
                        .calibration())
                .or(() -> writer.manifest().calibration());
    }

    /** Sets or clears one image's pixel size, and blocks until it is saved. */
    public void setCalibration(NamedFile imageFile, Optional<PixelCalibration> calibration) {
        writer.submit(
                imageFile,
                () -> repository.writeCalibration(imageFile, writer.options().selection(), calibration));
        writer.flush();
    }

    /** Sets or clears the pixel size of images that have none of their own. */
    public void setDefaultCalibration(Optional<PixelCalibration> calibration) {
        writer.updateManifest(manifest -> manifest.with(calibration));
    }

    /** Adds images and directories, and returns the number of new images. A removed image regains its annotation. */
    public int add(List<Path> paths) {
        int oldCount = list().size();
        updateSources(sourceEditor.add(writer.manifest(), paths));
        return list().size() - oldCount;
    }

    public void remove(Collection<NamedFile> imageFiles) {
        updateSources(sourceEditor.remove(writer.manifest(), imageFiles));
    }

    /** Replaces all images by {@code imageFiles}, which are in {@code imageDirectory}. Annotations are kept by name. */
    public void replace(Path imageDirectory, List<NamedFile> imageFiles) {
        updateSources(sourceEditor.replace(writer.manifest(), imageDirectory, imageFiles));
    }

    /**
     * Searches {@code searchDirectory} recursively for missing or changed images by content hash, so that renamed files
     * are found too. Returns the number found.
     */
    public int relinkMissing(Path searchDirectory, Job job) {
        writer.flush();
        List<NamedFile> missingFiles = list().stream()
                .filter(imageFile -> getFileStatus(imageFile) != ImageFileStatus.PRESENT)
                .toList();
        Map<String, Path> pathsByName = sourceEditor.findByHash(missingFiles, searchDirectory, job);
        if (!pathsByName.isEmpty()) updateSources(sourceEditor.relink(writer.manifest(), pathsByName));
        return pathsByName.size();
    }

    List<String> getWarnings() {
        return index.warnings();
    }

    /** Returns the paths, besides the images, that an export must not overwrite. */
    List<Path> listProtectedPaths() {
        return Stream.concat(directory.listReservedPaths().stream(), index.removedFiles().stream())
                .toList();
    }

    private Optional<AnnotationMetadata> findMetadata(NamedFile imageFile) {
        return repository.fileStore().findMetadata(imageFile.name());
    }

    private void updateSources(Manifest updated) {
        writer.flush();
        // Listing comes first, so that a change that exceeds the limits is refused before it is saved.
        ImageIndex newIndex = ImageIndex.of(updated, directory, repository.fileStore());
        writer.updateManifest(manifest -> manifest.with(updated.sources(), updated.removedNames()));
        index = newIndex;
    }
}

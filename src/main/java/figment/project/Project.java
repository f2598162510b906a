package figment.project;

import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedExample;
import figment.format.dataset.DirectoryListing;
import figment.job.Job;
import figment.project.storage.AnnotationRepository;
import figment.project.storage.ImageSource;
import figment.project.storage.Manifest;
import figment.project.storage.ProjectDirectory;
import figment.project.storage.ProjectWriter;
import figment.project.storage.ProjectWriter.Access;
import figment.project.workflow.PredictionCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A project directory: the images of one object class, their annotations, and the model trained on them. This facade
 * opens, saves and closes it; the services do the rest.
 *
 * <p>All of them are thread-safe. Their methods may access the disk unless documented otherwise, and throw {@link
 * FileException}.
 */
public final class Project implements AutoCloseable {
    private final ProjectDirectory directory;
    private final ProjectWriter writer;
    private final ImageService images;
    private final AnnotationService annotations;
    private final ModelService models;
    private final ExportService exports;

    private Project(ProjectDirectory directory, Manifest manifest, Access access) {
        this.directory = directory;
        writer = new ProjectWriter(directory, manifest, access);
        try {
            AnnotationRepository repository = new AnnotationRepository(directory);
            images = new ImageService(directory, writer, repository);
            annotations = new AnnotationService(writer, repository, images);
            models = new ModelService(directory, writer, repository, annotations);
            exports = new ExportService(directory.path(), writer, repository, images, annotations, models);
        } catch (RuntimeException | Error e) {
            directory.close();
            throw e;
        }
    }

    /** Whether {@code path} is a project directory, or the {@code project.json} in one. */
    public static boolean isProject(Path path) {
        return Files.exists(toDirectory(path).resolve(DirectoryListing.PROJECT_FILE));
    }

    private static Path toDirectory(Path path) {
        return Disk.getFileName(path).equals(DirectoryListing.PROJECT_FILE) ? Disk.getParent(path) : path;
    }

    /**
     * Opens a project for editing. For an image or a directory of images, opens the project next to it, which is
     * created at the first edit if it does not exist.
     */
    public static Project open(Path path) {
        if (isProject(path)) return openExisting(new ProjectDirectory(toDirectory(path)));
        Path location = ImageSource.normalizeLocation(path);
        Path imagePath = ImageSource.findImagePath(location);
        ProjectDirectory directory = ProjectDirectory.findForImages(location);
        return directory.isUnused() ? createOnFirstWrite(directory.path(), imagePath) : openExisting(directory);
    }

    private static Project openExisting(ProjectDirectory directory) {
        return new Project(directory, Manifest.read(directory), Access.WRITE);
    }

    /** Opens a project read-only, without locking it. */
    public static Project read(Path path) {
        return read(path, UnaryOperator.identity());
    }

    /** Opens a project read-only, with {@code override} applied to its options in memory. */
    public static Project read(Path path, UnaryOperator<ProjectOptions> override) {
        if (!isProject(path)) {
            throw new FileException(
                    path,
                    Files.exists(path) ? "is not a project: it has no project.json" : "no such file or directory");
        }
        ProjectDirectory directory = new ProjectDirectory(toDirectory(path));
        Manifest manifest = Manifest.read(directory);
        return new Project(directory, manifest.with(override.apply(manifest.options())), Access.READ);
    }

    /** Returns a project whose directory is created at the first change. */
    public static Project createOnFirstWrite(Path directory, Path imagePath) {
        return new Project(
                new ProjectDirectory(directory), Manifest.of(ProjectOptions.DEFAULT, imagePath), Access.CREATE);
    }

    public static Project create(Path directory, Path imagePath, String className) {
        Manifest manifest = Manifest.of(ProjectOptions.DEFAULT.withClassName(className), imagePath);
        Project project = new Project(new ProjectDirectory(directory), manifest, Access.CREATE);
        project.writer.prepare();
        return project;
    }

    /** Copies a project that contains its images, such as a sample, unless {@code target} is already a project. */
    public static Path copy(Path source, Path target) {
        if (!isProject(target)) ProjectDirectory.copyProject(source, target);
        return target;
    }

    /** Returns the checked and imported masks. {@link ModelService#selectExamples} adds the strokes that train the model. */
    public List<NamedExample> examples() {
        return annotations.listExamples();
    }

    /** Returns the model that the studio would use, training it if it is not cached. */
    public Model model(Job job) {
        return models.getOrTrain(job);
    }

    public ImageService images() {
        return images;
    }

    public AnnotationService annotations() {
        return annotations;
    }

    public ModelService models() {
        return models;
    }

    public ExportService exports() {
        return exports;
    }

    /** Creates an in-memory prediction cache that is backed by the project's disk cache. */
    public PredictionCache createPredictionCache() {
        return new PredictionCache(directory, writer, images, annotations, models);
    }

    /** Returns the project directory, which may not exist yet. No disk access. */
    public Path directory() {
        return directory.path();
    }

    /** Whether the directory has been created. No disk access. */
    public boolean isOnDisk() {
        return writer.isOnDisk();
    }

    /** Returns messages about unwritable storage and about skipped, missing or changed files. No disk access. */
    public List<String> getWarnings() {
        return Stream.concat(writer.warnings().stream(), images.getWarnings().stream())
                .toList();
    }

    /** Returns the current options. No disk access. */
    public ProjectOptions options() {
        return writer.options();
    }

    /** Applies the options at once, and saves them in the background. No disk access. */
    public void setOptions(ProjectOptions options) {
        writer.updateManifest(manifest -> manifest.with(options));
    }

    public void addSaveListener(SaveListener listener) {
        writer.addListener(listener);
    }

    /** Blocks until all changes are saved, and throws if one cannot be. */
    public void flush() {
        writer.flush();
    }

    /** Continues in {@code newDirectory} with all changes so far, which recovers from a full or read-only disk. */
    public void saveAs(Path newDirectory) {
        writer.moveTo(newDirectory);
    }

    /** Saves pending changes and releases the lock. If saving fails, the project stays open. */
    @Override
    public void close() {
        flush();
        abandon();
    }

    /** Releases the lock and discards unsaved changes. */
    public void abandon() {
        writer.abandon();
    }
}

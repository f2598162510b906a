package figment.project.storage;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.dataset.DirectoryListing;
import figment.format.io.DirectoryLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's directory: its reserved paths, and the lock that admits one writing process at a time. */
public final class ProjectDirectory implements AutoCloseable {
    public static final String CACHE = "cache";
    static final List<String> DATA_DIRECTORIES = List.of("state", "strokes", "drafts", "masks", "models");

    private volatile Path path;
    private @Nullable DirectoryLock lock;

    public ProjectDirectory(Path path) {
        this.path = Disk.toRealPath(path);
    }

    /** Returns the existing project directory next to {@code images}, or else the first unused candidate for one. */
    public static ProjectDirectory findForImages(Path images) {
        String name = (Files.isDirectory(images)
                        ? Disk.getFileName(images)
                        : NamedFile.of(images).stem()) + "-figment";
        for (int number = 1; ; number++) {
            ProjectDirectory directory =
                    new ProjectDirectory(Disk.getParent(images).resolve(number == 1 ? name : name + "-" + number));
            boolean referencesImages = Files.exists(directory.getManifestFile())
                    && Manifest.read(directory).sources().stream()
                            .anyMatch(source -> source.path().startsWith(images));
            if (referencesImages || directory.isUnused()) return directory;
        }
    }

    public Path path() {
        return path;
    }

    Path getManifestFile() {
        return path.resolve(DirectoryListing.PROJECT_FILE);
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    /** Resolves a path, and throws if a symbolic link in an untrusted project would lead outside the directory. */
    public Path resolveForWriting(String name) {
        return Disk.requireInside(path, resolve(name));
    }

    /** Returns the files and directories that Figment manages. */
    public List<Path> listReservedPaths() {
        return Stream.concat(Stream.of(DirectoryListing.PROJECT_FILE, CACHE), DATA_DIRECTORIES.stream())
                .map(this::resolve)
                .toList();
    }

    public boolean isReserved(Path file) {
        return file.startsWith(path) && listReservedPaths().stream().anyMatch(file::startsWith);
    }

    /** Whether a project can be created here without modifying an existing file. */
    public boolean isUnused() {
        return listReservedPaths().stream().noneMatch(Files::exists);
    }

    /** Acquires the lock, or verifies that this object still holds it. */
    synchronized void lock() {
        if (lock == null) lock = DirectoryLock.acquire(path, DirectoryLock.Purpose.PROJECT);
        else lock.requireHeld();
    }

    /** Creates and locks the directory of a new project. The caller writes the manifest. */
    void create() {
        if (!isUnused())
            throw new FileException(
                    path,
                    "already contains a project, or directories that a project would use; choose another directory");
        lock();
        Path gitignore = resolve(".gitignore");
        if (!Files.exists(gitignore)) Disk.write(gitignore, Disk.Content.of("/cache/\n.figment-*\n"));
    }

    /** Copies the project's data to {@code target}, which becomes this directory. */
    synchronized void moveTo(Path target) {
        ProjectDirectory other = new ProjectDirectory(target);
        try {
            other.create();
            for (String name : DATA_DIRECTORIES)
                if (Files.isDirectory(resolve(name))) copy(resolve(name), other.resolve(name), _ -> true);
        } catch (FileException e) {
            other.close();
            throw e;
        }
        close();
        path = other.path;
        lock = other.lock;
    }

    /** Copies a project. The manifest is written last, so that an interrupted copy is not a project. */
    public static void copyProject(Path original, Path target) {
        copy(original, target, name -> !name.startsWith(CACHE + "/") && !name.equals(DirectoryListing.PROJECT_FILE));
        Disk.write(
                target.resolve(DirectoryListing.PROJECT_FILE),
                Disk.Content.copyOf(original.resolve(DirectoryListing.PROJECT_FILE)));
    }

    private static void copy(Path from, Path to, Predicate<String> filter) {
        for (NamedFile file : DirectoryListing.of(from).files()) {
            if (filter.test(file.name()))
                Disk.writeDurably(to.resolve(from.relativize(file.file())), Disk.Content.copyOf(file.file()));
        }
    }

    @Override
    public synchronized void close() {
        if (lock == null) return;
        try {
            lock.close();
        } finally {
            lock = null;
        }
    }
}

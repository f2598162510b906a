package figment.project.storage;

import figment.format.FileException;
import figment.format.io.DirectoryLockedException;
import figment.project.ProjectOptions;
import figment.project.SaveListener;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** The single path for writes to a project: creates and locks its directory, queues writes, and holds the manifest. */
public final class ProjectWriter {
    /** The mode in which a project is opened. */
    public enum Access {
        READ,
        WRITE,
        /** Writable; the directory is created at the first change. */
        CREATE
    }

    private final ProjectDirectory projectDirectory;
    private final Access access;
    private final WriteBehindQueue queue;
    private volatile Manifest manifest;
    private volatile boolean isOnDisk;
    private volatile List<String> warnings = List.of();

    public ProjectWriter(ProjectDirectory projectDirectory, Manifest manifest, Access access) {
        this.projectDirectory = projectDirectory;
        this.manifest = manifest;
        this.access = access;
        queue = new WriteBehindQueue(this::prepare, projectDirectory::path);
        isOnDisk = access != Access.CREATE;
        if (access == Access.WRITE) lock();
    }

    /** A read-only directory still opens, for viewing and export. */
    private void lock() {
        try {
            projectDirectory.lock();
        } catch (DirectoryLockedException e) {
            throw e;
        } catch (FileException e) {
            warnings = List.of("Changes cannot be saved to " + e.getMessage());
        }
    }

    public Manifest manifest() {
        return manifest;
    }

    public ProjectOptions options() {
        return manifest.options();
    }

    public boolean isOnDisk() {
        return isOnDisk;
    }

    public List<String> warnings() {
        return warnings;
    }

    public void addListener(SaveListener listener) {
        queue.addListener(listener);
    }

    /** Queues a write, replacing any pending write with the same key. */
    public void submit(Object key, Runnable write) {
        requireWritableQueue().submit(key, write);
    }

    /** Updates the manifest in memory at once, and saves it in the background. */
    public synchronized void updateManifest(UnaryOperator<Manifest> update) {
        Manifest updated = update.apply(manifest);
        submit(Manifest.class, () -> updated.write(projectDirectory));
        manifest = updated;
    }

    public void flush() {
        queue.flush();
    }

    /** Flushes pending writes, then runs {@code action} with no concurrent writes. */
    public void writeExclusively(Runnable action) {
        requireWritableQueue().runExclusively(() -> {
            prepare();
            flush();
            action.run();
        });
    }

    public void moveTo(Path directory) {
        requireWritableQueue().runExclusively(() -> {
            projectDirectory.moveTo(directory);
            manifest.write(projectDirectory);
            isOnDisk = true;
        });
        flush();
    }

    /** Releases the lock and discards pending writes. */
    public void abandon() {
        queue.close();
        queue.runExclusively(projectDirectory::close);
    }

    private WriteBehindQueue requireWritableQueue() {
        if (access == Access.READ) throw new IllegalStateException(projectDirectory.path() + " was opened for reading");
        return queue;
    }

    /** Locks the directory, creating it if necessary. */
    public void prepare() {
        if (isOnDisk) {
            projectDirectory.lock();
            warnings = List.of();
            return;
        }
        projectDirectory.create();
        manifest.write(projectDirectory);
        isOnDisk = true;
        queue.notifyListeners(listener -> listener.onCreated(projectDirectory.path()));
    }
}

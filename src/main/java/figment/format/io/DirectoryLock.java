package figment.format.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import figment.format.Disk;
import figment.format.FileException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Admits one writer to a directory at a time, on file systems with or without locks.
 *
 * <p>A writer creates a uniquely named lock file, then lists the directory, and withdraws if it finds the lock file of
 * a live process. Of two concurrent writers, at least one finds the other. A lock file is stale, and is deleted, when
 * its {@link LockOwner} has terminated or has not renewed it for {@value #LEASE_SECONDS} seconds. A lock file that the
 * operating system reports as locked is never stale.
 */
public final class DirectoryLock implements AutoCloseable {
    static final int LEASE_SECONDS = 60;
    private static final int RENEWAL_SECONDS = 10;
    private static final int MAX_ATTEMPTS = 4;
    private static final int MAX_BACKOFF_MILLIS = 50;
    private static final int MAX_CONTENT_BYTES = 1 << 12;

    /** Closing any channel to a file releases this process's locks on it, so these files must not be opened again. */
    private static final Set<Path> OPEN_LOCK_FILES = new HashSet<>();

    /** Locks a byte beyond the content, because on Windows a locked range cannot be read. */
    static final FileLocker SYSTEM_LOCKER = (channel, isShared) -> channel.tryLock(MAX_CONTENT_BYTES, 1, isShared);

    private final Path directory;
    private final Purpose purpose;
    private final FileLocker locker;
    private final Path file;
    private final FileChannel channel;
    private final LockOwner owner;
    private final ScheduledExecutorService renewalExecutor = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("figment-lock-renewal").factory());

    /** What is written to the directory. Locks with different purposes are independent. */
    public enum Purpose {
        PROJECT(".figment-lock-project-", "is open in another Figment; close it there first"),
        EXPORT(".figment-lock-export-", "is being written by another Figment; wait, or choose another directory");

        private final String filePrefix;
        private final String conflictMessage;

        Purpose(String filePrefix, String conflictMessage) {
            this.filePrefix = filePrefix;
            this.conflictMessage = conflictMessage;
        }
    }

    /** Takes an operating system lock; returns null if it is held, and throws if the file system has no locks. */
    @FunctionalInterface
    interface FileLocker {
        @Nullable
        FileLock tryLock(FileChannel channel, boolean isShared) throws IOException;
    }

    private DirectoryLock(Path directory, Purpose purpose, FileLocker locker) throws IOException {
        this.directory = directory;
        this.purpose = purpose;
        this.locker = locker;
        file = directory
                .toRealPath()
                .resolve(purpose.filePrefix
                        + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        channel = FileChannel.open(file, CREATE_NEW, WRITE);
        file.toFile().deleteOnExit();
        OPEN_LOCK_FILES.add(file);
        owner = LockOwner.ofCurrentProcess(tryLockOwnFile());
    }

    /**
     * Locks {@code directory}, creating it if necessary. Until it is closed, the lock is a hidden file there.
     *
     * @throws DirectoryLockedException if another writer, in this process or another, holds the lock
     * @throws FileException if the directory is not writable
     */
    public static DirectoryLock acquire(Path directory, Purpose purpose) {
        return acquire(directory, purpose, SYSTEM_LOCKER);
    }

    static DirectoryLock acquire(Path directory, Purpose purpose, FileLocker locker) {
        for (int attempt = 1; ; attempt++) {
            try {
                return tryAcquire(directory, purpose, locker);
            } catch (IOException e) {
                throw new FileException(directory, e);
            } catch (DirectoryLockedException e) {
                if (attempt == MAX_ATTEMPTS) throw e;
                // Two writers that start together both withdraw.
                LockSupport.parkNanos(
                        ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(MAX_BACKOFF_MILLIS)));
            }
        }
    }

    private static DirectoryLock tryAcquire(Path directory, Purpose purpose, FileLocker locker) throws IOException {
        if (!Files.isDirectory(directory)) Files.createDirectories(directory);
        synchronized (OPEN_LOCK_FILES) {
            DirectoryLock lock = new DirectoryLock(directory, purpose, locker);
            try {
                lock.writeOwner();
                lock.requireNoOtherOwner();
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
            var _ = lock.renewalExecutor.scheduleWithFixedDelay(
                    lock::renewLease, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
            return lock;
        }
    }

    /** Whether {@code fileName} is the name of a lock file. */
    public static boolean isLockFile(String fileName) {
        return fileName.startsWith(".figment-lock-");
    }

    /**
     * Throws if the lock was lost, which happens when this process is suspended for longer than the lease and another
     * writer takes over. Call it before each batch of writes.
     */
    public void requireHeld() {
        if (!Files.exists(file)) {
            throw new FileException(
                    directory, "is no longer locked by this Figment: it was moved, or another Figment took it over");
        }
    }

    private boolean tryLockOwnFile() {
        try {
            return locker.tryLock(channel, false) != null;
        } catch (IOException _) {
            return false; // The file system has no locks.
        }
    }

    /** Writing, unlike setting the modification time, takes the time from the file server's clock. */
    private void writeOwner() throws IOException {
        channel.write(StandardCharsets.UTF_8.encode(owner.toText()), 0);
        channel.force(true);
    }

    void renewLease() {
        try {
            writeOwner();
        } catch (IOException e) {
            System.getLogger(DirectoryLock.class.getName()).log(System.Logger.Level.DEBUG, "cannot renew " + file, e);
        }
    }

    private void requireNoOtherOwner() throws IOException {
        try (DirectoryStream<Path> lockFiles =
                Files.newDirectoryStream(Disk.getParent(file), purpose.filePrefix + "*")) {
            for (Path other : lockFiles) {
                if (other.equals(file) || !Files.isRegularFile(other, NOFOLLOW_LINKS)) continue;
                requireStale(other);
                Files.deleteIfExists(other);
            }
        }
    }

    private void requireStale(Path other) throws IOException {
        if (OPEN_LOCK_FILES.contains(other)) throw new DirectoryLockedException(directory, purpose.conflictMessage);
        try (FileChannel otherChannel = FileChannel.open(other, READ, NOFOLLOW_LINKS)) {
            if (isLocked(otherChannel)) throw new DirectoryLockedException(directory, purpose.conflictMessage);
            if (readOwner(otherChannel)
                    .filter(otherOwner -> otherOwner.hasTerminated(owner))
                    .isPresent()) return;
            Duration age = Duration.between(
                    Files.getLastModifiedTime(other).toInstant(),
                    Files.getLastModifiedTime(file).toInstant());
            if (age.abs().toSeconds() < LEASE_SECONDS) {
                throw new DirectoryLockedException(
                        directory,
                        purpose.conflictMessage + " (if it was killed, its lock expires in "
                                + (LEASE_SECONDS - age.toSeconds()) + " s)");
            }
        } catch (NoSuchFileException _) {
            return; // Its owner has released it since the listing.
        }
    }

    private boolean isLocked(FileChannel otherChannel) {
        try {
            return locker.tryLock(otherChannel, true) == null;
        } catch (OverlappingFileLockException _) {
            return true; // This process holds it under another path.
        } catch (IOException _) {
            return owner.hasFileLock(); // Where locks work, a failed query is no evidence that the lock is free.
        }
    }

    private static Optional<LockOwner> readOwner(FileChannel otherChannel) throws IOException {
        byte[] content = Channels.newInputStream(otherChannel).readNBytes(MAX_CONTENT_BYTES);
        return LockOwner.parseText(new String(content, StandardCharsets.UTF_8));
    }

    /** Releases the lock and deletes its file. A file that cannot be deleted becomes stale. */
    @Override
    public void close() {
        renewalExecutor.shutdown();
        synchronized (OPEN_LOCK_FILES) {
            try {
                channel.close();
            } catch (IOException e) {
                throw new FileException(directory, e);
            } finally {
                var _ = file.toFile().delete();
                OPEN_LOCK_FILES.remove(file);
            }
        }
    }
}

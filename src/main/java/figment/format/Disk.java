package figment.format;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.core.JacksonException;

/**
 * File system utilities that report failures as {@link FileException}. Writes are atomic: the content goes to a
 * temporary file in the same directory, which is then renamed.
 */
public final class Disk {
    private static final int BUFFER_BYTES = 1 << 16;

    private Disk() {}

    /**
     * Writes a reproducible file, such as an export, and creates its parent directories. Atomic if the process is
     * killed, but not synced to the storage device.
     */
    public static void write(Path file, Content content) {
        write(file, content, false);
    }

    /**
     * Like {@link #write(Path, Content)}, but syncs the content before the rename and the directory after it, to
     * protect user data from power loss.
     */
    public static void writeDurably(Path file, Content content) {
        write(file, content, true);
    }

    private static void write(Path file, Content content, boolean sync) {
        Path temporaryFile = file.resolveSibling(
                ".figment-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            createDirectories(getParent(file), sync);
            try (FileChannel channel = FileChannel.open(temporaryFile, CREATE_NEW, WRITE)) {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
                content.writeTo(out);
                out.flush();
                if (sync) channel.force(false);
            }
            rename(temporaryFile, file, sync);
        } catch (IOException e) {
            throw new FileException(file, e);
        } catch (JacksonException | UncheckedIOException e) {
            if (e.getCause() instanceof IOException cause) throw new FileException(file, cause);
            throw e;
        } finally {
            var _ = temporaryFile.toFile().delete();
        }
    }

    private static void createDirectories(Path directory, boolean sync) throws IOException {
        if (Files.isDirectory(directory)) return;
        if (sync && directory.getParent() != null) createDirectories(getParent(directory), true);
        Files.createDirectories(directory);
        if (sync) syncDirectory(getParent(directory));
    }

    private static void rename(Path source, Path target, boolean sync) throws IOException {
        SharingViolationRetry.PLATFORM_DEFAULT.run(() -> Files.move(source, target, ATOMIC_MOVE));
        if (sync) syncDirectory(getParent(target));
    }

    private static void syncDirectory(Path directory) {
        try (FileChannel channel = FileChannel.open(directory, READ)) {
            channel.force(true);
        } catch (IOException _) {
            return; // Windows and some network file systems cannot sync a directory.
        }
    }

    /** Renames {@code source} to {@code target} atomically, and syncs the directory of {@code target}. */
    public static void move(Path source, Path target) {
        try {
            rename(source, target, true);
        } catch (IOException e) {
            throw new FileException(target, e);
        }
    }

    public static void deleteIfExists(Path file) {
        try {
            SharingViolationRetry.PLATFORM_DEFAULT.run(() -> Files.deleteIfExists(file));
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }

    /** Returns {@code file}, or throws if its parent is outside {@code directory} after resolving symbolic links. */
    public static Path requireInside(Path directory, Path file) {
        if (!toRealPath(getParent(file)).startsWith(toRealPath(directory))) {
            throw new FileException(file, "would be written outside " + directory + ", through a symbolic link");
        }
        return file;
    }

    /** Returns the absolute path with symbolic links resolved in the longest prefix that exists. */
    public static Path toRealPath(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            if (Files.exists(absolute)) return absolute.toRealPath();
        } catch (IOException e) {
            throw new FileException(path, e);
        }
        return absolute.getParent() == null
                ? absolute
                : toRealPath(getParent(absolute)).resolve(getFileName(absolute)).normalize();
    }

    /**
     * Returns {@code file}, or throws if it is not a regular file. Reading a pipe or a device could block indefinitely.
     */
    public static Path requireRegularFile(Path file) {
        if (Files.isRegularFile(file)) return file;
        throw new FileException(file, Files.exists(file) ? "is not a regular file" : "no such file or directory");
    }

    /** Returns the file size in bytes. */
    public static long getFileSize(Path file) {
        try {
            return Files.size(file);
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }

    /** Returns the absolute parent directory. A root is its own parent. */
    public static Path getParent(Path path) {
        Path absolute = path.toAbsolutePath();
        return Objects.requireNonNullElse(absolute.getParent(), absolute);
    }

    /**
     * Returns {@code path} relative to {@code directory}, separated by slashes; both must be absolute. A path on
     * another Windows drive is returned unchanged.
     */
    public static String toRelativePath(Path directory, Path path) {
        if (!Objects.equals(directory.getRoot(), path.getRoot())) return path.toString();
        return directory.equals(path) ? "." : NamedFile.toSlashSeparated(directory.relativize(path));
    }

    /** Returns the last path element, or an empty string for a root. */
    public static String getFileName(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    /** Returns the SHA-256 of the file's content, in hexadecimal. */
    public static String computeHash(Path file) {
        try {
            return computeHash(Content.copyOf(file));
        } catch (UncheckedIOException e) {
            throw new FileException(file, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Returns the SHA-256 of the text's UTF-8 encoding, in hexadecimal. */
    public static String computeHash(String text) {
        return computeHash(Content.of(text));
    }

    /** Returns the SHA-256 of the content, in hexadecimal. */
    public static String computeHash(Content content) {
        MessageDigest digest = createSha256Digest();
        try {
            content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest createSha256Digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("the Java platform is required to provide SHA-256", e);
        }
    }

    /** File content that is generated on demand. */
    @FunctionalInterface
    public interface Content {
        /** Writes the content and leaves {@code out} open. */
        void writeTo(OutputStream out) throws IOException;

        default byte[] toBytes() {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try {
                writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return out.toByteArray();
        }

        /** Returns the UTF-8 encoding of {@code text}. */
        static Content of(String text) {
            return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
        }

        static Content copyOf(Path file) {
            return out -> Files.copy(requireRegularFile(file), out);
        }
    }
}

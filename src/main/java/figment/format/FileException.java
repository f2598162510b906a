package figment.format;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Thrown when a file cannot be read or written. The message is one user-facing line: {@code FILE: PROBLEM}. */
public class FileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FileException(Path file, String problem) {
        this(file, problem, null);
    }

    public FileException(Path file, IOException cause) {
        this(file, describeCause(cause), cause);
    }

    public FileException(Path file, String problem, @Nullable Throwable cause) {
        super((file + ": " + problem).replaceAll("\\p{Cc}+", " "), cause);
    }

    public static FileException outOfMemory(Path file) {
        return new FileException(file, describeOutOfMemory());
    }

    /** Returns the out-of-memory message without its subject, which the caller prepends. */
    public static String describeOutOfMemory() {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        // The jpackage application has no launcher script to read FIGMENT_OPTS.
        String environmentVariable =
                System.getProperty("jpackage.app-path") == null ? "FIGMENT_OPTS" : "JAVA_TOOL_OPTIONS";
        return "needs more than the " + megabytes + " MB of memory in the Java heap; increase it with -Xmx in "
                + environmentVariable;
    }

    /** Returns the user-facing message, which is never null. */
    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }

    private static String describeCause(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case NotDirectoryException _ -> "is not a directory";
            case FileAlreadyExistsException e -> "the file " + e.getFile() + " already exists";
            case FileSystemException e -> Objects.requireNonNullElse(e.getReason(), "cannot be accessed");
            case EOFException _ -> "is truncated";
            default -> Objects.requireNonNullElse(cause.getMessage(), "cannot be accessed");
        };
    }
}

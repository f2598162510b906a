package figment.format.io;

import figment.format.FileException;
import java.nio.file.Path;

/** Thrown when another writer holds a {@link DirectoryLock}. */
public final class DirectoryLockedException extends FileException {
    private static final long serialVersionUID = 1;

    DirectoryLockedException(Path directory, String problem) {
        super(directory, problem);
    }
}

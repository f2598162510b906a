package figment.studio.view.window;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the initial directory for the next file dialog. Without one, GTK opens its recent-files view, which rejects a
 * typed directory path.
 */
final class InitialDirectory {
    private File directory;

    InitialDirectory(Path defaultDirectory) {
        directory = defaultDirectory.toFile();
    }

    /** Returns the directory or its nearest existing ancestor, because JavaFX throws if it does not exist. */
    Optional<File> get() {
        return Stream.iterate(directory, Objects::nonNull, File::getParentFile)
                .filter(File::isDirectory)
                .findFirst();
    }

    /** Makes the parent of {@code selection} the next initial directory, and returns the selection (empty if null). */
    Optional<Path> recordSelection(@Nullable File selection) {
        if (selection != null) directory = Objects.requireNonNullElse(selection.getParentFile(), selection);
        return Optional.ofNullable(selection).map(File::toPath);
    }
}

package figment.project.workflow;

import figment.format.NamedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where the masks of a batch come from, so that an export can decide whether an existing output is up to date.
 *
 * @param sourcePath returns the directory of an image's project, or the file of a standalone image
 * @param predictionKey returns, without running inference, a key of everything but the image file that determines a
 *     predicted item; empty for a stored mask, which is loaded and hashed instead
 * @param wholeProjects the projects of which the batch has every mask in scope, so that any other is withdrawn
 * @param inputDirectories the directories that were searched for the images
 */
public record BatchProvenance(
        Function<NamedFile, Path> sourcePath,
        Function<NamedFile, Optional<String>> predictionKey,
        List<Path> wholeProjects,
        List<Path> inputDirectories) {}

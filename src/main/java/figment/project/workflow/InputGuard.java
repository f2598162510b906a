package figment.project.workflow;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.export.ExportFormat;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Identifies the paths that an export must not replace: its inputs, and the annotations that accompany them. */
final class InputGuard {
    /** Broader than the names that import recognizes, because a false match only refuses an overwrite. */
    private static final Pattern ANNOTATION_NAME = Pattern.compile(
            "(?i)mask|label|annot|truth|ground|trimap|segmentation|(?<![a-z])(gt|segs?|anns?)(?![a-z])");

    /** Covers {@code set/images/train}, whose annotations are in {@code set/masks/train}. */
    private static final int MAX_DATASET_ROOT_DISTANCE = 2;

    private final Set<Path> inputPaths = new HashSet<>();
    private final Set<Path> inputDirectories = new HashSet<>();
    private final Set<Path> imageDirectories = new HashSet<>();
    private final Set<Path> datasetRoots = new HashSet<>();

    InputGuard(ExportBatch batch) {
        batch.protectedPaths().forEach(path -> inputPaths.add(Disk.toRealPath(path)));
        batch.provenance().inputDirectories().forEach(path -> inputDirectories.add(Disk.toRealPath(path)));
        batch.listAllFiles().forEach(this::addImage);
    }

    private void addImage(NamedFile image) {
        Path realPath = Disk.toRealPath(image.file());
        inputPaths.add(realPath);
        int nameDepth = image.name().split("/", -1).length;
        // A symbolic link to an image can have annotations at either end.
        for (Path directory : new Path[] {Disk.getParent(realPath), Disk.toRealPath(Disk.getParent(image.file()))}) {
            if (imageDirectories.add(directory))
                streamAncestors(directory)
                        .limit(nameDepth + MAX_DATASET_ROOT_DISTANCE)
                        .forEach(datasetRoots::add);
        }
    }

    boolean isInput(Path path) {
        return streamAncestors(Disk.toRealPath(path)).anyMatch(inputPaths::contains);
    }

    void requireNotInput(Path output) {
        if (isInput(output))
            throw new FileException(
                    output, "is one of the inputs, which are never written to; choose another directory");
    }

    /** Whether a later listing of the input would descend into {@code directory}. */
    boolean isInsideInput(Path directory) {
        return streamAncestors(Disk.toRealPath(directory))
                .anyMatch(ancestor -> imageDirectories.contains(ancestor) || inputDirectories.contains(ancestor));
    }

    /**
     * Whether {@code file} is where the images' annotations are kept: beside them, inside an input directory, or in a
     * nearby directory or JSON file that is named like annotations.
     */
    boolean isAnnotationPath(Path file) {
        String fileName = Disk.getFileName(file);
        if (fileName.endsWith(".csv")) return false;
        Path directory = Disk.toRealPath(Disk.getParent(file));
        if (imageDirectories.contains(directory) || streamAncestors(directory).anyMatch(inputDirectories::contains))
            return true;
        Path namedPath = fileName.endsWith(".json") ? directory.resolve(fileName) : directory;
        return streamAncestors(directory)
                .filter(datasetRoots::contains)
                .limit(1)
                .anyMatch(root ->
                        isAnnotationName(root.relativize(namedPath).getName(0).toString()));
    }

    /** The studio's default output directories, such as {@code horses-mask}, end in a format's identifier. */
    private static boolean isAnnotationName(String name) {
        return ANNOTATION_NAME.matcher(name).find()
                && Stream.of(ExportFormat.values()).noneMatch(format -> name.endsWith("-" + format.id()));
    }

    /** Returns {@code path} and its ancestors, nearest first. */
    private static Stream<Path> streamAncestors(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }
}

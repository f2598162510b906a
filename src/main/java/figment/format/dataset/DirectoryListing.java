package figment.format.dataset;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;
import figment.format.io.MessageFormatting;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A recursive listing of a directory's files, in natural order. Hidden files, nested projects and exports are skipped.
 *
 * @param warnings messages for the user about skipped files
 */
public record DirectoryListing(List<NamedFile> files, List<String> warnings) {
    /** The file that identifies a project directory. */
    public static final String PROJECT_FILE = "project.json";

    /** The file that identifies an export directory, so that exported PNGs are not listed as source images. */
    public static final String EXPORT_MARKER_FILE = ".figment-export";

    public static final int MAX_IMAGES = 250_000;

    /** Allows a mask, a trimap and an annotation file per image. */
    private static final int MAX_FILES = 4 * MAX_IMAGES;

    private static final Set<String> SYSTEM_DIRECTORIES = Set.of("__MACOSX", "@eaDir", "$RECYCLE.BIN");

    public static DirectoryListing of(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new FileException(
                    directory, Files.exists(directory) ? "is not a directory" : "no such file or directory");
        }
        ListingVisitor visitor = new ListingVisitor(directory);
        try {
            Files.walkFileTree(directory, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
        } catch (IOException e) {
            throw new FileException(directory, e);
        }
        visitor.files.sort(null);
        return new DirectoryListing(visitor.files, visitor.warnings);
    }

    /** Keeps only supported images, and adds a warning for each unsupported image format. */
    public DirectoryListing filterImages() {
        List<String> allWarnings = new ArrayList<>(warnings);
        Map<String, List<NamedFile>> filesByExtension = files.stream()
                .collect(Collectors.groupingBy(
                        file -> ImageExtensions.getExtension(file.name()), TreeMap::new, Collectors.toList()));
        filesByExtension.forEach((extension, matchingFiles) -> ImageExtensions.findConversionAdvice(extension)
                .ifPresent(advice -> allWarnings.add("Skipped "
                        + MessageFormatting.formatCount(
                                matchingFiles.size(), extension.toUpperCase(Locale.ROOT) + " file")
                        + " ("
                        + MessageFormatting.abbreviateList(
                                matchingFiles.stream().map(NamedFile::name).toList()) + "): " + advice + ".")));
        return new DirectoryListing(files, allWarnings).filter(file -> ImageExtensions.isImage(file.name()));
    }

    DirectoryListing withWarning(String warning) {
        return new DirectoryListing(
                files, Stream.concat(warnings.stream(), Stream.of(warning)).toList());
    }

    DirectoryListing filter(Predicate<NamedFile> predicate) {
        return new DirectoryListing(files.stream().filter(predicate).toList(), warnings);
    }

    /** Removes {@code excludedFiles}, comparing paths with symbolic links resolved. */
    DirectoryListing excludeFiles(List<NamedFile> excludedFiles) {
        Set<Path> excludedRealPaths = excludedFiles.stream()
                .map(excluded -> Disk.toRealPath(excluded.file()))
                .collect(Collectors.toSet());
        return filter(file -> !excludedRealPaths.contains(Disk.toRealPath(file.file())));
    }

    public static void checkImageCount(Path path, int imageCount) {
        if (imageCount > MAX_IMAGES)
            throw new FileException(path, "contains more than the limit of " + MAX_IMAGES + " images");
    }

    private static final class ListingVisitor extends SimpleFileVisitor<Path> {
        final List<NamedFile> files = new ArrayList<>();
        final List<String> warnings = new ArrayList<>();
        private final Set<Path> visitedDirectories = new HashSet<>();
        private final Path root;

        ListingVisitor(Path root) {
            this.root = root;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            boolean isSkipped = !directory.equals(root)
                    && (isHidden(directory)
                            || Files.exists(directory.resolve(PROJECT_FILE))
                            || Files.exists(directory.resolve(EXPORT_MARKER_FILE)));
            // Visit each real directory once: symbolic links can create exponentially many paths to it.
            return !isSkipped && visitedDirectories.add(Disk.toRealPath(directory))
                    ? checkFileCount()
                    : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file)) files.add(NamedFile.relativeTo(root, file));
            return checkFileCount();
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (file.equals(root)) throw failure;
            if (!(failure instanceof FileSystemLoopException) && !isHidden(file)) {
                warnings.add("Skipped " + new FileException(file, failure).getMessage());
            }
            return FileVisitResult.CONTINUE;
        }

        private FileVisitResult checkFileCount() {
            if (files.size() + visitedDirectories.size() <= MAX_FILES) return FileVisitResult.CONTINUE;
            throw new FileException(root, "contains more than the limit of " + MAX_FILES + " files");
        }

        private static boolean isHidden(Path path) {
            return Disk.getFileName(path).startsWith(".") || SYSTEM_DIRECTORIES.contains(Disk.getFileName(path));
        }
    }
}

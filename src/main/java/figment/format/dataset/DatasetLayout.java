package figment.format.dataset;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;
import figment.format.io.MessageFormatting;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A directory's files, classified as images, masks and other files. Visualizations of the masks are left out.
 *
 * @param imageDirectory the directory that the image names are relative to
 * @param annotations the files that are not images, among which {@link AnnotationReader} recognizes its formats
 * @param hasMaskWithImageName whether a mask is related to its image by file name, instead of only by directory
 */
public record DatasetLayout(
        Path imageDirectory,
        DirectoryListing images,
        List<NamedFile> masks,
        List<NamedFile> annotations,
        boolean hasMaskWithImageName) {
    private static final Set<String> IMAGE_DIRECTORIES =
            Set.of("images", "image", "imgs", "img", "rgb", "jpegimages", "pngimages");

    public static DatasetLayout of(Path directory) {
        return of(directory, List.of());
    }

    /** Classifies the files that are not under {@code excludedPaths}. The directory and its ancestors exclude nothing. */
    public static DatasetLayout of(Path directory, List<Path> excludedPaths) {
        DirectoryListing allFiles = excludePaths(DirectoryListing.of(directory), directory, excludedPaths);
        DirectoryListing imageFiles = allFiles.filterImages();
        MaskFinder finder = new MaskFinder(imageFiles.files());
        DirectoryListing images = imageFiles.filter(file -> !finder.isDerived(file));
        DirectoryListing.checkImageCount(directory, images.files().size());
        List<String> visualizationNames = imageFiles.filter(finder::isVisualization).files().stream()
                .map(NamedFile::name)
                .toList();
        if (!visualizationNames.isEmpty())
            images = images.withWarning("Skipped "
                    + MessageFormatting.formatCount(visualizationNames.size(), "file")
                    + " derived from the images, such as visualizations ("
                    + MessageFormatting.abbreviateList(visualizationNames) + ").");

        DatasetLayout layout = new DatasetLayout(
                directory,
                images,
                imageFiles.filter(finder::isMask).files(),
                allFiles.filter(file -> !ImageExtensions.isImage(file.name())).files(),
                finder.hasMaskWithImageName());
        return layout.isAnnotated() || !excludedPaths.isEmpty() ? layout.narrowToImageDirectory() : layout;
    }

    /**
     * Returns the images that are not in any of {@code directories}. The image directory and its ancestors exclude
     * nothing.
     */
    public List<NamedFile> getImagesOutside(List<Path> directories) {
        return excludePaths(images, imageDirectory, directories).files();
    }

    private static DirectoryListing excludePaths(DirectoryListing listing, Path directory, List<Path> paths) {
        Path root = Disk.toRealPath(directory);
        List<Path> excludedPaths = paths.stream()
                .map(Disk::toRealPath)
                .filter(path -> !root.startsWith(path))
                .toList();
        if (excludedPaths.isEmpty()) return listing;
        return listing.filter(
                file -> excludedPaths.stream().noneMatch(root.resolve(directory.relativize(file.file()))::startsWith));
    }

    private boolean isAnnotated() {
        return !masks.isEmpty()
                || annotations.stream()
                        .anyMatch(file ->
                                ImageExtensions.getExtension(file.name()).matches("json|geojson|xml")
                                        || MaskDirectories.getRank(file.name()) >= 0);
    }

    /**
     * Makes names relative to a conventional image subdirectory, such as {@code images}, if it contains all images that
     * have masks.
     */
    private DatasetLayout narrowToImageDirectory() {
        Set<String> topDirectories = getTopDirectories(images.files());
        if (topDirectories.size() > 1
                && !masks.isEmpty()
                && topDirectories.stream().anyMatch(DatasetLayout::isImageDirectory)) {
            NameMatcher matcher = new NameMatcher(
                    images.files(), masks.stream().map(MaskName::new).toList());
            topDirectories = getTopDirectories(
                    matcher.getMatches().stream().map(NameMatcher.Match::image).toList());
        }
        if (topDirectories.size() != 1
                || !isImageDirectory(topDirectories.iterator().next())) return this;
        Path subdirectory = imageDirectory.resolve(topDirectories.iterator().next());
        DirectoryListing narrowedListing = new DirectoryListing(
                images.files().stream()
                        .filter(image -> image.file().startsWith(subdirectory))
                        .map(image -> NamedFile.relativeTo(subdirectory, image.file()))
                        .toList(),
                images.warnings());
        int excludedCount = images.files().size() - narrowedListing.files().size();
        if (excludedCount > 0)
            narrowedListing = narrowedListing.withWarning("Skipped "
                    + MessageFormatting.formatCount(excludedCount, "image") + " outside " + subdirectory + ".");
        return new DatasetLayout(subdirectory, narrowedListing, masks, annotations, hasMaskWithImageName);
    }

    private static Set<String> getTopDirectories(List<NamedFile> files) {
        return files.stream().map(file -> file.name().split("/", 2)[0]).collect(Collectors.toSet());
    }

    private static boolean isImageDirectory(String name) {
        return IMAGE_DIRECTORIES.contains(NameWords.toLowerCase(name));
    }
}

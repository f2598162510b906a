package figment.project.storage;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.DirectoryListing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A directory of images, or a single image, that belongs to a project.
 *
 * @param path the absolute path
 * @param name the image's name in the project, or the prefix of the names of a directory's images; may be empty
 */
public record ImageSource(Path path, String name) {
    public ImageSource {
        // The name becomes part of output paths, in the project and in exports.
        boolean escapes = Arrays.stream(name.split("[/\\\\]", -1)).anyMatch(part -> part.matches("\\.{0,2}"));
        if (!name.isEmpty() && (escapes || path.getFileSystem().getPath(name).getRoot() != null)) {
            throw new IllegalArgumentException(
                    "an image source's name must be a relative path without '.' or '..', but is '" + name + "'");
        }
    }

    public static ImageSource of(Path path) {
        return new ImageSource(normalizeLocation(path), "");
    }

    /**
     * Returns an absolute path with symbolic links resolved in its directories. A linked image keeps the link's name.
     */
    public static Path normalizeLocation(Path path) {
        return Files.isDirectory(path)
                ? Disk.toRealPath(path)
                : Disk.toRealPath(Disk.getParent(path)).resolve(Disk.getFileName(path));
    }

    /** Returns {@code path} if it is a file, or else the directory within it that holds the images. */
    public static Path findImagePath(Path path) {
        return Files.isDirectory(path) ? DatasetLayout.of(path).imageDirectory() : Disk.requireRegularFile(path);
    }

    public DirectoryListing listImages() {
        if (Files.isRegularFile(path)) {
            return new DirectoryListing(
                    List.of(name.isEmpty() ? NamedFile.of(path) : new NamedFile(name, path)), List.of());
        }
        DirectoryListing images = DatasetLayout.of(path).images();
        // Annotations are keyed by name, so names stay relative to this directory even if its layout changes.
        return new DirectoryListing(
                images.files().stream()
                        .map(image -> NamedFile.relativeTo(path, image.file()).withParentDirectory(name))
                        .toList(),
                images.warnings());
    }
}

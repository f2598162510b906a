package figment.project.storage;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.dataset.DirectoryListing;
import figment.format.io.MessageFormatting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A snapshot of the images in a project's sources, plus annotated images whose files are missing.
 *
 * @param namesWithChangedLength images whose byte length differs from that at the time of annotation
 * @param removedFiles files in the sources that the user has removed from the project
 */
public record ImageIndex(
        List<NamedFile> imageFiles,
        Set<String> missingNames,
        Set<String> namesWithChangedLength,
        List<Path> removedFiles,
        List<String> warnings) {
    public static ImageIndex of(Manifest manifest, ProjectDirectory projectDirectory, AnnotationFileStore fileStore) {
        Map<String, NamedFile> filesByName = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        for (ImageSource source : manifest.sources().stream().distinct().toList()) {
            try {
                DirectoryListing listing = source.listImages();
                for (NamedFile image : listing.files())
                    if (!projectDirectory.isReserved(image.file())) filesByName.put(image.name(), image);
                warnings.addAll(listing.warnings());
            } catch (FileException e) {
                warnings.add("Cannot list the images in " + e.getMessage());
            }
            DirectoryListing.checkImageCount(projectDirectory.path(), filesByName.size());
        }
        List<NamedFile> unlistedFiles = fileStore.listNames().stream()
                .filter(name -> !filesByName.containsKey(name)
                        && !manifest.removedNames().contains(name))
                .sorted()
                .map(name -> new NamedFile(name, getExpectedPath(name, manifest, projectDirectory)))
                .toList();
        unlistedFiles.forEach(file -> filesByName.put(file.name(), file));
        // An annotated file stays an image, even if files that were added later make it look like a mask.
        List<String> missingNames = unlistedFiles.stream()
                .filter(file -> !Files.isRegularFile(file.file()))
                .map(NamedFile::name)
                .toList();
        List<Path> removedFiles = manifest.removedNames().stream()
                .map(filesByName::remove)
                .filter(Objects::nonNull)
                .map(NamedFile::file)
                .toList();
        if (!missingNames.isEmpty()) {
            warnings.add(
                    "Missing " + MessageFormatting.formatCount(missingNames.size(), "image") + " ("
                            + MessageFormatting.abbreviateList(missingNames)
                            + "). Their annotations are kept: find them in the studio's File menu, or correct 'images' in project.json.");
        }
        fileStore.listFailures().stream()
                .map(FileException::getMessage)
                .sorted()
                .forEach(warnings::add);
        Set<String> namesWithChangedLength = filesByName.values().stream()
                .filter(image -> fileStore
                        .findMetadata(image.name())
                        .filter(metadata ->
                                metadata.imageLength() != image.file().toFile().length())
                        .isPresent())
                .map(NamedFile::name)
                .collect(Collectors.toSet());
        List<String> changedNames = namesWithChangedLength.stream()
                .filter(name -> !missingNames.contains(name))
                .sorted()
                .toList();
        if (!changedNames.isEmpty()) {
            warnings.add("Changed since they were annotated: " + MessageFormatting.abbreviateList(changedNames)
                    + ". Their annotations are kept, and are used again once you accept them.");
        }
        return new ImageIndex(
                filesByName.values().stream().sorted().toList(),
                Set.copyOf(missingNames),
                namesWithChangedLength,
                removedFiles,
                warnings);
    }

    /** Returns the path at which a missing image is expected, for messages. */
    private static Path getExpectedPath(String name, Manifest manifest, ProjectDirectory projectDirectory) {
        for (ImageSource source : manifest.sources().reversed()) {
            boolean isSameImage = source.name().isEmpty()
                    ? NamedFile.of(source.path()).name().equals(name)
                    : source.name().equals(name);
            if (isSameImage) return source.path();
            if (name.startsWith(source.name() + "/"))
                return source.path().resolve(name.substring(source.name().length() + 1));
        }
        return (manifest.sources().isEmpty()
                        ? projectDirectory.path()
                        : manifest.sources().getFirst().path())
                .resolve(name);
    }
}

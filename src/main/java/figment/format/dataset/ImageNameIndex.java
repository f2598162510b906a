package figment.format.dataset;

import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds images by a key, which is a part of their file name, and by directory. A lookup takes constant time, also if
 * thousands of directories repeat one file name.
 */
final class ImageNameIndex {
    private record LocatedKey(List<String> location, String key) {}

    private final Map<String, List<String>> identifiersByDirectory = new HashMap<>();
    private final Map<String, List<String>> locationsByDirectory = new HashMap<>();
    private final Set<String> distinctiveIdentifiers = new HashSet<>();
    private final Map<String, List<NamedFile>> imagesByKey = new HashMap<>();
    private final Map<LocatedKey, List<NamedFile>> imagesByLocatedKey = new HashMap<>();

    /** Creates an index with no keys. */
    ImageNameIndex(List<NamedFile> images) {
        images.forEach(image -> getIdentifiers(NameWords.getDirectory(image.name())));
        Map<String, Integer> directoryCounts = new HashMap<>();
        for (List<String> identifiers : identifiersByDirectory.values())
            identifiers.forEach(identifier -> directoryCounts.merge(identifier, 1, Integer::sum));
        directoryCounts.forEach((identifier, count) -> {
            if (count < identifiersByDirectory.size()) distinctiveIdentifiers.add(identifier);
        });
    }

    void add(String key, NamedFile image) {
        String lowercaseKey = NameWords.toLowerCase(key);
        imagesByKey.computeIfAbsent(lowercaseKey, _ -> new ArrayList<>(1)).add(image);
        imagesByLocatedKey
                .computeIfAbsent(
                        new LocatedKey(getLocation(NameWords.getDirectory(image.name())), lowercaseKey),
                        _ -> new ArrayList<>(1))
                .add(image);
    }

    /** Returns the images with {@code key} in the directory that corresponds to {@code directory}, or else in any. */
    List<NamedFile> find(String key, String directory) {
        String lowercaseKey = NameWords.toLowerCase(key);
        List<NamedFile> images = imagesByKey.getOrDefault(lowercaseKey, List.of());
        return images.size() < 2
                ? images
                : imagesByLocatedKey.getOrDefault(new LocatedKey(getLocation(directory), lowercaseKey), images);
    }

    /** Returns the identifiers of {@code directory} that distinguish the images' directories from each other. */
    List<String> getLocation(String directory) {
        return locationsByDirectory.computeIfAbsent(
                directory,
                _ -> getIdentifiers(directory).stream()
                        .filter(distinctiveIdentifiers::contains)
                        .toList());
    }

    /** Caches {@link NameWords#splitDirectory}. */
    List<String> getIdentifiers(String directory) {
        return identifiersByDirectory.computeIfAbsent(directory, NameWords::splitDirectory);
    }

    /**
     * Returns whether two directories belong to different parts of a dataset: different splits, different numbers of
     * one series, or two different directories of the images.
     */
    boolean areInConflict(String maskDirectory, String imageDirectory) {
        List<String> maskIdentifiers = getIdentifiers(maskDirectory);
        List<String> imageIdentifiers = getIdentifiers(imageDirectory);
        if (maskIdentifiers.containsAll(imageIdentifiers) || imageIdentifiers.containsAll(maskIdentifiers))
            return false;
        Optional<String> maskSplit = NameWords.findSplit(maskIdentifiers);
        Optional<String> imageSplit = NameWords.findSplit(imageIdentifiers);
        if (maskSplit.isPresent() && imageSplit.isPresent() && !maskSplit.equals(imageSplit)) return true;
        List<String> imageSeries = imageIdentifiers.stream()
                .filter(identifier -> !maskIdentifiers.contains(identifier) && endsWithDigit(identifier))
                .map(NameWords::removeDigits)
                .toList();
        return maskIdentifiers.stream()
                .filter(identifier -> !imageIdentifiers.contains(identifier))
                .anyMatch(identifier -> distinctiveIdentifiers.contains(identifier)
                        || (endsWithDigit(identifier) && imageSeries.contains(NameWords.removeDigits(identifier))));
    }

    private static boolean endsWithDigit(String identifier) {
        return Character.isDigit(identifier.charAt(identifier.length() - 1));
    }
}

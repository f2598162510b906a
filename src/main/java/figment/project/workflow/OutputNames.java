package figment.project.workflow;

import figment.format.Disk;
import figment.format.NamedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Assigns each image a unique output name, also on case-insensitive file systems. */
final class OutputNames {
    /**
     * Tried in order for colliding images: the stem, the file name, then each with its directory. A number is the last
     * resort.
     */
    private static final List<Function<NamedFile, String>> NAMING_RULES = List.of(
            NamedFile::stem,
            NamedFile::name,
            imageFile -> imageFile
                    .withParentDirectory(getRootDirectoryName(imageFile))
                    .stem(),
            imageFile -> imageFile
                    .withParentDirectory(getRootDirectoryName(imageFile))
                    .name());

    private OutputNames() {}

    static Map<NamedFile, String> assign(List<NamedFile> imageFiles, UnaryOperator<String> sanitizer) {
        Map<NamedFile, String> names = new HashMap<>();
        Set<String> usedNames = new HashSet<>();
        List<NamedFile> colliding = imageFiles;
        for (Function<NamedFile, String> rule : NAMING_RULES) {
            Function<NamedFile, String> naming = rule.andThen(sanitizer);
            Map<String, Long> nameCounts = colliding.stream()
                    .collect(Collectors.groupingBy(naming.andThen(OutputNames::foldCase), Collectors.counting()));
            List<NamedFile> unresolved = new ArrayList<>();
            for (NamedFile imageFile : colliding) {
                String name = naming.apply(imageFile);
                if (nameCounts.getOrDefault(foldCase(name), 0L) == 1 && usedNames.add(foldCase(name)))
                    names.put(imageFile, name);
                else unresolved.add(imageFile);
            }
            colliding = unresolved;
        }
        Map<String, Integer> numbers = new HashMap<>();
        for (NamedFile imageFile : colliding.stream().sorted().toList()) {
            String stem = sanitizer.apply(imageFile.stem());
            String name;
            do name = stem + "-" + numbers.merge(foldCase(stem), 1, Integer::sum);
            while (!usedNames.add(foldCase(name)));
            names.put(imageFile, name);
        }
        return names;
    }

    /** Returns the name of the directory that an image's name is relative to. */
    private static String getRootDirectoryName(NamedFile imageFile) {
        var directory = imageFile.file().toAbsolutePath().normalize();
        for (var _ : imageFile.name().split("/", -1)) directory = Disk.getParent(directory);
        return Disk.getFileName(directory);
    }

    private static String foldCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}

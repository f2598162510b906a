package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The files that describe a directory of YOLO labels: the class names, and the unchecked images of Figment's export.
 *
 * @param namesByIndex the class names, keyed by the decimal index; empty if no file names the classes
 * @param uncheckedLabelFiles the paths of unchecked label files, normalized to Unicode NFC
 */
record YoloDataset(
        String namesFile, Map<String, String> namesByIndex, boolean hasKeypoints, Set<String> uncheckedLabelFiles) {
    private static final String LABEL_DIRECTORY = "labels";
    private static final String DEFAULT_YAML = "data.yaml";
    private static final YoloDataset UNDESCRIBED = new YoloDataset("", Map.of(), false, Set.of());

    static List<Annotation> read(List<NamedFile> files, ImportDiagnostics diagnostics, Job job) {
        Path importPath = diagnostics.getPath().toAbsolutePath().normalize();
        Map<Path, YoloDataset> datasetsByDirectory = new HashMap<>();
        for (NamedFile file : files)
            datasetsByDirectory.computeIfAbsent(getDirectory(file), directory -> findFor(directory, importPath));
        ShapeSetReader reader = new ShapeSetReader(diagnostics, job);
        datasetsByDirectory.values().forEach(dataset -> reader.declareClasses(dataset.namesByIndex.values()));
        return reader.readImageFiles(
                files, file -> YoloFile.parse(file, datasetsByDirectory.getOrDefault(getDirectory(file), UNDESCRIBED)));
    }

    static Path getDirectory(NamedFile file) {
        return Disk.getParent(file.file().toAbsolutePath().normalize());
    }

    /** Returns the nearest of {@code directory} and its ancestors that is named {@code labels}. */
    static Optional<Path> findLabelDirectory(Path directory) {
        for (Path path = directory; path != null; path = path.getParent()) {
            if (path.endsWith(LABEL_DIRECTORY)) return Optional.of(path);
        }
        return Optional.empty();
    }

    /** Searches upward through the imported directory, and up to two levels above {@code labels}, as in Roboflow's. */
    private static YoloDataset findFor(Path labelDirectory, Path importPath) {
        int minDepth = Math.min(
                importPath.getNameCount() - 1,
                findLabelDirectory(labelDirectory)
                        .map(path -> path.getNameCount() - 2)
                        .orElse(Integer.MAX_VALUE));
        for (Path directory = labelDirectory;
                directory != null && directory.getNameCount() >= minDepth;
                directory = directory.getParent()) {
            Optional<YoloDataset> dataset = readYaml(directory);
            if (dataset.isEmpty()) dataset = readNameList(directory);
            if (dataset.isPresent()) return dataset.get();
        }
        return UNDESCRIBED;
    }

    /** Reads {@code data.yaml}, or else the first YAML file that has class names. */
    private static Optional<YoloDataset> readYaml(Path directory) {
        String[] names = directory.toFile().list((_, name) -> name.matches("(?i)[^.].*\\.ya?ml"));
        for (String name : Arrays.stream(Objects.requireNonNullElse(names, new String[0]))
                .sorted(Comparator.comparing((String name) -> !name.equals(DEFAULT_YAML))
                        .thenComparing(Comparator.naturalOrder()))
                .toList()) {
            JsonNode root;
            try {
                root = parseYaml(directory.resolve(name));
            } catch (FileException e) {
                if (name.equals(DEFAULT_YAML)) throw e;
                continue; // Any other YAML file may be unrelated to the dataset.
            }
            JsonNode classNames = root.path("names");
            if (classNames.isEmpty()) continue;
            Map<String, String> namesByIndex = new HashMap<>();
            classNames.forEachEntry((index, className) -> namesByIndex.put(index, className.asString(index)));
            for (int i = 0; classNames.isArray() && i < classNames.size(); i++)
                namesByIndex.put(Integer.toString(i), classNames.path(i).asString(Integer.toString(i)));
            return Optional.of(
                    new YoloDataset(name, namesByIndex, root.has("kpt_shape"), readUncheckedList(directory)));
        }
        return Optional.empty();
    }

    private static JsonNode parseYaml(Path file) {
        try {
            return YAMLMapper.shared().readTree(TextFiles.read(file));
        } catch (JacksonException e) {
            throw new FileException(file, "is corrupt: it is not valid YAML: " + e.getOriginalMessage(), e);
        }
    }

    private static Optional<YoloDataset> readNameList(Path directory) {
        for (String name : List.of("classes.txt", "obj.names", "classes.names")) {
            if (!Files.isRegularFile(directory.resolve(name))) continue;
            Map<String, String> namesByIndex = new HashMap<>();
            TextFiles.read(directory.resolve(name))
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .forEachOrdered(line -> namesByIndex.put(Integer.toString(namesByIndex.size()), line));
            return Optional.of(new YoloDataset(name, namesByIndex, false, readUncheckedList(directory)));
        }
        return Optional.empty();
    }

    /** The list names images; YOLO replaces the last {@code images} directory of each with {@code labels}. */
    private static Set<String> readUncheckedList(Path directory) {
        Path listFile = directory.resolve("unchecked.txt");
        if (!Files.isRegularFile(listFile)) return Set.of();
        return TextFiles.read(listFile)
                .lines()
                .map(line -> ImageExtensions.removeExtension(line.strip().replaceFirst("^\\./", ""))
                        .replaceFirst("^(.*/)?images/", "$1labels/"))
                .map(stem -> normalizeName(NamedFile.toSlashSeparated(directory) + "/" + stem + ".txt"))
                .collect(Collectors.toSet());
    }

    private static String normalizeName(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }

    boolean isUnchecked(Path labelFile) {
        return uncheckedLabelFiles.contains(normalizeName(
                NamedFile.toSlashSeparated(labelFile.toAbsolutePath().normalize())));
    }

    /** Returns the class name, or the index as text if no file names the classes. */
    String getClassName(int index, String location) {
        String name = namesByIndex.isEmpty() ? Integer.toString(index) : namesByIndex.get(Integer.toString(index));
        if (name == null)
            throw new IllegalArgumentException(
                    location + " has the class index " + index + ", which " + namesFile + " does not name");
        return name;
    }
}

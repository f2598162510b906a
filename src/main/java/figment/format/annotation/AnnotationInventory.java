package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;
import figment.format.io.Json;
import figment.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Sorts files by annotation format, by extension and content. Files that are not annotations are left out. */
public final class AnnotationInventory {
    private static final int TEXT_PREFIX_BYTES = 1 << 16;
    private static final Pattern YOLO_ROW_START =
            Pattern.compile("\\s*\\d+(\\.0*)?[ \\t]+[-\\d.]+(e[-+]?\\d+)?[ \\t]+\\S+[ \\t]+\\S");
    private static final Pattern DATASET_TEXT_FILE = Pattern.compile(
            "(?i)(classes|class_names|label_names|labelmap|labels|notes?|readme.*|licen[cs]e.*|unchecked)\\.txt");

    private final Map<AnnotationFormat, List<NamedFile>> filesByFormat = new EnumMap<>(AnnotationFormat.class);
    private final Map<String, List<NamedFile>> unsupportedFilesByDescription = new LinkedHashMap<>();
    private final List<FileException> failures = new ArrayList<>();

    /** Text files whose first row is not YOLO's; they are label files only if their directory holds such. */
    private final List<NamedFile> emptyTextFiles = new ArrayList<>();

    private final List<NamedFile> otherTextFiles = new ArrayList<>();

    private AnnotationInventory() {}

    public static AnnotationInventory of(List<NamedFile> files, Job job) {
        AnnotationInventory inventory = new AnnotationInventory();
        for (NamedFile file : files) {
            job.checkpoint();
            try {
                inventory.classify(file);
            } catch (FileException e) {
                inventory.failures.add(e);
            } catch (IOException e) {
                inventory.failures.add(new FileException(file.file(), e));
            }
        }
        inventory.resolveTextFiles();
        return inventory;
    }

    /** Returns the files of each readable format, in order of precedence. */
    public Map<AnnotationFormat, List<NamedFile>> getFilesByFormat() {
        return Collections.unmodifiableMap(filesByFormat);
    }

    /** Returns the files whose format could not be detected because they are unreadable. */
    public List<FileException> getFailures() {
        return List.copyOf(failures);
    }

    /** Returns one exception for each known format that Figment does not read. */
    public List<FileException> describeUnsupportedFiles() {
        List<FileException> exceptions = new ArrayList<>();
        unsupportedFilesByDescription.forEach((description, files) -> exceptions.add(new FileException(
                files.getFirst().file(),
                (files.size() == 1 ? "holds " : "is one of " + files.size() + " files that hold ") + description
                        + ", which Figment does not read as masks")));
        return exceptions;
    }

    private void add(AnnotationFormat format, NamedFile file) {
        filesByFormat.computeIfAbsent(format, _ -> new ArrayList<>()).add(file);
    }

    private void addUnsupported(String description, NamedFile file) {
        unsupportedFilesByDescription
                .computeIfAbsent(description, _ -> new ArrayList<>())
                .add(file);
    }

    private void classify(NamedFile file) throws IOException {
        switch (ImageExtensions.getExtension(file.name())) {
            case "json" -> classifyJson(file);
            case "xml" -> classifyXml(file);
            case "txt" -> classifyText(file);
            case "zip" -> classifyArchive(file);
            case "geojson" -> add(AnnotationFormat.GEOJSON, file);
            case "roi" -> add(AnnotationFormat.IMAGEJ_ROI, file);
            default ->
                UnsupportedFormats.describeByName(file.name())
                        .ifPresent(description -> addUnsupported(description, file));
        }
    }

    private void classifyJson(NamedFile file) {
        JsonOutline outline = Json.read(file.file(), JsonOutline.class, CocoFile.MAX_FILE_BYTES);
        Optional<String> unsupportedFormat = UnsupportedFormats.describeJson(outline);
        if (outline.hasRootKeys("shapes")) add(AnnotationFormat.LABELME, file);
        else if (unsupportedFormat.isPresent()) addUnsupported(unsupportedFormat.get(), file);
        else if (outline.hasRootKeys("annotations", "categories")) add(AnnotationFormat.COCO, file);
        else if (outline.hasRootKeys("data", "annotations")
                || outline.hasRootKeys("data", "completions")
                || outline.hasRootKeys("id", "annotation_id")) add(AnnotationFormat.LABEL_STUDIO, file);
        else if (Stream.of("features", "geometry", "coordinates", "geometries")
                .anyMatch(key -> outline.hasRootKeys("type", key))) add(AnnotationFormat.GEOJSON, file);
    }

    private void classifyXml(NamedFile file) {
        String rootName = XmlFiles.readRootName(file.file());
        if (rootName.equals("annotations")) add(AnnotationFormat.CVAT, file);
        else UnsupportedFormats.describeXml(rootName).ifPresent(description -> addUnsupported(description, file));
    }

    private void classifyArchive(NamedFile file) throws IOException {
        try {
            if (ImageJRoiFile.isRoiArchive(Disk.requireRegularFile(file.file())))
                add(AnnotationFormat.IMAGEJ_ROI, file);
            else addUnsupported("a ZIP archive that must be extracted first", file);
        } catch (ZipException e) {
            throw new FileException(file.file(), "is corrupt: it is not a valid ZIP archive", e);
        }
    }

    private void classifyText(NamedFile file) throws IOException {
        String prefix;
        try (InputStream in = Files.newInputStream(Disk.requireRegularFile(file.file()))) {
            prefix = new String(in.readNBytes(TEXT_PREFIX_BYTES), StandardCharsets.UTF_8).replace("\uFEFF", "");
        }
        String row = prefix.lines()
                .filter(line -> !YoloFile.isBlankOrComment(line))
                .findFirst()
                .orElse("");
        if (!YOLO_ROW_START.matcher(row).lookingAt()) {
            if (DATASET_TEXT_FILE.matcher(Disk.getFileName(file.file())).matches()) return;
            if (file.name().endsWith("_cp_outlines.txt")) addUnsupported("Cellpose outlines as text", file);
            else (row.isEmpty() ? emptyTextFiles : otherTextFiles).add(file);
            return;
        }
        try {
            double[] values = YoloFile.parseValues(row, "");
            if (YoloFile.isBox(values)) addUnsupported(YoloFile.BOX_DESCRIPTION, file);
            else if (YoloFile.isPose(values)) addUnsupported(YoloFile.KEYPOINT_DESCRIPTION, file);
            else add(AnnotationFormat.YOLO, file);
        } catch (IllegalArgumentException _) {
            add(AnnotationFormat.YOLO, file); // The reader reports the line and the value.
        }
    }

    /** An empty label file is an image with no object, unless it belongs to a detection or pose dataset. */
    private void resolveTextFiles() {
        List<String> descriptions = List.of(YoloFile.BOX_DESCRIPTION, YoloFile.KEYPOINT_DESCRIPTION);
        boolean hasPolygons = filesByFormat.containsKey(AnnotationFormat.YOLO);
        if (!hasPolygons && descriptions.stream().anyMatch(unsupportedFilesByDescription::containsKey)) return;
        for (String description : descriptions) {
            unsupportedFilesByDescription
                    .getOrDefault(description, List.of())
                    .forEach(file -> add(AnnotationFormat.YOLO, file));
            unsupportedFilesByDescription.remove(description);
        }
        Set<Path> labelDirectories = new HashSet<>();
        filesByFormat
                .getOrDefault(AnnotationFormat.YOLO, List.of())
                .forEach(file -> labelDirectories.add(YoloDataset.getDirectory(file)));
        for (NamedFile file : emptyTextFiles) {
            if (labelDirectories.contains(YoloDataset.getDirectory(file)) || isInLabelDirectory(file))
                add(AnnotationFormat.YOLO, file);
        }
        for (NamedFile file : otherTextFiles) {
            if (hasPolygons && isInLabelDirectory(file)) add(AnnotationFormat.YOLO, file);
            else if (isInLabelDirectory(file))
                addUnsupported("text that is not UTF-8 YOLO rows of the form 'class x1 y1 x2 y2 ...'", file);
        }
    }

    /** Ancestors count only within the file's name and the two nearest levels, as in {@code labels/train}. */
    private static boolean isInLabelDirectory(NamedFile file) {
        Path directory = YoloDataset.getDirectory(file);
        long maxDistance =
                1 + file.name().chars().filter(character -> character == '/').count();
        return YoloDataset.findLabelDirectory(directory)
                .filter(labels -> directory.getNameCount() - labels.getNameCount() <= maxDistance)
                .isPresent();
    }
}

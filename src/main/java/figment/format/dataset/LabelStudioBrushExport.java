package figment.format.dataset;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.annotation.LabelStudioTasks;
import figment.format.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Label Studio's "Brush labels to PNG" export, which has one file per region. The names contain a task id instead of
 * the image's name, so the project's JSON or JSON-MIN export is needed too.
 */
final class LabelStudioBrushExport {
    private static final long MAX_TASK_FILE_BYTES = 512L << 20;

    /** {@code task-ID-annotation-ID-by-USER-TAG-CLASS-INDEX.png}; Label Studio removes hyphens from the user. */
    private static final Pattern FILE_NAME =
            Pattern.compile("task-(\\d+)-annotation-(\\d+)-by-[^-]*-[^-]+-(.+)-\\d+\\.png");

    /** One exported file. */
    record Region(NamedFile file, String taskId, String annotationId, String className) {}

    private LabelStudioBrushExport() {}

    static boolean isRegionFile(NamedFile file) {
        return file.name().contains("task-") && parseName(file).isPresent();
    }

    static Optional<Region> parseName(NamedFile file) {
        Matcher matcher = FILE_NAME.matcher(NameWords.removeDirectory(file.name()));
        return matcher.matches()
                ? Optional.of(new Region(file, matcher.group(1), matcher.group(2), matcher.group(3)))
                : Optional.empty();
    }

    /**
     * Returns the regions of each task, keyed by a name that pairs with the task's image.
     *
     * @param unpaired receives the tasks that are not in the JSON export, or have several annotations
     */
    static Map<MaskName, List<Region>> groupByImage(
            List<Region> regions, List<NamedFile> images, List<FileException> unpaired) {
        Map<String, String> imagePathsByTask =
                readImagePaths(Disk.getParent(regions.getFirst().file().file()));
        Set<String> imageNames = images.stream()
                .map(image -> NameWords.removeDirectory(image.name()))
                .collect(Collectors.toSet());
        Map<MaskName, List<Region>> regionsByName = new LinkedHashMap<>();
        regions.stream()
                .collect(Collectors.groupingBy(Region::taskId, LinkedHashMap::new, Collectors.toList()))
                .forEach((taskId, taskRegions) -> {
                    Path file = taskRegions.getFirst().file().file();
                    String path = imagePathsByTask.get(taskId);
                    if (path == null) {
                        unpaired.add(new FileException(file, "task " + taskId + " is not in the JSON export"));
                    } else if (taskRegions.stream()
                                    .map(Region::annotationId)
                                    .distinct()
                                    .count()
                            > 1) {
                        unpaired.add(new FileException(
                                file, "task " + taskId + " has several annotations; keep the files of one"));
                    } else {
                        String name = LabelStudioTasks.toImageName(path, imageNames);
                        regionsByName.put(new MaskName(new NamedFile(name + ".png", file)), taskRegions);
                    }
                });
        return regionsByName;
    }

    /** Reads the JSON exports in {@code directory}, or else in its parent. */
    private static Map<String, String> readImagePaths(Path directory) {
        Map<String, String> pathsByTask = new HashMap<>();
        for (Path searched : List.of(directory, Disk.getParent(directory))) {
            for (Path file : listJsonFiles(searched)) {
                JsonNode tasks = Json.read(file, JsonNode.class, MAX_TASK_FILE_BYTES);
                for (JsonNode task : tasks.isArray() ? tasks.values() : List.<JsonNode>of()) {
                    String taskId = task.path("id").asString("");
                    LabelStudioTasks.findImagePath(task).ifPresent(path -> {
                        String previous = pathsByTask.put(taskId, path);
                        if (previous != null && !previous.equals(path))
                            throw new FileException(
                                    file,
                                    "gives task " + taskId + " the image " + path + ", but another record gives it "
                                            + previous);
                    });
                }
            }
            if (!pathsByTask.isEmpty()) return pathsByTask;
        }
        throw new FileException(
                directory,
                "has Label Studio brush masks, whose names do not identify their images;"
                        + " export the project as JSON-MIN too, and put that file in this directory");
    }

    private static List<Path> listJsonFiles(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> Disk.getFileName(file).matches("[^.].*\\.json"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new FileException(directory, e);
        }
    }
}

package figment.format.dataset;

import figment.format.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Finds the {@link ClassList} of each label image. Files that share a list get the same instance. Not thread-safe. */
final class ClassListLocator {
    private final Map<Path, ClassList> listsByDirectory = new HashMap<>();
    private final Path root;

    /** @param importPath the imported directory or file; lists are searched up to the parent of that directory */
    ClassListLocator(Path importPath) {
        root = (Files.isDirectory(importPath) ? importPath.toAbsolutePath() : Disk.getParent(importPath)).normalize();
    }

    /** Returns the list in the nearest directory, or that of the public dataset whose naming the file follows. */
    ClassList findList(Path file) {
        String name = Disk.getFileName(file).toLowerCase(Locale.ROOT);
        if (name.matches(".*_gt(fine|coarse)_(label|instance)(train)?ids\\.png"))
            return name.contains("trainids") ? ClassList.CITYSCAPES_TRAIN : ClassList.CITYSCAPES;
        ClassList list = findNearestList(Disk.getParent(file).normalize());
        return list.isEmpty() && getDirectoryName(file).startsWith("segmentationclass") ? ClassList.PASCAL_VOC : list;
    }

    static String getDirectoryName(Path file) {
        return Disk.getFileName(Disk.getParent(file)).toLowerCase(Locale.ROOT);
    }

    private ClassList findNearestList(Path directory) {
        ClassList list = listsByDirectory.get(directory);
        if (list != null) return list;
        list = ClassList.findIn(directory)
                .orElseGet(() -> directory.startsWith(root) && directory.getParent() != null
                        ? findNearestList(Disk.getParent(directory))
                        : ClassList.NONE);
        listsByDirectory.put(directory, list);
        return list;
    }
}

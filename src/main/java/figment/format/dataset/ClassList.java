package figment.format.dataset;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.annotation.ImportDiagnostics;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The class names of a label image's values, from a file beside the masks or from a public dataset's definition.
 * Equality is by identity.
 */
final class ClassList {
    static final ClassList NONE = new ClassList(Map.of(), false, false);

    static final ClassList PASCAL_VOC = fromCommaSeparated(
            "background,aeroplane,bicycle,bird,boat,bottle,bus,car,cat,chair,cow,diningtable,dog,horse,motorbike,"
                    + "person,pottedplant,sheep,sofa,train,tvmonitor");

    /** The names of the {@code id} values of Cityscapes. */
    static final ClassList CITYSCAPES = fromCommaSeparated(
            "unlabeled,ego vehicle,rectification border,out of roi,static,dynamic,ground,road,sidewalk,parking,"
                    + "rail track,building,wall,fence,guard rail,bridge,tunnel,pole,polegroup,traffic light,"
                    + "traffic sign,vegetation,terrain,sky,person,rider,car,truck,bus,caravan,trailer,train,"
                    + "motorcycle,bicycle");

    /** The names of the {@code trainId} values of Cityscapes. */
    static final ClassList CITYSCAPES_TRAIN = fromCommaSeparated(
            "road,sidewalk,building,wall,fence,pole,traffic light,traffic sign,vegetation,terrain,sky,person,rider,"
                    + "car,truck,bus,train,motorcycle,bicycle");

    private static final List<String> FILE_NAMES =
            List.of("class_names.txt", "label_names.txt", "labelmap.txt", "_classes.csv");
    private static final long MAX_FILE_BYTES = 1 << 20;
    private static final Pattern BACKGROUND_NAME = Pattern.compile("(?i)_*(background|bg|unlabell?ed)_*");

    /** CVAT's {@code name:red,green,blue:parts:actions}; the color may be empty. */
    private static final Pattern LABEL_MAP_LINE =
            Pattern.compile("(.+?):\\s*(?:(\\d{1,3}) *, *(\\d{1,3}) *, *(\\d{1,3})\\s*)?(?::[^:]*:[^:]*)?");

    private static final Pattern CSV_VALUE = Pattern.compile("(\\d{1,9})(?:[.,]0+)?");

    private final Map<Long, String> namesByValue;
    private final boolean hasColors;
    private final boolean isPositional;

    /** @param isPositional whether the list has only class names, so that its first line may be the value 0 or 1 */
    private ClassList(Map<Long, String> namesByValue, boolean hasColors, boolean isPositional) {
        this.namesByValue = Collections.unmodifiableMap(namesByValue);
        this.hasColors = hasColors;
        this.isPositional = isPositional;
    }

    /** Returns the name of each {@link LabelValue} that is listed, by index or by color. */
    Map<Long, String> getNamesByValue() {
        return namesByValue;
    }

    /** Returns whether the list assigns colors, as CVAT's does. */
    boolean hasColors() {
        return hasColors;
    }

    boolean isPascalVoc() {
        return this == PASCAL_VOC;
    }

    /** Returns the class part of a label. Cityscapes' instance images hold {@code 1000 * class + instance}. */
    long toClassValue(long label) {
        boolean isCityscapes = this == CITYSCAPES || this == CITYSCAPES_TRAIN;
        return isCityscapes && label >= 1000 && !LabelValue.isColor(label) ? label / 1000 : label;
    }

    /** Reads the class list in {@code directory}, if there is one. */
    static Optional<ClassList> findIn(Path directory) {
        return FILE_NAMES.stream()
                .map(directory::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .map(ClassList::read);
    }

    static boolean isBackgroundName(String name) {
        return BACKGROUND_NAME.matcher(name).matches();
    }

    boolean isEmpty() {
        return namesByValue.isEmpty();
    }

    /** Returns the distinct names other than that of the background. */
    List<String> getClassNames() {
        return namesByValue.values().stream()
                .filter(name -> !isBackgroundName(name))
                .distinct()
                .toList();
    }

    /**
     * Resolves the first value of a positional list that does not start with the background: the last line names the
     * largest of {@code labels}. If it can name none of them, the names are unusable and the list is empty.
     *
     * <p>Other datasets also use Pascal VOC's directory names. Its list is dropped if it does not name all labels, or if
     * the only label is 1 and {@code className} is not in it.
     */
    ClassList alignTo(Collection<Long> labels, Optional<String> className) {
        if (isPascalVoc()) {
            List<Long> indices =
                    labels.stream().filter(label -> label != LabelValue.WHITE).toList();
            boolean isBinary = indices.size() == 1 && containsIndex(indices, 1);
            boolean namesClass = className
                    .flatMap(name -> ImportDiagnostics.findClass(name, getClassNames()))
                    .isPresent();
            return indices.isEmpty() || !namesByValue.keySet().containsAll(indices) || (isBinary && !namesClass)
                    ? NONE
                    : this;
        }
        if (!isPositional) return this;
        List<String> names = new ArrayList<>(getClassNames());
        if (names.size() == 1 || containsIndex(labels, names.size())) names.addFirst("background");
        else if (!containsIndex(labels, names.size() - 1)) return NONE;
        return fromNames(names, false);
    }

    private static boolean containsIndex(Collection<Long> labels, int index) {
        return labels.contains((long) index) || labels.contains(LabelValue.getVocColor(index));
    }

    private static ClassList read(Path file) {
        if (Disk.getFileSize(file) > MAX_FILE_BYTES)
            throw new FileException(file, "exceeds the limit of 1 MB for a class list");
        List<String> lines;
        try {
            lines = Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .toList();
        } catch (CharacterCodingException e) {
            throw new FileException(file, "is not UTF-8 text; save it as UTF-8", e);
        } catch (IOException e) {
            throw new FileException(file, e);
        }
        if (lines.stream().anyMatch(line -> line.contains("\0")))
            throw new FileException(file, "is not UTF-8 text; save it as UTF-8");
        return switch (Disk.getFileName(file)) {
            case "labelmap.txt" -> parseLabelMap(lines, file);
            case "_classes.csv" -> parseCsv(lines, file);
            default -> parseNames(lines);
        };
    }

    private static ClassList parseNames(List<String> lines) {
        List<String> names = lines.stream()
                .filter(line -> !line.isEmpty() && !line.equals("__ignore__"))
                .toList();
        return fromNames(names, !names.isEmpty() && names.stream().noneMatch(ClassList::isBackgroundName));
    }

    private static ClassList parseLabelMap(List<String> lines, Path file) {
        if (lines.stream().noneMatch(line -> line.contains(":"))) return parseNames(lines);
        List<String> names = new ArrayList<>();
        Map<Long, String> namesByColor = new LinkedHashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isEmpty() || line.startsWith("#")) continue;
            Matcher matcher = LABEL_MAP_LINE.matcher(line);
            if (!matcher.matches()
                    || (matcher.group(2) == null && matcher.group(1).contains(":")))
                throw new FileException(file, "line " + (index + 1) + " is not 'name:red,green,blue::': " + line);
            String name = matcher.group(1).strip();
            names.add(name);
            if (matcher.group(2) == null) continue;
            int rgb = 0;
            for (int group = 2; group <= 4; group++)
                rgb = rgb << 8 | Math.min(Integer.parseInt(matcher.group(group)), 255);
            addName(namesByColor, LabelValue.fromRgb(rgb), name, file);
        }
        if (namesByColor.isEmpty()) return parseNames(names);
        // Grayscale masks hold the line indices, where the background is always 0.
        names.removeIf(ClassList::isBackgroundName);
        for (int index = 0; index < names.size(); index++) namesByColor.putIfAbsent(index + 1L, names.get(index));
        return new ClassList(namesByColor, true, false);
    }

    /** Parses Roboflow's {@code value, name} rows, in either column order and with the delimiter of any spreadsheet. */
    private static ClassList parseCsv(List<String> lines, Path file) {
        String delimiter = Stream.of(",", ";", "\t", "|")
                .max(Comparator.comparingLong(candidate ->
                        lines.stream().filter(line -> line.contains(candidate)).count()))
                .orElseThrow();
        Pattern cellPattern = Pattern.compile(" *+(?:\"((?:[^\"]++|\"\")*+)\"|([^" + delimiter + "]++))");
        Map<Long, String> names = new LinkedHashMap<>();
        for (String line : lines) {
            List<String> cells = cellPattern
                    .matcher(line)
                    .results()
                    .map(cell -> (cell.group(1) == null
                                    ? cell.group(2)
                                    : cell.group(1).replace("\"\"", "\""))
                            .strip())
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            if (cells.size() < 2) continue;
            int valueColumn = CSV_VALUE.matcher(cells.getFirst()).matches() ? 0 : 1;
            Matcher value = CSV_VALUE.matcher(cells.get(valueColumn));
            if (value.matches()) addName(names, Long.parseLong(value.group(1)), cells.get(1 - valueColumn), file);
        }
        if (names.isEmpty()) throw new FileException(file, "has no row of the form 'pixel value, class'");
        return new ClassList(names, false, false);
    }

    private static void addName(Map<Long, String> names, long value, String name, Path file) {
        String previousName = names.putIfAbsent(value, name);
        if (previousName != null && !previousName.equals(name))
            throw new FileException(
                    file,
                    "assigns " + LabelValue.format(value) + " to both '" + previousName + "' and '" + name
                            + "', so the masks cannot separate them");
    }

    private static ClassList fromCommaSeparated(String names) {
        return fromNames(List.of(names.split(",", -1)), false);
    }

    /** Names each index, and its color in the Pascal VOC palette, which RGB copies of such masks have. */
    private static ClassList fromNames(List<String> names, boolean isPositional) {
        Map<Long, String> namesByValue = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) namesByValue.put((long) index, names.get(index));
        for (int index = 1; index < Math.min(names.size(), LabelValue.WHITE); index++)
            namesByValue.putIfAbsent(LabelValue.getVocColor(index), names.get(index));
        return new ClassList(namesByValue, false, isPositional);
    }
}

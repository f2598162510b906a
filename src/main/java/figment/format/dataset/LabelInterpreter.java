package figment.format.dataset;

import figment.format.AmbiguousInputException;
import figment.format.ImportOption;
import figment.format.Reading;
import figment.format.annotation.ImportDiagnostics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Accumulates the labels of all files of a mask set, and resolves whether they are binary, classes or instance ids, and
 * which are foreground.
 */
final class LabelInterpreter {
    private static final String INSTANCES = "instances";
    private static final List<String> POLARITIES = List.of("white", "black");

    /** If all other labels are at most this value, 255 can be void. */
    private static final int MAX_CLASS_INDEX = 63;

    /** The number of distinct labels at which counting stops. */
    private static final int MAX_LABELS = 1 << 16;

    /** Instance ids require this fraction of the labels to have one connected component. */
    private static final double MIN_CONNECTED_FRACTION = 0.8;

    /** This many connected labels in one file are instance ids, if every file numbers from 1 and the counts vary. */
    private static final int MIN_NUMBERED_INSTANCES = 5;

    /** This many connected labels in one file are instance ids, whatever their values. */
    private static final int MIN_ARBITRARY_INSTANCES = 32;

    private final ImportDiagnostics diagnostics;
    private final Reading reading;
    private final NavigableSet<Long> labels = new TreeSet<>();
    private final Map<ClassList, NavigableSet<Long>> labelsByList = new LinkedHashMap<>();
    private final Map<ClassList, ClassList> alignedLists = new HashMap<>();
    private final NavigableSet<Integer> labelCounts = new TreeSet<>(List.of(0));
    private boolean isNumberedFromOne = true;
    private boolean hasBackground;
    private long labelCount;
    private long connectedCount;
    private long whiteArea;
    private long otherArea;
    private int nonUniformCount;
    private int foregroundBorderCount;

    LabelInterpreter(ImportDiagnostics diagnostics) {
        this.diagnostics = diagnostics;
        reading = diagnostics.getReading();
    }

    void add(LabelSummary summary, ClassList list) {
        NavigableSet<Long> listLabels = labelsByList.computeIfAbsent(list, _ -> new TreeSet<>());
        long[] fileLabels = summary.labels();
        if (labels.size() < MAX_LABELS) {
            Arrays.stream(fileLabels).forEach(labels::add);
            Arrays.stream(fileLabels).forEach(listLabels::add);
        }
        labelCounts.add(fileLabels.length);
        hasBackground |= summary.hasBackground();
        whiteArea += summary.whiteArea();
        otherArea += summary.otherArea();
        if (fileLabels.length == 0) return;
        isNumberedFromOne &= fileLabels[fileLabels.length - 1] == fileLabels.length;
        labelCount += fileLabels.length;
        connectedCount += summary.connectedCount();
        if (!summary.hasBackground()) return;
        nonUniformCount++;
        if (summary.hasForegroundBorder()) foregroundBorderCount++;
    }

    /**
     * Returns the meaning of the labels, or throws {@link AmbiguousInputException} if an option must decide it.
     *
     * @param hasInstanceNames whether the file or directory names state that the labels are instance ids
     */
    LabelSemantics resolve(boolean hasInstanceNames) {
        labelsByList.forEach(
                (list, listLabels) -> alignedLists.put(list, list.alignTo(listLabels, diagnostics.getClassName())));
        Optional<String> label = reading.getOption(ImportOption.LABEL);
        Set<String> declaredClasses = new LinkedHashSet<>();
        labelsByList
                .keySet()
                .forEach(list -> declaredClasses.addAll(getAligned(list).getClassNames()));
        Optional<String> selectedValue = label.filter(ImportDiagnostics::isPixelValue)
                .filter(text -> !declaredClasses.contains(text))
                .map(LabelValue::normalize);
        if (labels.isEmpty() && reading.getOption(ImportOption.OBJECT).isEmpty())
            throw createPolarityException("has only empty masks, unless the foreground is the color that fills them");
        if (selectedValue.isPresent()) return selectValue(selectedValue.get());

        boolean isWhiteVoid = isWhiteVoid();
        if (isWhiteVoid) labels.remove(LabelValue.WHITE);
        boolean isBinary =
                labels.size() <= 1 || (labelCounts.last() == 1 && labels.equals(Set.of(1L, LabelValue.WHITE)));
        boolean isUnnamed = labelsByList.keySet().stream()
                .anyMatch(list -> labelsByList.getOrDefault(list, labels).stream()
                        .anyMatch(value -> labels.contains(value)
                                && !getAligned(list).getNamesByValue().containsKey(value)));
        Optional<String> maskValues = reading.getOption(ImportOption.MASK_VALUES);
        boolean isInstances = maskValues
                .map(INSTANCES::equals)
                .orElseGet(() -> !isBinary && (hasInstanceNames || (isUnnamed && hasInstanceStatistics())));
        if (isInstances || (isBinary && isUnnamed)) {
            if (isInstances && maskValues.isEmpty())
                diagnostics.recordWarning("The mask values were read as instance ids of one class.");
            if (!isInstances) checkPolarity();
            selectOnlyClass(declaredClasses);
            return LabelSemantics.ofOneClass(
                    diagnostics.getClassName(), value -> value > 0, isWhiteVoid && !isInstances);
        }
        if (isUnnamed
                && declaredClasses.isEmpty()
                && diagnostics.getClassName().isPresent()
                && maskValues.isEmpty()
                && hasConnectedLabels()) {
            throw new AmbiguousInputException(
                    diagnostics.getPath(),
                    "has several unnamed mask values, which may be classes or the instances of '"
                            + diagnostics.getClassName().get() + "'",
                    ImportOption.MASK_VALUES,
                    List.of("classes", INSTANCES));
        }
        return selectNamedClass(declaredClasses, isUnnamed, isWhiteVoid);
    }

    private LabelSemantics selectValue(String text) {
        List<String> presentValues = labels.stream().map(LabelValue::format).toList();
        Set<String> names = new HashSet<>();
        labelsByList
                .keySet()
                .forEach(list -> getAligned(list).getNamesByValue().forEach((value, name) -> {
                    if (LabelValue.format(value).equals(text)) names.add(name);
                }));
        if (names.size() > 1)
            throw diagnostics.createAmbiguityException(
                    "uses the value " + text + " for several classes", new TreeSet<>(names));
        if (!presentValues.contains(text) && !(text.equals("0") && hasBackground)) {
            if (names.isEmpty() && !labels.isEmpty())
                throw diagnostics.createAmbiguityException("has no mask with the value " + text, presentValues);
            diagnostics.recordWarning("No mask has the value " + text + ", so all masks are empty.");
        }
        names.forEach(diagnostics::setClassName);
        return new LabelSemantics(
                (list, value) ->
                        findClassName(list, value).or(() -> Optional.of(text).filter(LabelValue.format(value)::equals)),
                (_, value) -> LabelValue.format(value).equals(text),
                !text.equals(LabelValue.format(LabelValue.WHITE)) && isWhiteVoid());
    }

    /** Names the only class of binary masks or instance ids. They cannot be split into several declared classes. */
    private void selectOnlyClass(Set<String> declaredClasses) {
        if (declaredClasses.size() == 1) {
            var _ = diagnostics.selectClass(declaredClasses);
        } else if (declaredClasses.size() > 1 && diagnostics.getClassName().isPresent()) {
            throw diagnostics.createAmbiguityException(
                    "has mask values that its class list does not name, so '"
                            + diagnostics.getClassName().get() + "' cannot be selected",
                    List.of());
        }
    }

    private LabelSemantics selectNamedClass(Set<String> declaredClasses, boolean isUnnamed, boolean isWhiteVoid) {
        Optional<String> label = reading.getOption(ImportOption.LABEL);
        Set<String> presentClasses = new LinkedHashSet<>();
        for (ClassList list : labelsByList.keySet()) {
            if (hasBackground) findClassName(list, LabelValue.BACKGROUND).ifPresent(presentClasses::add);
            for (long value : labelsByList.getOrDefault(list, labels))
                if (labels.contains(value)) findClassName(list, value).ifPresent(presentClasses::add);
        }
        // An unnamed value, or the 1 of binary masks, may be the selected class, which is then not known to be absent.
        boolean isUncertain = isUnnamed
                || (labels.size() == 1 && labels.first() == 1 && labelsByList.containsKey(ClassList.PASCAL_VOC));
        Predicate<String> isSelected =
                diagnostics.selectClass(presentClasses, isUncertain ? List.of() : declaredClasses);
        boolean selectsAll =
                label.equals(Optional.of(Reading.ALL_LABELS)) && !presentClasses.contains(Reading.ALL_LABELS);
        return new LabelSemantics(
                this::findClassName,
                (list, value) -> selectsAll
                        ? value > 0 || list.hasColors()
                        : findClassName(list, value).filter(isSelected).isPresent(),
                isWhiteVoid);
    }

    /** Returns the listed name or the formatted value of a label, unless it is background or void. */
    private Optional<String> findClassName(ClassList list, long value) {
        String name = getAligned(list).getNamesByValue().get(value);
        if (name == null) return value > 0 ? Optional.of(LabelValue.format(value)) : Optional.empty();
        return Optional.of(name).filter(_ -> !ClassList.isBackgroundName(name));
    }

    private ClassList getAligned(ClassList list) {
        return alignedLists.getOrDefault(list, list);
    }

    /**
     * Returns whether 255 marks unlabeled pixels among class indices, as in Pascal VOC. It does if a class list names the
     * other values but not 255, or if it shares files with them and has the smaller area.
     */
    private boolean isWhiteVoid() {
        if (!labels.contains(LabelValue.WHITE) || labels.size() == 1) return false;
        List<Map<Long, String>> names = labelsByList.keySet().stream()
                .map(list -> getAligned(list).getNamesByValue())
                .toList();
        if (names.stream().anyMatch(listNames -> listNames.containsKey(LabelValue.WHITE))) return false;
        NavigableSet<Long> otherLabels = labels.headSet(LabelValue.WHITE, false);
        if (labels.last() > LabelValue.WHITE) return false;
        if (otherLabels.stream().allMatch(value -> names.stream().anyMatch(listNames -> listNames.containsKey(value))))
            return true;
        boolean isVoid = otherLabels.last() <= MAX_CLASS_INDEX && labelCounts.last() > 1 && whiteArea < otherArea;
        if (isVoid) diagnostics.recordWarning("The mask value 255 was read as unlabeled, as in Pascal VOC.");
        return isVoid;
    }

    private boolean hasConnectedLabels() {
        return connectedCount >= MIN_CONNECTED_FRACTION * labelCount;
    }

    private boolean hasInstanceStatistics() {
        int maxCount = labelCounts.last();
        boolean hasVaryingCounts = labelCounts.tailSet(1).size() > 1;
        return hasConnectedLabels()
                && (maxCount >= MIN_ARBITRARY_INSTANCES
                        || (maxCount >= MIN_NUMBERED_INSTANCES
                                && isNumberedFromOne
                                && hasVaryingCounts
                                && hasBackground));
    }

    private void checkPolarity() {
        if (reading.getOption(ImportOption.OBJECT).isEmpty()
                && (!hasBackground || foregroundBorderCount > 0.8 * nonUniformCount))
            throw createPolarityException("has masks whose borders are not 0, so the foreground may be either color");
    }

    private AmbiguousInputException createPolarityException(String problem) {
        return new AmbiguousInputException(diagnostics.getPath(), problem, ImportOption.OBJECT, POLARITIES);
    }
}

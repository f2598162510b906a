package figment.format.dataset;

import figment.format.annotation.InstanceRaster;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;

/**
 * The meaning of the labels of a mask set.
 *
 * @param classNames gives the class of a label in a file with the given list, or nothing for the background
 * @param isSelected whether such a label is part of the binary mask
 * @param isWhiteVoid whether 255 marks unlabeled pixels
 */
record LabelSemantics(
        BiFunction<ClassList, Long, Optional<String>> classNames,
        BiPredicate<ClassList, Long> isSelected,
        boolean isWhiteVoid) {

    /** Returns the semantics in which each label that passes {@code isObject} is a selected instance of one class. */
    static LabelSemantics ofOneClass(Optional<String> className, LongPredicate isObject, boolean isWhiteVoid) {
        return new LabelSemantics(
                (_, label) -> isObject.test(label)
                        ? className.or(() -> Optional.of(InstanceRaster.UNNAMED_CLASS))
                        : Optional.empty(),
                (_, _) -> true,
                isWhiteVoid);
    }

    /**
     * Rasterizes every class. An instance is a distinct pair of a label and an instance id.
     *
     * @param instanceIds an image of the same size, or {@code labels} itself
     */
    InstanceRaster rasterize(LabelImage labels, LabelImage instanceIds, ClassList list) {
        record Key(long label, long instanceId) {}
        record Meaning(Optional<String> className, boolean isSelected) {}
        InstanceRaster raster = new InstanceRaster(labels.size());
        Map<Long, Meaning> meanings = new HashMap<>();
        for (int start = 0, labelRun = 0, idRun = 0; start < labels.size().area(); ) {
            int end = Math.min(labels.runEnds()[labelRun], instanceIds.runEnds()[idRun]);
            long label = labels.labels()[labelRun];
            Meaning meaning = meanings.computeIfAbsent(
                    list.toClassValue(label),
                    value -> new Meaning(classNames.apply(list, value), isSelected.test(list, value)));
            if (label == LabelValue.VOID || (isWhiteVoid && label == LabelValue.WHITE)) {
                raster.beginIgnoredRegion();
                raster.paintRun(start, end);
            } else if (meaning.className().isPresent()) {
                raster.beginInstance(
                        new Key(label, instanceIds.labels()[idRun]),
                        meaning.className().get(),
                        meaning.isSelected());
                raster.paintRun(start, end);
            }
            if (end == labels.runEnds()[labelRun]) labelRun++;
            if (end == instanceIds.runEnds()[idRun]) idRun++;
            start = end;
        }
        return raster;
    }
}

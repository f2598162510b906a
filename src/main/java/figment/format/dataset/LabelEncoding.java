package figment.format.dataset;

import figment.format.FileException;
import java.nio.file.Path;

/**
 * The conversion from file content to labels, which is the same for all files of a mask set.
 *
 * @param usesIndices whether the labels of a palette image are its indices instead of its colors
 * @param hasWhiteBackground whether white is the background of color images, which makes black a class
 * @param hasBlackOnTransparent whether objects are black on a transparent background, so that a black file is all object
 * @param isCoverage whether lossless files are quantized, as JPEG files always are
 * @param isCoverageInferred whether the files, not the user, determined {@code isCoverage}
 */
record LabelEncoding(
        boolean usesIndices,
        boolean hasWhiteBackground,
        boolean hasBlackOnTransparent,
        boolean isCoverage,
        boolean isCoverageInferred,
        CoverageQuantizer quantizer) {
    /** A file with at most this many values holds labels, even in a set of coverage masks. */
    private static final int MAX_EXACT_VALUES = 3;

    /** Returns whether {@link #decode} returns a lossless file's values unchanged, if they are 8-bit gray levels. */
    boolean preservesGrayLevels() {
        return !hasWhiteBackground && !hasBlackOnTransparent && !isCoverage;
    }

    /** Returns the labels, with 0 for the background. */
    LabelImage decode(LabelFile file, Path path) {
        if (usesIndices && file.palette().isPresent())
            return file.palette().get().indices();
        LabelImage values = file.values();
        if (file.hasTransparency() && !(isCoverage && quantizer.hasSeveralClasses()))
            return isCoverage ? values.mapLabels(value -> value > 0 ? LabelValue.WHITE : value) : values;
        if (file.isLossy() || isCoverage) return quantize(file, path);
        if (values.streamLabels().allMatch(value -> value == 0 || value == LabelValue.WHITE_16_BITS))
            values = values.mapLabels(value -> Math.min(value, LabelValue.WHITE));
        if (!hasWhiteBackground && !hasBlackOnTransparent) return values;
        return values.mapLabels(value -> {
            if (value == LabelValue.BACKGROUND) return LabelValue.BLACK;
            return hasWhiteBackground && value == LabelValue.WHITE ? LabelValue.BACKGROUND : value;
        });
    }

    /** Returns whether the label 0 of {@code file} is displayed as white. */
    boolean isBackgroundWhite(LabelFile file) {
        if (usesIndices && file.palette().isPresent())
            return file.palette().get().firstColor() == LabelValue.WHITE;
        return file.isWhiteZero() || hasWhiteBackground || hasBlackOnTransparent;
    }

    private LabelImage quantize(LabelFile file, Path path) {
        LabelImage labels = file.values().mapLabels(value -> {
            if (!hasWhiteBackground) return quantizer.quantize(value);
            long label = quantizer.quantize(LabelValue.invert(value));
            if (label == LabelValue.BACKGROUND || !quantizer.hasSeveralClasses()) return label;
            return label == LabelValue.WHITE ? LabelValue.BLACK : LabelValue.invert(label);
        });
        if (isCoverageInferred && !file.isLossy() && labels.streamLabels().allMatch(label -> label == 0)) {
            long[] values = file.values().findDistinctLabels();
            if (values.length > 1 && values.length <= MAX_EXACT_VALUES)
                throw new FileException(
                        path,
                        "has labels up to " + LabelValue.format(values[values.length - 1])
                                + ", but the other masks are anti-aliased; import the two kinds separately");
        }
        return labels;
    }
}

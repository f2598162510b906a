package figment.format.dataset;

import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.Reading;
import figment.format.annotation.ImportDiagnostics;
import figment.format.dataset.RegionStatistics.CoverageEvidence;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Accumulates the evidence of all files of a mask set, and resolves their common {@link LabelEncoding}. */
final class EncodingEvidence {
    static final String COVERAGE = "coverage";

    /** Fewer intermediate levels in a file than this are always labels. */
    private static final int MIN_COVERAGE_LEVELS = 3;

    /** With at least this many levels, {@link #MIN_GRADIENT_FRACTION} applies instead of the strict fraction. */
    private static final int MANY_COVERAGE_LEVELS = 8;

    private static final double MIN_GRADIENT_FRACTION = 0.85;
    private static final double MIN_STRICT_GRADIENT_FRACTION = 0.98;

    /** Intermediate levels with a smaller fraction of gradient pixels are labels. Above it, the user is asked. */
    private static final double MAX_LABEL_GRADIENT_FRACTION = 0.4;

    /** A lossless file with more values than this, in runs shorter than two pixels, has continuous tone. */
    private static final int MIN_PHOTOGRAPH_VALUES = 32;

    /** A flat color with a larger fraction of the pixels is a class color, not a midtone. */
    private static final double MIN_ANCHOR_FRACTION = 0.04;

    /** A continuous-tone file with a larger fraction of midtones is rejected as not a mask. */
    private static final double MAX_MIDTONE_FRACTION = 0.4;

    /** The distance from black or white within which an 8-bit value is noise. */
    private static final int NOISE_LEVEL = 32;

    private final Map<Long, Long> colorsByIndex = new HashMap<>();
    private final Map<Long, Long> indicesByColor = new HashMap<>();
    private final Map<Long, Long> flatAreas = new HashMap<>();
    private final Map<Long, Long> lossyFlatAreas = new HashMap<>();
    private boolean hasInconsistentPalettes;
    private boolean hasRepeatedPaletteColor;
    private boolean hasColorPalette;
    private boolean hasBackgroundAtIndexZero = true;
    private boolean hasColor;
    private boolean hasBlack;
    private boolean hasWhite;
    private boolean hasBlackOnTransparent;
    private boolean hasOpaqueBlackBackground;
    private int whiteBorderCount;
    private int blackBorderCount;
    private long maxIntensity;
    private long maxLossyIntensity;
    private long maxInvertedIntensity;
    private int maxLevelCount;
    private long intermediateCount;
    private long gradientCount;

    /** The measurements of one file, which can be computed in parallel. */
    record FileEvidence(
            LabelFile file, long[] values, CoverageEvidence coverage, boolean hasWhiteBorder, boolean hasBlackBorder) {
        /**
         * @param hasDeclaredValues whether the user stated what the values mean
         * @throws FileException if the file is a photograph
         */
        static FileEvidence of(LabelFile file, Path path, boolean hasDeclaredValues) {
            LabelImage image = file.values();
            long[] values = image.findDistinctLabels();
            long peak =
                    Arrays.stream(values).map(LabelValue::getIntensity).max().orElseThrow();
            // Coverage uses the upper half of an 8-bit or 16-bit range; smaller maxima are indices.
            boolean isFullScale = (peak >= 1 << 7 && peak < 1 << 8) || (peak >= 1 << 15 && peak < 1 << 16);
            CoverageEvidence coverage = file.isLossy() || (isFullScale && values.length > MIN_COVERAGE_LEVELS + 1)
                    ? new RegionStatistics(image, values).measureCoverage()
                    : CoverageEvidence.NONE;
            boolean isContinuous = file.isLossy()
                    || (!hasDeclaredValues
                            && isFullScale
                            && values.length > MIN_PHOTOGRAPH_VALUES
                            && image.labels().length > image.size().area() / 2);
            if (isContinuous
                    && peak >= NOISE_LEVEL
                    && computeMidtoneFraction(image, peak, coverage.flatAreas()) > MAX_MIDTONE_FRACTION)
                throw new FileException(path, "has too many midtones for a mask; it may be a photograph");
            return new FileEvidence(
                    file,
                    values,
                    coverage,
                    image.computeBorderFraction(value -> isWhite(value, file)) > 0.5,
                    image.computeBorderFraction(value -> isBlack(value, file)) > 0.5);
        }

        /** Returns the fraction of pixels that are not near black, white or one of the largest flat colors. */
        private static double computeMidtoneFraction(LabelImage image, long peak, Map<Long, Long> flatAreas) {
            long[] anchors = LongStream.concat(
                            LongStream.of(0, peak),
                            flatAreas.entrySet().stream()
                                    .filter(entry -> entry.getValue()
                                            > MIN_ANCHOR_FRACTION * image.size().area())
                                    .mapToLong(Map.Entry::getKey))
                    .toArray();
            int midtoneArea = image.computeArea(value -> {
                for (long anchor : anchors) if (LabelValue.computeDistance(value, anchor) <= peak / 8) return false;
                return true;
            });
            return midtoneArea / (double) image.size().area();
        }
    }

    private static boolean isBlack(long value, LabelFile file) {
        return file.isLossy() ? LabelValue.getIntensity(value) < NOISE_LEVEL : value == LabelValue.BACKGROUND;
    }

    private static boolean isWhite(long value, LabelFile file) {
        return file.isLossy() ? isBlack(LabelValue.invert(value), file) : value == LabelValue.WHITE;
    }

    /** Returns whether the value is a color. A JPEG's chroma noise is not. */
    private static boolean isColored(long value, LabelFile file) {
        long chroma =
                LabelValue.getIntensity(value) + LabelValue.getIntensity(LabelValue.invert(value)) - LabelValue.WHITE;
        return LabelValue.isColor(value) && chroma > (file.isLossy() ? 2 * NOISE_LEVEL : 0);
    }

    void add(FileEvidence evidence) {
        LabelFile file = evidence.file();
        for (long value : evidence.values()) {
            hasColor |= isColored(value, file);
            hasBlack |= isBlack(value, file);
            hasWhite |= isWhite(value, file);
            hasBlackOnTransparent |= value == LabelValue.BLACK;
            hasOpaqueBlackBackground |=
                    value == LabelValue.BACKGROUND && !file.hasTransparency() && evidence.values().length > 1;
            maxIntensity = Math.max(maxIntensity, LabelValue.getIntensity(value));
            if (file.isLossy()) maxLossyIntensity = Math.max(maxLossyIntensity, LabelValue.getIntensity(value));
            maxInvertedIntensity = Math.max(maxInvertedIntensity, LabelValue.getIntensity(LabelValue.invert(value)));
        }
        if (evidence.hasWhiteBorder()) whiteBorderCount++;
        if (evidence.hasBlackBorder()) blackBorderCount++;
        addPalette(evidence);
        CoverageEvidence coverage = evidence.coverage();
        coverage.flatAreas().forEach((value, area) -> flatAreas.merge(value, area, Long::sum));
        if (file.isLossy()) {
            coverage.flatAreas().forEach((value, area) -> lossyFlatAreas.merge(value, area, Long::sum));
        } else if (coverage.levelCount() >= MIN_COVERAGE_LEVELS) {
            maxLevelCount = Math.max(maxLevelCount, coverage.levelCount());
            intermediateCount += coverage.pixelCount();
            gradientCount += coverage.gradientPixelCount();
        }
    }

    private void addPalette(FileEvidence evidence) {
        if (evidence.file().palette().isEmpty()) {
            // A file without a palette has no index for its colors, and its gray levels are their own indices.
            for (long value : evidence.values()) {
                hasInconsistentPalettes |= LabelValue.isColor(value);
                if (value <= LabelValue.WHITE && value > 0) addIndex(value, value);
            }
            return;
        }
        LabelFile.Palette palette = evidence.file().palette().get();
        Map<Long, Long> usedColors = palette.usedColors();
        hasRepeatedPaletteColor |= usedColors.values().stream().distinct().count() < usedColors.size();
        hasColorPalette |= !palette.isGray();
        usedColors.forEach((index, color) -> {
            hasInconsistentPalettes |= !color.equals(colorsByIndex.computeIfAbsent(index, _ -> color));
            addIndex(color, index);
        });
        boolean hasBlackOrWhite =
                usedColors.containsValue(LabelValue.BACKGROUND) || usedColors.containsValue(LabelValue.WHITE);
        hasBackgroundAtIndexZero &= palette.firstColor() == LabelValue.BACKGROUND
                || palette.firstColor() == LabelValue.WHITE
                || !hasBlackOrWhite;
    }

    private void addIndex(long color, long index) {
        hasInconsistentPalettes |= index != indicesByColor.computeIfAbsent(color, _ -> index);
    }

    /**
     * @param hasClassList whether a file lists the classes, which rules out coverage in lossless files
     * @param hasClassColors whether that list assigns the colors, including that of the background
     */
    LabelEncoding resolve(ImportDiagnostics diagnostics, boolean hasClassList, boolean hasClassColors) {
        Reading reading = diagnostics.getReading();
        Optional<String> label = reading.getOption(ImportOption.LABEL).filter(ImportDiagnostics::isPixelValue);
        Optional<String> maskValues = reading.getOption(ImportOption.MASK_VALUES);
        boolean isCoverage = maskValues
                .map(COVERAGE::equals)
                .orElseGet(() -> !hasClassList && inferCoverage(diagnostics.getPath(), label.isPresent()));
        boolean hasWhiteBackground =
                !hasClassColors && hasColor && hasWhite && (!hasBlack || whiteBorderCount > blackBorderCount);
        boolean needsColors = isCoverage
                || hasClassColors
                || label.filter(text -> text.startsWith("#")).isPresent();
        // PNG optimizers and GIF encoders order a palette arbitrarily, so that only its colors are labels.
        boolean hasIndexedBackground = hasBackgroundAtIndexZero
                && !(colorsByIndex.getOrDefault(0L, LabelValue.VOID) == LabelValue.WHITE
                        && blackBorderCount > whiteBorderCount);
        boolean usesIndices = !needsColors
                && (hasRepeatedPaletteColor || (hasColorPalette && !hasInconsistentPalettes && hasIndexedBackground));

        Map<Long, Long> areas = new HashMap<>();
        (isCoverage ? flatAreas : lossyFlatAreas)
                .forEach((value, area) -> areas.put(hasWhiteBackground ? LabelValue.invert(value) : value, area));
        // Thin gray structures may never reach full coverage, so their maximum is not the scale.
        boolean hasFlatForeground =
                areas.keySet().stream().anyMatch(value -> 2 * LabelValue.getIntensity(value) > maxIntensity);
        long fullScale = maxIntensity > LabelValue.WHITE ? LabelValue.WHITE_16_BITS : LabelValue.WHITE;
        boolean usesFullScale =
                !hasColor && !hasFlatForeground && 2 * maxIntensity > fullScale && maxIntensity <= fullScale;
        long peak = !isCoverage ? maxLossyIntensity : usesFullScale ? fullScale : maxIntensity;
        CoverageQuantizer quantizer = new CoverageQuantizer(areas, hasWhiteBackground ? maxInvertedIntensity : peak);
        if (!quantizer.getConflictingLevels().isEmpty() && !maskValues.equals(Optional.of(COVERAGE))) {
            List<String> levels = quantizer.getConflictingLevels().stream()
                    .map(value -> LabelValue.format(hasWhiteBackground ? LabelValue.invert(value) : value))
                    .toList();
            throw new AmbiguousInputException(
                    diagnostics.getPath(),
                    "has blurred masks with flat regions of " + String.join(" and ", levels)
                            + ", which may be two classes; they can be thresholded at half the maximum",
                    ImportOption.MASK_VALUES,
                    isCoverage ? List.of("classes", COVERAGE) : List.of(COVERAGE));
        }
        return new LabelEncoding(
                usesIndices,
                hasWhiteBackground,
                hasBlackOnTransparent && !hasOpaqueBlackBackground,
                isCoverage,
                isCoverage && maskValues.isEmpty(),
                quantizer);
    }

    private boolean inferCoverage(Path path, boolean isLabelGivenByValue) {
        if (intermediateCount == 0) return false;
        double fraction = (double) gradientCount / intermediateCount;
        if (fraction >= (maxLevelCount >= MANY_COVERAGE_LEVELS ? MIN_GRADIENT_FRACTION : MIN_STRICT_GRADIENT_FRACTION))
            return true;
        if (fraction <= MAX_LABEL_GRADIENT_FRACTION || (isLabelGivenByValue && maxLevelCount < MANY_COVERAGE_LEVELS))
            return false;
        throw new AmbiguousInputException(
                path,
                "has masks with thin regions of intermediate values, which may be labels or anti-aliased edges",
                ImportOption.MASK_VALUES,
                List.of("classes", "instances", COVERAGE));
    }
}

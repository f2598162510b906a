package figment.format.dataset;

import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.PageChannelSelection;
import figment.format.codec.DecodedRaster;
import java.awt.image.IndexColorModel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The content of one mask file, before {@link LabelEncoding} interprets it for the set.
 *
 * @param values the stored samples of a grayscale file, or else the colors, with transparent pixels as background
 * @param palette the indices, if the file has a palette that is not a gray ramp
 * @param isLossy whether the file is a JPEG
 * @param isWhiteZero whether the value 0 is displayed as white
 * @param hasTransparency whether the background is transparent
 */
record LabelFile(
        LabelImage values, Optional<Palette> palette, boolean isLossy, boolean isWhiteZero, boolean hasTransparency) {
    private static final int MAX_ALPHA = 255;

    /** Transparency is thresholded at half the file's maximum alpha, or at half of this value if it is larger. */
    private static final int MIN_OPAQUE_ALPHA = 64;

    /** With more opaque colors than this, in runs shorter than {@link #MIN_LABEL_RUN_LENGTH}, a file is a cut-out. */
    private static final int MAX_CLASS_COLORS = 16;

    private static final int MIN_LABEL_RUN_LENGTH = 2;

    /**
     * The indices of a palette image.
     *
     * @param usedColors the {@link LabelValue} of the color of each index that occurs
     * @param firstColor the {@link LabelValue} of the color of index 0
     * @param isGray whether all entries, used or not, are gray
     */
    record Palette(LabelImage indices, Map<Long, Long> usedColors, long firstColor, boolean isGray) {}

    static LabelFile read(Path file, PageChannelSelection selection) {
        DecodedRaster raster = ImageFile.readRaster(file, selection);
        if (raster.getPalette().isPresent())
            return readPaletteImage(raster, raster.getPalette().get());
        if (raster.isGray())
            return new LabelFile(
                    readSamples(raster, file), Optional.empty(), raster.isLossy(), raster.isWhiteIsZero(), false);
        return fromArgb(LabelImage.of(raster.size(), raster.readArgb()), Optional.empty(), raster.isLossy());
    }

    private static LabelImage readSamples(DecodedRaster raster, Path file) {
        return raster.getUprightGrayBytes()
                .map(gray -> LabelImage.of(raster.size(), gray))
                .orElseGet(() -> convertSamples(
                        LabelImage.ofSampleBits(raster.size(), (row, y) -> raster.readRow(0, y, row)), file));
    }

    /** Converts the bits of double samples. Integers are exact, fractions are scaled to 255, and NaN and -1 are void. */
    private static LabelImage convertSamples(LabelImage sampleBits, Path file) {
        double[] samples = Arrays.stream(sampleBits.findDistinctLabels())
                .mapToDouble(Double::longBitsToDouble)
                .filter(sample -> !Double.isNaN(sample) && sample != LabelValue.VOID)
                .toArray();
        boolean hasFractions = Arrays.stream(samples).anyMatch(sample -> sample != Math.rint(sample));
        double maxSample = hasFractions ? 1 : 0x1p53 - 1;
        for (double sample : samples) {
            if (sample < 0 || sample > maxSample)
                throw new FileException(
                        file,
                        "has the value " + sample + (hasFractions ? " among fractional values" : "")
                                + "; a mask holds either integers from 0 to 2^53 - 1, or fractions from 0 to 1");
        }
        return sampleBits.mapLabels(bits -> {
            double sample = Double.longBitsToDouble(bits);
            return sample >= 0 ? Math.round(hasFractions ? sample * LabelValue.WHITE : sample) : LabelValue.VOID;
        });
    }

    private static LabelFile readPaletteImage(DecodedRaster raster, IndexColorModel colorModel) {
        LabelImage indices = LabelImage.of(raster.size(), raster.readSamples(0));
        long[] colors = IntStream.range(0, colorModel.getMapSize())
                .mapToLong(index -> LabelValue.fromRgb(colorModel.getRGB(index)))
                .toArray();
        boolean isInvertingRamp = colors.length == LabelValue.WHITE + 1
                && IntStream.range(0, colors.length).allMatch(index -> colors[index] == LabelValue.WHITE - index);
        if (isInvertingRamp) return new LabelFile(indices, Optional.empty(), false, true, false);
        Map<Long, Long> usedColors = Arrays.stream(indices.findDistinctLabels())
                .boxed()
                .collect(Collectors.toMap(index -> index, index -> getColor(colorModel, index.intValue())));
        Palette palette = new Palette(
                indices.mapLabels(
                        index -> getColor(colorModel, (int) index) == LabelValue.VOID ? LabelValue.VOID : index),
                usedColors,
                getColor(colorModel, 0),
                Arrays.stream(colors).noneMatch(LabelValue::isColor));
        return fromArgb(indices.mapLabels(index -> colorModel.getRGB((int) index)), Optional.of(palette), false);
    }

    private static long getColor(IndexColorModel colorModel, int index) {
        return colorModel.getAlpha(index) == 0 ? LabelValue.BACKGROUND : LabelValue.fromRgb(colorModel.getRGB(index));
    }

    /** Converts ARGB pixels. Alpha alone is the mask if the opaque pixels have one color, or are a photograph. */
    private static LabelFile fromArgb(LabelImage pixels, Optional<Palette> palette, boolean isLossy) {
        int maxAlpha =
                (int) pixels.streamLabels().map(LabelFile::getAlpha).max().orElse(MAX_ALPHA);
        int threshold = Math.max(maxAlpha, MIN_OPAQUE_ALPHA) / 2;
        if (pixels.streamLabels().allMatch(argb -> getAlpha(argb) > threshold))
            return new LabelFile(
                    pixels.mapLabels(argb -> LabelValue.fromRgb((int) argb)), palette, isLossy, false, false);

        LabelImage opaque = pixels.mapLabels(argb -> getAlpha(argb) == maxAlpha ? argb : 0);
        long[] colors = Arrays.stream(opaque.findDistinctLabels())
                .filter(argb -> argb != 0)
                .toArray();
        long runCount = opaque.streamLabels().filter(argb -> argb != 0).count();
        boolean isCutout = colors.length > MAX_CLASS_COLORS
                && (opaque.computeArea(argb -> argb != 0) < MIN_LABEL_RUN_LENGTH * runCount
                        || RegionStatistics.hasContinuousTone(opaque));
        LabelImage values = pixels.mapLabels(argb -> {
            if (getAlpha(argb) <= threshold) return LabelValue.BACKGROUND;
            long color =
                    isCutout ? LabelValue.WHITE : LabelValue.fromRgb((int) (colors.length == 1 ? colors[0] : argb));
            return color == LabelValue.BACKGROUND ? LabelValue.BLACK : color;
        });
        boolean isAlphaOnly = isCutout || colors.length <= 1;
        boolean hasPartialAlpha =
                pixels.streamLabels().anyMatch(argb -> getAlpha(argb) > 0 && getAlpha(argb) < maxAlpha);
        return new LabelFile(values, palette.filter(_ -> !(isAlphaOnly && hasPartialAlpha)), isLossy, false, true);
    }

    private static long getAlpha(long argb) {
        return argb >> 24 & MAX_ALPHA;
    }
}

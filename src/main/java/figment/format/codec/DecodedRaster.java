package figment.format.codec;

import figment.format.codec.ColorEncoding.Kind;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored samples of a decoded image. No lookup table, inversion, ICC profile or scaling is applied to them: those
 * affect only {@link #toPhoto()}.
 */
public final class DecodedRaster {
    private static final int OPAQUE = 0xFF000000;

    private final List<SampleBand> bands;
    private final @Nullable SampleBand alpha;
    private final ColorEncoding encoding;
    private final boolean isLossy;

    DecodedRaster(List<SampleBand> bands, @Nullable SampleBand alpha, ColorEncoding encoding, boolean isLossy) {
        this.bands = bands;
        this.alpha = alpha;
        this.encoding = encoding;
        this.isLossy = isLossy;
    }

    static DecodedRaster of(BufferedImage image, boolean isLossy) {
        ColorModel model = image.getColorModel();
        List<SampleBand> bands = IntStream.range(0, image.getRaster().getNumBands())
                .mapToObj(band -> SampleBand.of(image.getRaster(), band))
                .toList();
        if (model instanceof IndexColorModel palette)
            return new DecodedRaster(bands.subList(0, 1), null, ColorEncoding.ofPalette(palette, false), isLossy);
        int colorCount = model.getNumColorComponents();
        ColorSpace colorSpace = colorCount < 3 || model.getColorSpace().isCS_sRGB() ? null : model.getColorSpace();
        return new DecodedRaster(
                bands.subList(0, colorCount),
                model.hasAlpha() ? bands.get(colorCount) : null,
                new ColorEncoding(Kind.COLOR, null, colorSpace, model.isAlphaPremultiplied()),
                isLossy);
    }

    DecodedRaster toUpright(Orientation orientation) {
        return new DecodedRaster(
                bands.stream().map(band -> band.toUpright(orientation)).toList(),
                alpha == null ? null : alpha.toUpright(orientation),
                encoding,
                isLossy);
    }

    DecodedRaster withColorSpace(ColorSpace colorSpace) {
        return new DecodedRaster(bands, alpha, encoding.withColorSpace(colorSpace), isLossy);
    }

    /** Returns whether the compression is lossy, so that edges may have artifacts. */
    public boolean isLossy() {
        return isLossy;
    }

    /** Returns whether the image has a single band, with no palette and no alpha. */
    public boolean isGray() {
        return bands.size() == 1 && getPalette().isEmpty() && !hasAlpha();
    }

    public Size size() {
        return bands.getFirst().size();
    }

    public Optional<IndexColorModel> getPalette() {
        return Optional.ofNullable(encoding.palette());
    }

    public boolean hasAlpha() {
        return alpha != null || getPalette().filter(ColorModel::hasAlpha).isPresent();
    }

    /** Returns whether the samples are unsigned integers of at most 16 bits. */
    public boolean isUnsigned() {
        return bands.getFirst().data().getDataType() <= DataBuffer.TYPE_USHORT;
    }

    /** Returns whether the file displays the sample value 0 as white. The samples are never inverted. */
    public boolean isWhiteIsZero() {
        return encoding.kind() == Kind.WHITE_IS_ZERO;
    }

    /** Reads one band of row {@code y}. The values are exact up to a magnitude of 2^53. */
    public void readRow(int band, int y, double[] destination) {
        SampleBand samples = bands.get(band);
        for (int x = 0; x < samples.size().width(); x++) destination[x] = samples.getSample(x, y);
    }

    /** Returns one band in row-major order, cast to {@code int}. */
    public int[] readSamples(int band) {
        SampleBand source = bands.get(band);
        int[] samples = new int[size().area()];
        for (int i = 0; i < samples.length; i++) samples[i] = (int) source.getSample(i);
        return samples;
    }

    /** Returns the backing array, without copying, if the image is upright 8-bit grayscale, as most masks are. */
    public Optional<byte[]> getUprightGrayBytes() {
        SampleBand band = bands.getFirst();
        boolean isRowMajor = band.offset() == 0 && band.strideX() == 1 && band.strideY() == size().width();
        return isGray() && isRowMajor && band.data() instanceof DataBufferByte bytes
                ? Optional.of(bytes.getData()).filter(data -> data.length == size().area())
                : Optional.empty();
    }

    /**
     * Returns the mean stored value by region and channel, ignoring NaN. Palette indices and CMYK components are not
     * intensities, so their red, green and blue are measured.
     */
    public double[][] computeMeans(List<RunLengthRegion> regions) {
        if (encoding.kind() != Kind.PALETTE && !encoding.needsConversionToRgb())
            return computeMeans(
                    regions, bands.size(), (band, x, y) -> bands.get(band).getSample(x, y));
        int[] pixels = readArgb();
        int width = size().width();
        return computeMeans(regions, 3, (band, x, y) -> pixels[y * width + x] >> (16 - 8 * band) & 0xFF);
    }

    private static double[][] computeMeans(List<RunLengthRegion> regions, int bandCount, SampleReader reader) {
        double[][] means = new double[regions.size()][bandCount];
        for (int i = 0; i < means.length; i++) {
            for (int band = 0; band < bandCount; band++) {
                double sum = 0, count = 0;
                for (RunLengthRegion.Run run : regions.get(i).runs()) {
                    for (int x = run.from(); x < run.to(); x++) {
                        double sample = reader.read(band, x, run.y());
                        if (Double.isNaN(sample)) continue;
                        sum += sample;
                        count++;
                    }
                }
                means[i][band] = sum / count;
            }
        }
        return means;
    }

    /** Converts to 8-bit sRGB display values, composited on white, and attaches the samples if they differ. */
    public Photo toPhoto() {
        int[] pixels = new ArgbRenderer(bands, alpha, encoding, computeRanges(SampleRange::fitPercentiles)).render();
        if (hasAlpha()) for (int i = 0; i < pixels.length; i++) pixels[i] = compositeOnWhite(pixels[i]);
        return new Photo(size(), pixels, differsFromDisplay() ? new BandSamples(bands) : null);
    }

    private boolean differsFromDisplay() {
        boolean isDeep = bands.getFirst().isDeep();
        return switch (encoding.kind()) {
            case COLOR -> isDeep && !encoding.needsConversionToRgb();
            case WHITE_IS_ZERO -> bands.getFirst().bitDepth() >= Byte.SIZE;
            case PALETTE -> false;
            case LOOKUP_TABLE -> getPalette().filter(DecodedRaster::isGrayRamp).isEmpty();
            case CHANNELS -> isDeep || (bands.size() != 1 && bands.size() != 3);
        };
    }

    private static boolean isGrayRamp(IndexColorModel palette) {
        return IntStream.range(0, 256).allMatch(index -> palette.getRGB(index) == (OPAQUE | index * 0x10101));
    }

    /**
     * Returns the stored colors as row-major {@code 0xAARRGGBB}, not premultiplied. Unlike {@link #toPhoto()}, it
     * applies no RGB profile and clips no value, so that label colors stay exact.
     */
    public int[] readArgb() {
        ColorEncoding storedEncoding = encoding.needsConversionToRgb() ? encoding : encoding.withColorSpace(null);
        return new ArgbRenderer(bands, alpha, storedEncoding, computeRanges(SampleRange::fitBitDepth)).render();
    }

    /** Returns a range per band. The components of a color share one, which preserves the hue. */
    private List<SampleRange> computeRanges(Function<List<SampleBand>, SampleRange> fitRange) {
        List<SampleRange> ranges;
        if (!bands.getFirst().isDeep() || encoding.needsConversionToRgb())
            ranges = bands.stream().map(SampleRange::ofFullScale).toList();
        else if (encoding.kind() == Kind.CHANNELS)
            ranges = bands.stream().map(band -> fitRange.apply(List.of(band))).toList();
        else ranges = Collections.nCopies(bands.size(), fitRange.apply(bands));
        return isWhiteIsZero() ? ranges.stream().map(SampleRange::invert).toList() : ranges;
    }

    private static int compositeOnWhite(int argb) {
        int opacity = argb >>> 24;
        int rgb = OPAQUE;
        for (int shift = 0; shift < 24; shift += 8) {
            rgb |= (255 - ((255 - (argb >> shift & 0xFF)) * opacity + 127) / 255) << shift;
        }
        return rgb;
    }

    private interface SampleReader {
        double read(int band, int x, int y);
    }

    private record BandSamples(List<SampleBand> bands) implements Samples {
        @Override
        public Size size() {
            return bands.getFirst().size();
        }

        @Override
        public int channelCount() {
            return bands.size();
        }

        @Override
        public float get(int channel, int pixelIndex) {
            return (float) bands.get(channel).getSample(pixelIndex);
        }
    }
}

package figment.format.codec;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import figment.format.AmbiguousInputException;
import figment.format.ImageFile;
import figment.format.ImportOption;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.codec.ColorEncoding.Kind;
import figment.image.Size;
import java.awt.color.ColorSpace;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Decodes the selected page and channels of a TIFF file. */
final class TiffDecoder extends ImageDecoder {
    private static final int TAG_IMAGE_DEPTH = 32997;
    private static final int TAG_DNG_VERSION = 50706;
    private static final int ASSOCIATED_ALPHA = 1;
    private static final Set<Integer> JPEG_COMPRESSIONS = Set.of(6, 7);
    private static final Set<Integer> IMAGEIO_COMPRESSIONS = Set.of(1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946, 50013);
    private static final String ADVICE =
            "convert it to a TIFF with Deflate compression, as with tifffile or Bio-Formats' bfconvert";

    private final ByteOrder byteOrder;
    private final boolean hasMicroscopyMetadata;
    private final TiffPage page;

    /** The directory of the page's first plane. */
    private final TiffDirectory directory;

    /** The selected zero-based channels, counted across planes and samples; empty for a gray or color image. */
    private final List<Integer> channels;

    TiffDecoder(Source source, PageChannelSelection selection) throws IOException {
        super(source);
        List<TiffDirectory> directories = TiffDirectory.readAll(in);
        byteOrder = in.getByteOrder();
        if (directories.getFirst().hasTag(TAG_DNG_VERSION))
            throw createUnsupportedException("a DNG camera raw file", UnsupportedFormats.RAW_ADVICE);
        TiffLayout layout = new TiffLayout(directories, in.length());
        hasMicroscopyMetadata = layout.hasMicroscopyMetadata();
        List<TiffPage> pages = layout.listPages();
        page = selectPage(pages, selection);
        directory = page.planes().getFirst().directory();
        requireSupportedEncoding();
        channels = resolveChannels(selection.channel());
    }

    /** Without a selected channel, the page number counts the file's planes. Projects of format version 1 store it so. */
    private TiffPage selectPage(List<TiffPage> pages, PageChannelSelection selection) {
        boolean hasChannelPlanes =
                pages.stream().anyMatch(candidate -> candidate.planes().size() > 1);
        if (!hasChannelPlanes || selection.channel() != 0)
            return pages.get(resolvePageIndex(pages.size(), selection.page()));
        // The channel is asked for first, because it changes what the page number counts.
        if (selection.page() == 0)
            return pages.stream()
                    .filter(candidate -> candidate.planes().size() > 1)
                    .findFirst()
                    .orElseThrow();
        List<TiffPage> planes = TiffPage.splitIntoPlanes(pages);
        return planes.get(resolvePageIndex(planes.size(), selection.page()));
    }

    private void requireSupportedEncoding() throws IOException {
        int interpretation = directory.getPhotometricInterpretation();
        if (interpretation == 32803 || interpretation == 34892)
            throw createUnsupportedException("a camera raw TIFF", UnsupportedFormats.RAW_ADVICE);
        if (directory.getInteger(TAG_IMAGE_DEPTH, 1) > 1)
            throw createUnsupportedException("a volumetric TIFF (ImageDepth)", "save it with one page per section");
        boolean isReadDirectly =
                new TiffSampleReader(in, byteOrder, page.planes().getFirst()).canRead();
        int compression = directory.getCompression();
        if (!isReadDirectly && !IMAGEIO_COMPRESSIONS.contains(compression)) {
            String colorType = interpretation > TiffDirectory.PALETTE ? "CMYK, YCbCr or Lab " : "";
            throw createUnsupportedException(
                    "a " + colorType + "TIFF with " + getCompressionName(compression) + " compression", ADVICE);
        }
        int sampleFormat = directory.getInteger(TIFF.TAG_SAMPLE_FORMAT, 1);
        // ImageIO would clamp floating-point samples, and misread signed ones.
        boolean isSupportedType = isReadDirectly
                ? TiffRow.supportsSampleType(directory)
                : sampleFormat == 1
                        && (directory.getBitDepth() == Byte.SIZE || !JPEG_COMPRESSIONS.contains(compression));
        if (isSupportedType) return;
        String typeName = switch (sampleFormat) {
            case TiffRow.FLOATING_POINT -> "floating-point";
            case 5, 6 -> "complex";
            default -> "integer";
        };
        throw createUnsupportedException(
                "a TIFF with " + directory.getBitDepth() + "-bit " + typeName + " samples, compression " + compression
                        + " and predictor " + directory.getInteger(TIFF.TAG_PREDICTOR, 1),
                "convert it to gray or RGB with 16-bit integer or 32-bit floating-point samples");
    }

    private static String getCompressionName(int compression) {
        return switch (compression) {
            case 32809 -> "ThunderScan";
            case 32909 -> "PixarLog";
            case 33003, 33004, 33005, 34712 -> "JPEG 2000";
            case 34661 -> "JBIG";
            case 34676, 34677 -> "SGILog";
            case 34887 -> "LERC";
            case 34925 -> "LZMA";
            case 34926, 50000 -> "Zstandard";
            case 34927, 50001 -> "WebP";
            case 34933 -> "PNG";
            case 22610, 34934 -> "JPEG XR";
            case 50002, 52546 -> "JPEG XL";
            default -> "type " + compression;
        };
    }

    private List<Integer> resolveChannels(int selectedChannel) {
        int channelCount = Math.multiplyExact(page.planes().size(), directory.getSamplesPerPixel());
        boolean isOneImage = page.planes().size() == 1 && !hasExtraChannels();
        if (channelCount == 1 || (isOneImage && selectedChannel <= 0)) return List.of();
        if (selectedChannel == PageChannelSelection.ALL_CHANNELS) return listIndices(channelCount);
        if (selectedChannel == PageChannelSelection.RGB_CHANNELS && channelCount >= 3) return listIndices(3);
        if (selectedChannel >= 1 && selectedChannel <= channelCount) return List.of(selectedChannel - 1);
        List<String> choices = new ArrayList<>(listOneBasedIndices(Math.min(channelCount, Short.MAX_VALUE)));
        if (channelCount >= 3) choices.add(PageChannelSelection.RGB_CHANNELS_NAME);
        choices.add(PageChannelSelection.ALL_CHANNELS_NAME);
        throw new AmbiguousInputException(file, "has " + channelCount + " channels", ImportOption.CHANNEL, choices);
    }

    private static List<Integer> listIndices(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** Returns whether a pixel has samples other than gray or RGB and one alpha. */
    private boolean hasExtraChannels() {
        if (directory.getPhotometricInterpretation() > TiffDirectory.PALETTE) return false;
        int alphaCount = directory.getInteger(TIFF.TAG_EXTRA_SAMPLES, 0) == 0 ? 0 : 1;
        return directory.getSamplesPerPixel() > getColorCount() + alphaCount;
    }

    private int getColorCount() {
        return directory.getPhotometricInterpretation() == TiffDirectory.RGB && directory.getSamplesPerPixel() >= 3
                ? 3
                : 1;
    }

    @Override
    public Size readStoredSize() {
        return ImageFile.validateSize(file, directory.getWidth(), directory.getHeight());
    }

    @Override
    public Orientation readOrientation() {
        return Orientation.ofTag(directory.getInteger(TIFF.TAG_ORIENTATION, 1));
    }

    @Override
    public Optional<PixelCalibration> readCalibration() {
        return page.calibration();
    }

    @Override
    public int getSampleBytesPerPixel() {
        int bandCount = channels.isEmpty() ? directory.getSamplesPerPixel() : channels.size();
        return bandCount * (DataBuffer.getDataTypeSize(TiffRow.getDataType(directory)) / Byte.SIZE);
    }

    @Override
    DecodedRaster decodeStored(Request request) throws IOException {
        boolean isLossy = JPEG_COMPRESSIONS.contains(directory.getCompression());
        int sampleCount = directory.getSamplesPerPixel();
        if (channels.isEmpty() && directory.getPhotometricInterpretation() > TiffDirectory.PALETTE)
            return DecodedRaster.of(readImage(selectDirectory(directory), 1), isLossy);
        List<Integer> selected = channels.isEmpty() ? listIndices(sampleCount) : channels;
        List<SampleBand> bands = new ArrayList<>();
        for (int start = 0, end; start < selected.size(); start = end) {
            end = Math.min(start + sampleCount, selected.size());
            List<Integer> sampleIndices = selected.subList(start, end).stream()
                    .map(channel -> channel % sampleCount)
                    .toList();
            bands.addAll(readBands(page.planes().get(selected.get(start) / sampleCount), sampleIndices, request));
        }
        int colorCount = getColorCount();
        SampleBand alpha = bands.size() > colorCount ? bands.get(colorCount) : null;
        // tifffile labels any array of four channels as RGBA. A deep channel that is never opaque is not alpha.
        if (!channels.isEmpty() || (alpha != null && alpha.isDeep() && alpha.findMaxSample() != alpha.getFullScale()))
            return new DecodedRaster(List.copyOf(bands), null, ColorEncoding.of(Kind.CHANNELS), isLossy);
        return new DecodedRaster(List.copyOf(bands.subList(0, colorCount)), alpha, readColorEncoding(request), isLossy);
    }

    private List<SampleBand> readBands(TiffPage.Plane plane, List<Integer> sampleIndices, Request request)
            throws IOException {
        TiffDirectory planeDirectory = plane.directory();
        if (planeDirectory.getWidth() != directory.getWidth()
                || planeDirectory.getHeight() != directory.getHeight()
                || planeDirectory.getSamplesPerPixel() != directory.getSamplesPerPixel()
                || planeDirectory.getBitDepth() != directory.getBitDepth())
            throw new IOException("the channels of one page differ in size or bit depth");
        TiffSampleReader sampleReader = new TiffSampleReader(in, byteOrder, plane);
        if (sampleReader.canRead()) return sampleReader.readBands(readStoredSize(), sampleIndices, request.progress());
        // Unlike read, readRaster does not invert WhiteIsZero; but it does not convert YCbCr to RGB either.
        int imageIndex = selectDirectory(planeDirectory);
        Raster raster = planeDirectory.getPhotometricInterpretation() == TiffDirectory.WHITE_IS_ZERO
                ? reader.readRaster(imageIndex, null)
                : readImage(imageIndex, 1).getRaster();
        return sampleIndices.stream().map(index -> SampleBand.of(raster, index)).toList();
    }

    /** Prepares the ImageIO reader, and returns the directory's image index. */
    private int selectDirectory(TiffDirectory selected) {
        reader.setInput(new PatchedImageInputStream(in, Map.of()), false, true);
        return selected.index();
    }

    private ColorEncoding readColorEncoding(Request request) {
        long[] colorMap = directory.getIntegers(TIFF.TAG_COLOR_MAP);
        int interpretation = directory.getPhotometricInterpretation();
        if (interpretation == TiffDirectory.PALETTE
                && colorMap.length >= 3
                && TiffRow.getDataType(directory) == DataBuffer.TYPE_BYTE)
            return ColorEncoding.ofPalette(createPalette(colorMap), hasMicroscopyMetadata);
        ColorSpace colorSpace = request.isForDisplay()
                        && getColorCount() == 3
                        && directory.getValue(TIFF.TAG_ICC_PROFILE) instanceof byte[] profile
                ? IccProfiles.parseRgbColorSpace(profile).orElse(null)
                : null;
        return new ColorEncoding(
                interpretation == TiffDirectory.WHITE_IS_ZERO ? Kind.WHITE_IS_ZERO : Kind.COLOR,
                null,
                colorSpace,
                directory.getInteger(TIFF.TAG_EXTRA_SAMPLES, 0) == ASSOCIATED_ALPHA);
    }

    /** The map holds all reds, then all greens, then all blues, in 16 bits; some writers store 8-bit values. */
    private IndexColorModel createPalette(long[] colorMap) {
        int shift = Arrays.stream(colorMap).allMatch(value -> value <= 0xFF) ? 0 : Byte.SIZE;
        int entryCount = colorMap.length / 3;
        byte[][] components = new byte[3][entryCount];
        for (int i = 0; i < 3 * entryCount; i++)
            components[i / entryCount][i % entryCount] = (byte) (colorMap[i] >> shift);
        int size = Math.min(entryCount, 1 << directory.getBitDepth());
        return new IndexColorModel(Byte.SIZE, size, components[0], components[1], components[2]);
    }
}

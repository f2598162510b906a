package figment.format.codec;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import figment.format.PixelCalibration;
import figment.format.codec.TiffPage.Plane;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Groups the images of a TIFF file into pages of channels, by its OME, ImageJ, tifffile or MetaMorph metadata. */
final class TiffLayout {
    private static final int MAX_PLANE_COUNT = 1 << 20;
    private static final int RESOLUTION_UNIT_CENTIMETER = 3;
    private static final int TAG_METAMORPH_PLANES = 33629;
    private static final Pattern TIFFFILE_SHAPE = Pattern.compile("^\\{\"shape\": \\[([\\d, ]{1,200})]");

    private final List<TiffDirectory> directories;
    private final TiffDirectory first;
    private final long fileLength;
    private final Properties imageJProperties = new Properties();
    private final Optional<String> omeXml;

    TiffLayout(List<TiffDirectory> directories, long fileLength) throws IOException {
        this.directories = directories;
        this.fileLength = fileLength;
        first = directories.getFirst();
        omeXml = first.getDescriptions().stream()
                .filter(text -> text.stripLeading().startsWith("<") && text.contains("OME"))
                .findFirst();
        for (String description : first.getDescriptions()) {
            // Properties rejects a backslash and a "u" that start no escape, as in a Windows path.
            if (description.startsWith("ImageJ="))
                imageJProperties.load(new StringReader(description.replaceAll("\\\\(?!u\\p{XDigit}{4})", "/")));
        }
    }

    /** Returns whether microscopy software wrote the file, so that a color map is a lookup table for intensities. */
    boolean hasMicroscopyMetadata() {
        return omeXml.isPresent() || !imageJProperties.isEmpty();
    }

    List<TiffPage> listPages() {
        Optional<OmeMetadata> ome = omeXml.flatMap(OmeMetadata::parse);
        List<TiffPage> omePages =
                ome.map(metadata -> metadata.listPages(directories)).orElse(List.of());
        if (!omePages.isEmpty()) return omePages;
        Optional<PixelCalibration> calibration =
                ome.flatMap(OmeMetadata::getCommonCalibration).or(this::readImageJCalibration);
        List<Plane> planes = listPlanes();
        int declaredChannelCount = getImageJCount("channels");
        // An editor that extracts one page may copy the description of the whole hyperstack.
        boolean isHyperstack = planes.size() == getImageJCount("images")
                && planes.size() % declaredChannelCount == 0
                && first.getSamplesPerPixel() == 1;
        int channelCount = isHyperstack ? declaredChannelCount : 1;
        return IntStream.range(0, planes.size() / channelCount)
                .mapToObj(page ->
                        new TiffPage(planes.subList(page * channelCount, (page + 1) * channelCount), calibration))
                .toList();
    }

    private List<Plane> listPlanes() {
        List<Plane> planes = directories.stream()
                .filter(TiffDirectory::isFullImage)
                .map(directory -> new Plane(directory, 0))
                .toList();
        if (planes.size() > 1) return planes;
        TiffDirectory directory = planes.isEmpty() ? first : planes.getFirst().directory();
        // A stack may have a single IFD, with the other images stored uncompressed after the first.
        long imageByteCount = directory.getImageByteCount();
        boolean hasSecondImage = directory.getCompression() == TiffSampleReader.UNCOMPRESSED
                && directory.getNumber(TIFF.TAG_STRIP_OFFSETS, Double.NaN) + 2.0 * imageByteCount <= fileLength;
        return IntStream.range(0, hasSecondImage ? getDeclaredPlaneCount() : 1)
                .mapToObj(index -> new Plane(directory, index * imageByteCount))
                .toList();
    }

    private int getDeclaredPlaneCount() {
        double count = getImageJCount("images");
        if (first.getValue(TAG_METAMORPH_PLANES) instanceof Object[] planeRecords) count = planeRecords.length;
        for (String description : first.getDescriptions()) {
            Matcher shape = TIFFFILE_SHAPE.matcher(description);
            if (!shape.find() || !description.contains("\"truncated\": true")) continue;
            count = 1;
            for (String length : shape.group(1).split(", ", -1)) count *= Double.parseDouble(length);
            count /= (double) first.getWidth() * first.getHeight() * first.getSamplesPerPixel();
        }
        return Math.clamp(Math.round(count), 1, MAX_PLANE_COUNT);
    }

    private int getImageJCount(String key) {
        String value = imageJProperties.getProperty(key, "").strip();
        return value.matches("[1-9]\\d{0,8}") ? Integer.parseInt(value) : 1;
    }

    /** Resolution tags without ImageJ's {@code unit} give a print density, and are ignored. */
    private Optional<PixelCalibration> readImageJCalibration() {
        String unitX = imageJProperties.getProperty("unit", "");
        String unitY = imageJProperties.getProperty("yunit", unitX);
        double resolutionX = first.getNumber(TIFF.TAG_X_RESOLUTION, 0);
        double width = 1 / resolutionX;
        double height = 1 / first.getNumber(TIFF.TAG_Y_RESOLUTION, resolutionX);
        if (first.getInteger(TIFF.TAG_RESOLUTION_UNIT, 0) == RESOLUTION_UNIT_CENTIMETER && !unitX.equals("cm"))
            return LengthUnits.createCalibration(LengthUnits.convert(width, "cm", unitX), unitX, height, "cm");
        return LengthUnits.createCalibration(width, unitX, height, unitY);
    }
}

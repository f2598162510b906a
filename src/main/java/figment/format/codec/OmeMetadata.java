package figment.format.codec;

import figment.format.PixelCalibration;
import figment.format.codec.TiffPage.Plane;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The series of an OME-TIFF file: the pixel size of each, and the IFD of each channel, section and time point. */
final class OmeMetadata {
    private static final String DEFAULT_UNIT = "µm";

    private final List<Series> seriesList = new ArrayList<>();
    private String fileUuid = "";

    /** The attributes of an element. */
    private record Attributes(Map<String, String> values) {
        int getInteger(String name, int defaultValue) {
            String value = values.getOrDefault(name, "").strip();
            return value.matches("\\d{1,9}") ? Integer.parseInt(value) : defaultValue;
        }
    }

    /** A {@code Pixels} element and its {@code TiffData} children. A block in another file has the key "external". */
    private record Series(Attributes pixels, List<Attributes> blocks) {
        Optional<PixelCalibration> getCalibration() {
            Map<String, String> values = pixels.values();
            String width = values.getOrDefault("PhysicalSizeX", "");
            String widthUnit = values.getOrDefault("PhysicalSizeXUnit", DEFAULT_UNIT);
            String defaultHeightUnit = values.containsKey("PhysicalSizeY") ? DEFAULT_UNIT : widthUnit;
            try {
                return LengthUnits.createCalibration(
                        Double.parseDouble(width),
                        widthUnit,
                        Double.parseDouble(values.getOrDefault("PhysicalSizeY", width)),
                        values.getOrDefault("PhysicalSizeYUnit", defaultHeightUnit));
            } catch (NumberFormatException _) {
                return Optional.empty();
            }
        }
    }

    /** The order of a series' planes. {@code SizeC} counts samples, of which a plane may hold several. */
    private record Dimensions(Attributes pixels, int samplesPerPixel) {
        long getSize(char axis) {
            return Math.max(1, pixels.getInteger("Size" + axis, 1) / (axis == 'C' ? samplesPerPixel : 1));
        }

        long getStride(char axis) {
            String order = pixels.values().getOrDefault("DimensionOrder", "XYCZT");
            long stride = 1;
            for (int i = 2; i < order.indexOf(axis); i++) stride *= getSize(order.charAt(i));
            return stride;
        }

        long getCoordinate(char axis, long planeIndex) {
            return planeIndex / getStride(axis) % getSize(axis);
        }

        long getPlaneCount() {
            return getSize('C') * getSize('Z') * getSize('T');
        }

        long getFirstPlaneIndex(Attributes block) {
            return "CZT"
                    .chars()
                    .mapToLong(axis -> block.getInteger("First" + (char) axis, 0) * getStride((char) axis))
                    .sum();
        }
    }

    private OmeMetadata() {}

    /** Returns nothing if {@code xml} is malformed. Document type declarations are not processed. */
    static Optional<OmeMetadata> parse(String xml) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        OmeMetadata metadata = new OmeMetadata();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(xml.trim()));
            while (reader.hasNext())
                if (reader.next() == XMLStreamConstants.START_ELEMENT) metadata.readElement(reader);
            return Optional.of(metadata);
        } catch (XMLStreamException _) {
            return Optional.empty();
        }
    }

    private void readElement(XMLStreamReader reader) throws XMLStreamException {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++)
            values.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        List<Attributes> blocks =
                seriesList.isEmpty() ? new ArrayList<>() : seriesList.getLast().blocks();
        switch (reader.getLocalName()) {
            case "OME" -> fileUuid = values.getOrDefault("UUID", "");
            case "Pixels" -> seriesList.add(new Series(new Attributes(values), new ArrayList<>()));
            case "TiffData" -> blocks.add(new Attributes(values));
            case "UUID" -> {
                if (!blocks.isEmpty() && !reader.getElementText().strip().equals(fileUuid))
                    blocks.getLast().values().put("external", "");
            }
            default -> {}
        }
    }

    /** Returns the calibration if all series have the same one. */
    Optional<PixelCalibration> getCommonCalibration() {
        var calibrations =
                seriesList.stream().map(Series::getCalibration).distinct().toList();
        return calibrations.size() == 1 ? calibrations.getFirst() : Optional.empty();
    }

    /** Returns the pages in this file by series, time point and section; none unless they cover every full image. */
    List<TiffPage> listPages(List<TiffDirectory> directories) {
        List<TiffPage> pages = new ArrayList<>();
        BitSet assignedIfds = new BitSet();
        for (Series series : seriesList) {
            Optional<PixelCalibration> calibration = series.getCalibration();
            for (Map<Long, Plane> channels :
                    assignPlanes(series, directories, assignedIfds).values())
                pages.add(new TiffPage(List.copyOf(channels.values()), calibration));
        }
        boolean isComplete = directories.stream()
                .allMatch(directory -> assignedIfds.get(directory.index()) || !directory.isFullImage());
        return isComplete ? pages : List.of();
    }

    /** Returns the series' planes by page and channel, and adds their IFD indices to {@code assignedIfds}. */
    private static Map<Long, Map<Long, Plane>> assignPlanes(
            Series series, List<TiffDirectory> directories, BitSet assignedIfds) {
        Map<Long, Map<Long, Plane>> planes = new TreeMap<>();
        for (Attributes block : series.blocks().isEmpty() ? List.of(new Attributes(Map.of())) : series.blocks()) {
            int firstIfd = block.getInteger("IFD", assignedIfds.length());
            if (block.values().containsKey("external") || firstIfd >= directories.size()) continue;
            Dimensions dimensions =
                    new Dimensions(series.pixels(), directories.get(firstIfd).getSamplesPerPixel());
            int count = block.getInteger("PlaneCount", block.values().containsKey("IFD") ? 1 : directories.size());
            long planeIndex = dimensions.getFirstPlaneIndex(block);
            for (int ifd = firstIfd; ifd < Math.min(directories.size(), firstIfd + count); ifd++, planeIndex++) {
                if (assignedIfds.get(ifd) || planeIndex >= dimensions.getPlaneCount()) break;
                assignedIfds.set(ifd);
                long page = dimensions.getCoordinate('T', planeIndex) * dimensions.getSize('Z')
                        + dimensions.getCoordinate('Z', planeIndex);
                planes.computeIfAbsent(page, _ -> new TreeMap<>())
                        .put(dimensions.getCoordinate('C', planeIndex), new Plane(directories.get(ifd), 0));
            }
        }
        return planes;
    }
}

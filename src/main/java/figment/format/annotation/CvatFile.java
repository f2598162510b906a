package figment.format.annotation;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.annotation.AnnotatedShape.Kind;
import figment.image.BoundingBox;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RectangularShape;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads "CVAT for images 1.1" XML: polygons, masks, boxes and ellipses. Shapes with the same label and group are one
 * instance, and a higher {@code z_order} covers a lower one.
 */
final class CvatFile extends DefaultHandler {
    private static final long MAX_FILE_BYTES = 2048L << 20;

    private record Image(String name, String subset, int width, int height, List<AnnotatedShape> shapes) {}

    private final Path file;
    private final Deque<String> openElements = new ArrayDeque<>();
    private final List<Image> images = new ArrayList<>();
    private final List<String> declaredClasses = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();

    /** The boxes of the current image, which are omitted if another shape gives the area of their instance. */
    private final List<AnnotatedShape> boxes = new ArrayList<>();

    private @Nullable Locator locator;

    private CvatFile(Path file) {
        this.file = file;
    }

    static ShapeSetReader.Container parse(NamedFile source) {
        Path file = source.file();
        if (Disk.getFileSize(file) > MAX_FILE_BYTES)
            throw new FileException(file, "is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MB");
        CvatFile handler = new CvatFile(file);
        XmlFiles.parse(file, handler);
        // A project's export has a directory of images for each subset.
        boolean hasSubsets =
                handler.images.stream().map(Image::subset).distinct().count() > 1;
        return new ShapeSetReader.Container(
                handler.images.stream()
                        .map(image -> new ImageShapes(
                                Annotation.createSourceName(image.name(), file)
                                        .withParentDirectory(hasSubsets ? image.subset() : ""),
                                image.width(),
                                image.height(),
                                image.shapes(),
                                false,
                                false))
                        .toList(),
                handler.declaredClasses,
                List.of());
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
        locator = documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        try {
            if (openElements.size() == 1 && name.equals("track"))
                throw new FileException(
                        file, "is CVAT for video XML, which Figment does not read; export it as 'CVAT for images'");
            if (openElements.size() == 1 && name.equals("image")) {
                images.add(new Image(
                        getAttribute(attributes, "name"),
                        Objects.requireNonNullElse(attributes.getValue("subset"), ""),
                        (int) parseAttribute(attributes, "width"),
                        (int) parseAttribute(attributes, "height"),
                        new ArrayList<>()));
            } else if (openElements.size() == 2 && "image".equals(openElements.peek())) addShape(name, attributes);
        } catch (IllegalArgumentException e) {
            throw new SAXParseException("<" + name + ">: " + e.getMessage(), locator);
        }
        openElements.push(name);
        text.setLength(0);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        openElements.pop();
        if (name.equals("name") && "label".equals(openElements.peek())) declaredClasses.add(text.toString());
        if (openElements.size() != 1 || !name.equals("image")) return;
        List<AnnotatedShape> shapes = images.getLast().shapes();
        Set<Object> instanceKeys = new HashSet<>();
        shapes.forEach(shape -> instanceKeys.add(shape.instanceKey()));
        boxes.stream().filter(box -> !instanceKeys.contains(box.instanceKey())).forEach(shapes::add);
        boxes.clear();
    }

    private void addShape(String type, Attributes attributes) {
        if (type.equals("tag") || type.equals("attribute")) return;
        String label = getAttribute(attributes, "label");
        Consumer<InstanceRaster> painter = switch (type) {
            case "polygon" -> createPolygonPainter(attributes);
            case "mask" -> createMaskPainter(attributes);
            case "box" -> createBoxPainter(attributes);
            case "ellipse" -> createEllipsePainter(attributes);
            default -> null;
        };
        if (painter == null) {
            images.getLast()
                    .shapes()
                    .add(
                            type.equals("cuboid")
                                    ? AnnotatedShape.createMissingArea(
                                            label, "an instance is a cuboid, which Figment does not read")
                                    : AnnotatedShape.createMarker(label));
            return;
        }
        double group = parseOptionalAttribute(attributes, "group_id");
        (type.equals("box") ? boxes : images.getLast().shapes())
                .add(new AnnotatedShape(
                        label.equals("background") ? Kind.BACKGROUND_AREA : Kind.AREA,
                        label,
                        group == 0 ? new Object() : List.of(label, group),
                        (int) parseOptionalAttribute(attributes, "z_order"),
                        painter));
    }

    private static Consumer<InstanceRaster> createPolygonPainter(Attributes attributes) {
        double[] ring = Arrays.stream(getAttribute(attributes, "points").split(";"))
                .flatMapToDouble(point -> {
                    double[] pair = parseNumbers(point, "points");
                    if (pair.length != 2)
                        throw new IllegalArgumentException(
                                "'points' has '" + point + "' where an x,y pair is required");
                    return Arrays.stream(pair);
                })
                .toArray();
        return raster -> PolygonRasterizer.fillRings(List.of(ring), raster);
    }

    private static Consumer<InstanceRaster> createBoxPainter(Attributes attributes) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(
                parseAttribute(attributes, "xtl"), parseAttribute(attributes, "ytl"),
                parseAttribute(attributes, "xbr"), parseAttribute(attributes, "ybr"));
        return createRotatedPainter(box, attributes);
    }

    private static Consumer<InstanceRaster> createEllipsePainter(Attributes attributes) {
        double centerX = parseAttribute(attributes, "cx");
        double centerY = parseAttribute(attributes, "cy");
        Ellipse2D ellipse = new Ellipse2D.Double();
        ellipse.setFrameFromCenter(
                centerX,
                centerY,
                centerX + parseAttribute(attributes, "rx"),
                centerY + parseAttribute(attributes, "ry"));
        return createRotatedPainter(ellipse, attributes);
    }

    private static Consumer<InstanceRaster> createRotatedPainter(RectangularShape shape, Attributes attributes) {
        double degrees = parseOptionalAttribute(attributes, "rotation");
        return raster -> PolygonRasterizer.fillRotated(shape, degrees, shape.getCenterX(), shape.getCenterY(), raster);
    }

    /** The runs cover the mask's bounding box in row-major order, and start with background. */
    private static Consumer<InstanceRaster> createMaskPainter(Attributes attributes) {
        BoundingBox box = new BoundingBox(
                (int) parseAttribute(attributes, "left"), (int) parseAttribute(attributes, "top"),
                (int) parseAttribute(attributes, "width"), (int) parseAttribute(attributes, "height"));
        int[] runs = Arrays.stream(parseNumbers(getAttribute(attributes, "rle"), "rle"))
                .mapToInt(run -> (int) run)
                .toArray();
        long area = Arrays.stream(runs).asLongStream().sum();
        if (Arrays.stream(runs).anyMatch(run -> run < 0)
                || area != (long) box.width() * box.height()
                || area > Integer.MAX_VALUE)
            throw new IllegalArgumentException("'rle' must be non-negative and sum to 'width' times 'height'");
        return raster -> {
            for (int edge : new int[] {box.x(), box.y(), box.width(), box.height()})
                PolygonRasterizer.validateCoordinate(edge, raster.size());
            BitSet pixels = new BitSet();
            for (int i = 0, start = 0; i < runs.length; start += runs[i++])
                if (i % 2 == 1) pixels.set(start, start + runs[i]);
            raster.paintCrop(box, pixels::get);
        };
    }

    private static String getAttribute(Attributes attributes, String name) {
        String value = attributes.getValue(name);
        if (value == null) throw new IllegalArgumentException("'" + name + "' is missing");
        return value;
    }

    private static double parseAttribute(Attributes attributes, String name) {
        return TextFiles.parseNumber(getAttribute(attributes, name).strip(), "'" + name + "'");
    }

    private static double parseOptionalAttribute(Attributes attributes, String name) {
        return attributes.getValue(name) == null ? 0 : parseAttribute(attributes, name);
    }

    private static double[] parseNumbers(String list, String name) {
        return Arrays.stream(list.split(",", -1))
                .mapToDouble(number -> TextFiles.parseNumber(number.strip(), "'" + name + "'"))
                .toArray();
    }
}

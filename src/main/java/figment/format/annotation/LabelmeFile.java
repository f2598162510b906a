package figment.format.annotation;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.codec.DecodedRaster;
import figment.format.io.Json;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Lasso;
import figment.image.SpanRegion;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads the labelme annotation of one image. As in labelme, a point denotes the pixel that contains it, a shape
 * includes its boundary pixels, and later shapes overwrite earlier ones.
 */
record LabelmeFile(
        @JsonProperty("shapes") List<Shape> shapes,
        @JsonProperty("imagePath") @Nullable String imagePath,
        @JsonProperty("imageWidth") int imageWidth,
        @JsonProperty("imageHeight") int imageHeight,
        @JsonProperty("flags") @Nullable JsonNode flags) {
    private static final long MAX_FILE_BYTES = 512L << 20;

    /** labelme draws lines 10 pixels wide, and points as discs of that diameter. */
    private static final double STROKE_RADIUS = 5;

    LabelmeFile {
        Json.requireKey(shapes, "shapes").forEach(shape -> Json.requireKey(shape, "shapes"));
    }

    record Shape(
            @JsonProperty("label") String label,
            @JsonProperty("points") JsonNode points,
            @JsonProperty("shape_type") @Nullable String type,
            @JsonProperty("group_id") @Nullable String groupId,
            @JsonProperty("mask") @Nullable String mask) {
        Shape {
            Json.requireKey(label, "label");
            JsonNumbers.parsePoints(Json.requireKey(points, "points"), "points");
        }
    }

    static ImageShapes parse(NamedFile file) {
        return Json.read(file.file(), LabelmeFile.class, MAX_FILE_BYTES).toImageShapes(file);
    }

    /**
     * Uses only the file name of {@code imagePath}, because its directories are specific to the machine that wrote it.
     */
    private NamedFile resolveSourceName(NamedFile file) {
        if (imagePath == null || imagePath.isBlank()) return file;
        String directory = file.name().substring(0, file.name().lastIndexOf('/') + 1);
        return Annotation.createSourceName(directory + imagePath.replaceFirst("(?s).*[/\\\\]", ""), file.file());
    }

    private ImageShapes toImageShapes(NamedFile file) {
        List<AnnotatedShape> annotatedShapes = IntStream.range(0, shapes.size())
                .mapToObj(index -> createShape(file.file(), shapes.get(index), index))
                .toList();
        boolean isUnchecked = flags != null && !flags.path("checked").asBoolean(true);
        return new ImageShapes(resolveSourceName(file), imageWidth, imageHeight, annotatedShapes, isUnchecked, true);
    }

    private static AnnotatedShape createShape(Path file, Shape shape, int index) {
        AnnotatedShape.Kind kind = switch (shape.label()) {
            case "__ignore__" -> AnnotatedShape.Kind.IGNORED_AREA;
            case "_background_" -> AnnotatedShape.Kind.BACKGROUND_AREA;
            default -> AnnotatedShape.Kind.AREA;
        };
        Object instanceKey = shape.groupId() == null ? index : List.of(shape.label(), shape.groupId());
        return new AnnotatedShape(kind, shape.label(), instanceKey, index, raster -> paintShape(file, shape, raster));
    }

    private static void paintShape(Path file, Shape shape, InstanceRaster raster) {
        double[] points = JsonNumbers.parsePoints(shape.points(), "points");
        double[] xs = new double[points.length / 2];
        double[] ys = new double[points.length / 2];
        double length = 0;
        for (int i = 0; i < points.length; i++) {
            PolygonRasterizer.validateCoordinate(points[i], raster.size());
            (i % 2 == 0 ? xs : ys)[i / 2] = Math.floor(points[i]) + 0.5;
            if (i >= 2) length += Math.abs(points[i] - points[i - 2]);
        }
        PolygonRasterizer.validateLength(length, raster.size());
        String type = Objects.requireNonNullElse(shape.type(), "polygon");
        int minPointCount = Set.of("rectangle", "circle", "mask").contains(type) ? 2 : 1;
        if (xs.length < minPointCount)
            throw new IllegalArgumentException(
                    "a " + type + " needs at least " + minPointCount + " 'points', but has " + xs.length);
        switch (type) {
            case "polygon", "rotation", "oriented_rectangle" -> {
                raster.paint(new Lasso(xs, ys));
                paintPolyline(xs, ys, xs.length, 0.49, raster);
            }
            case "rectangle" -> raster.paint(SpanRegion.of(computeBounds(xs, ys)));
            case "circle" -> raster.paint(Capsule.disc(xs[0], ys[0], Math.hypot(xs[1] - xs[0], ys[1] - ys[0]) + 0.5));
            case "line", "linestrip" -> paintPolyline(xs, ys, xs.length - 1, STROKE_RADIUS, raster);
            case "point", "points" ->
                IntStream.range(0, xs.length).forEach(i -> raster.paint(Capsule.disc(xs[i], ys[i], STROKE_RADIUS)));
            case "mask" ->
                paintEmbeddedMask(file, Json.requireKey(shape.mask(), "mask"), computeBounds(xs, ys), raster);
            default -> throw new IllegalArgumentException("unknown 'shape_type' '" + type + "'");
        }
    }

    private static BoundingBox computeBounds(double[] xs, double[] ys) {
        return IntStream.range(0, xs.length)
                .mapToObj(i -> new BoundingBox((int) Math.floor(xs[i]), (int) Math.floor(ys[i]), 1, 1))
                .reduce(BoundingBox::union)
                .orElseThrow();
    }

    private static void paintPolyline(double[] xs, double[] ys, int edgeCount, double radius, InstanceRaster raster) {
        for (int from = 0; from < edgeCount; from++) {
            int to = (from + 1) % xs.length;
            raster.paint(new Capsule(xs[from], ys[from], xs[to], ys[to], radius));
        }
    }

    private static void paintEmbeddedMask(Path file, String base64, BoundingBox box, InstanceRaster raster) {
        byte[] png = Base64.getMimeDecoder().decode(base64);
        DecodedRaster crop = ImageFile.readRaster(file, new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
        int[] samples = crop.readSamples(0);
        raster.paintCrop(
                new BoundingBox(
                        box.x(), box.y(), crop.size().width(), crop.size().height()),
                index -> samples[index] != 0);
    }
}

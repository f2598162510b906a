package figment.format.annotation;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.io.Json;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Reads Label Studio's JSON and JSON-MIN exports: brush regions, polygons, rectangles and ellipses. Coordinates are
 * percentages of the image size. Predictions, canceled annotations and tasks without an annotation are skipped.
 */
final class LabelStudioFile {
    private static final long MAX_FILE_BYTES = 512L << 20;

    /** @param container the object that has the image size: the result in JSON, and the value itself in JSON-MIN */
    private record Region(JsonNode container, JsonNode value) {}

    private LabelStudioFile() {}

    static ShapeSetReader.Container parse(NamedFile file, Set<String> imageNames) {
        JsonNode root = Json.read(file.file(), JsonNode.class, MAX_FILE_BYTES);
        List<ImageShapes> images = new ArrayList<>();
        for (JsonNode task : root.isArray() ? root : List.of(root)) {
            try {
                parseTask(task, file.file(), imageNames).ifPresent(images::add);
            } catch (IllegalArgumentException e) {
                throw new FileException(
                        file.file(), "is corrupt: in task " + task.path("id") + ", " + e.getMessage(), e);
            }
        }
        // A file with no region only lists the tasks, as beside a "Brush labels to PNG" export.
        boolean hasShapes = images.stream().anyMatch(image -> !image.shapes().isEmpty());
        return new ShapeSetReader.Container(hasShapes ? images : List.of(), List.of(), List.of());
    }

    private static Optional<ImageShapes> parseTask(JsonNode task, Path file, Set<String> imageNames) {
        List<Region> regions;
        if (task.has("data")) {
            List<JsonNode> annotations = listAnnotations(task);
            if (annotations.isEmpty()) return Optional.empty();
            if (annotations.size() > 1) {
                String problem = "task " + task.path("id") + " has " + annotations.size()
                        + " annotations; mark one as ground truth in Label Studio, or delete the others";
                List<AnnotatedShape> shapes = annotations.stream()
                        .flatMap(annotation -> listRegions(annotation).stream())
                        .map(region -> AnnotatedShape.createMissingArea(resolveClassName(region.value()), problem))
                        .toList();
                return Optional.of(new ImageShapes(resolveSource(task, file, imageNames), 0, 0, shapes, false, true));
            }
            regions = listRegions(annotations.getFirst());
        } else {
            if (task.path("annotation_id").asString("").isEmpty()) return Optional.empty();
            regions = task.valueStream()
                    .flatMap(JsonNode::valueStream)
                    .filter(LabelStudioFile::hasGeometry)
                    .map(value -> new Region(value, value))
                    .toList();
        }
        return Optional.of(new ImageShapes(
                resolveSource(task, file, imageNames),
                regions.isEmpty() ? 0 : parseSide(regions.getFirst(), "original_width"),
                regions.isEmpty() ? 0 : parseSide(regions.getFirst(), "original_height"),
                regions.stream().map(region -> createShape(region.value())).toList(),
                false,
                true));
    }

    /** Returns the ground truth annotations, or else all that are not canceled. */
    private static List<JsonNode> listAnnotations(JsonNode task) {
        List<JsonNode> annotations = Stream.of("annotations", "completions")
                .flatMap(key -> task.path(key).valueStream())
                .filter(annotation -> !annotation.path("was_cancelled").asBoolean(false))
                .toList();
        List<JsonNode> groundTruth = annotations.stream()
                .filter(annotation -> annotation.path("ground_truth").asBoolean(false))
                .toList();
        return groundTruth.isEmpty() ? annotations : groundTruth;
    }

    /** Each control that applies to a region adds a result with the region's id; the one with labels is kept. */
    private static List<Region> listRegions(JsonNode annotation) {
        Map<Object, Region> regionsById = new LinkedHashMap<>();
        for (JsonNode result : annotation.path("result")) {
            if (!hasGeometry(result.path("value"))) continue;
            regionsById.merge(
                    result.hasNonNull("id") ? result.path("id") : new Object(),
                    new Region(result, result.path("value")),
                    (first, second) ->
                            resolveClassName(first.value()).equals(AnnotatedShape.UNCLASSIFIED) ? second : first);
        }
        return List.copyOf(regionsById.values());
    }

    private static boolean hasGeometry(JsonNode value) {
        return Stream.of("rle", "points", "x", "y", "imageDataURL", "vertices").anyMatch(value::has);
    }

    private static int parseSide(Region region, String key) {
        return JsonNumbers.parseInteger(region.container().path(key), key);
    }

    private static NamedFile resolveSource(JsonNode task, Path file, Set<String> imageNames) {
        String name = LabelStudioTasks.findImagePath(task)
                .map(path -> LabelStudioTasks.toImageName(path, imageNames))
                .orElse("task " + task.path("id"));
        return Annotation.createSourceName(name, file);
    }

    private static String resolveClassName(JsonNode value) {
        return value.propertyStream()
                .filter(property -> property.getKey().endsWith("labels")
                        && !property.getValue().isEmpty())
                .map(property -> property.getValue().path(0).asString(AnnotatedShape.UNCLASSIFIED))
                .findFirst()
                .orElse(AnnotatedShape.UNCLASSIFIED);
    }

    private static AnnotatedShape createShape(JsonNode value) {
        String className = resolveClassName(value);
        if (value.has("rle")) {
            int[] values = JsonNumbers.parseIntegers(value.path("rle"), "rle");
            byte[] rle = new byte[values.length];
            for (int i = 0; i < rle.length; i++) rle[i] = (byte) values[i];
            return AnnotatedShape.createArea(className, raster -> LabelStudioRle.paint(rle, raster));
        }
        if (value.has("points")) {
            double[] points = JsonNumbers.parsePoints(value.path("points"), "points");
            return AnnotatedShape.createArea(
                    className, raster -> PolygonRasterizer.fillRings(List.of(toPixels(points, raster)), raster));
        }
        if (value.has("imageDataURL") || value.has("vertices"))
            return AnnotatedShape.createMissingArea(
                    className, "a region is a Label Studio bitmask or vector, which Figment does not read");
        boolean isEllipse = value.has("radiusX") || value.has("radiusY");
        if (!isEllipse && !value.has("height") && !value.has("rectanglelabels"))
            return AnnotatedShape.createMarker(className);
        return AnnotatedShape.createArea(className, createRotatedPainter(value, isEllipse));
    }

    /** Both shapes rotate about (x, y): a rectangle's top left corner, and an ellipse's center. */
    private static Consumer<InstanceRaster> createRotatedPainter(JsonNode value, boolean isEllipse) {
        double[] percentages = Stream.of("x", "y", isEllipse ? "radiusX" : "width", isEllipse ? "radiusY" : "height")
                .mapToDouble(key -> JsonNumbers.parseProperty(value, key))
                .toArray();
        double degrees = value.has("rotation") ? JsonNumbers.parseProperty(value, "rotation") : 0;
        return raster -> {
            double[] pixels = toPixels(percentages, raster);
            double x = pixels[0];
            double y = pixels[1];
            PolygonRasterizer.fillRotated(
                    isEllipse
                            ? new Ellipse2D.Double(x - pixels[2], y - pixels[3], 2 * pixels[2], 2 * pixels[3])
                            : new Rectangle2D.Double(x, y, pixels[2], pixels[3]),
                    degrees,
                    x,
                    y,
                    raster);
        };
    }

    private static double[] toPixels(double[] percentages, InstanceRaster raster) {
        double[] pixels = new double[percentages.length];
        Arrays.setAll(
                pixels,
                i -> percentages[i]
                        / 100
                        * (i % 2 == 0 ? raster.size().width() : raster.size().height()));
        return pixels;
    }
}

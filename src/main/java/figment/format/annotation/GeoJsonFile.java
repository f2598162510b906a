package figment.format.annotation;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.io.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Reads the GeoJSON of one image in pixel coordinates, as QuPath and Figment write it: a feature collection, an array of
 * features, one feature or a bare geometry. Each feature is an instance.
 */
final class GeoJsonFile {
    private static final long MAX_FILE_BYTES = 512L << 20;

    /** A position may have an altitude and a measure. */
    private static final int MAX_DIMENSIONS = 4;

    private GeoJsonFile() {}

    static ImageShapes parse(NamedFile file, Reading reading) {
        JsonNode root = Json.read(file.file(), JsonNode.class, MAX_FILE_BYTES);
        if (root.path("crs").isObject())
            throw new FileException(
                    file.file(), "is GeoJSON in map coordinates ('crs'); Figment reads only pixel coordinates");
        StackPlaneFilter planeFilter = new StackPlaneFilter();
        // QuPath omits the plane of shapes on the first one. A file with no plane at all applies to any page.
        int defaultPlane = root.findValue("plane") == null ? 0 : 1;
        boolean isUnchecked = isMarkedUnchecked(root);
        try {
            for (JsonNode feature : listFeatures(root)) {
                JsonNode geometry = feature.has("geometry") ? feature.path("geometry") : feature;
                isUnchecked |= isMarkedUnchecked(feature.path("properties"));
                if (geometry.isNull() || getObjectType(feature).equals("root")) continue;
                JsonNode plane = geometry.path("plane");
                planeFilter.add(
                        createShape(feature, geometry),
                        parsePlaneNumber(plane, "z", defaultPlane),
                        parsePlaneNumber(plane, "t", defaultPlane));
            }
        } catch (IllegalArgumentException e) {
            throw new FileException(file.file(), "is corrupt: " + e.getMessage(), e);
        }
        boolean isOwnExport = root.path("metadata").has("state");
        return new ImageShapes(file, 0, 0, planeFilter.selectShapes(reading, file.file()), isUnchecked, isOwnExport);
    }

    private static Iterable<JsonNode> listFeatures(JsonNode root) {
        if (root.isArray()) return root;
        boolean isCollection =
                root.has("features") || root.path("type").asString("").equals("FeatureCollection");
        return isCollection ? JsonNumbers.requireArray(root.path("features"), "features") : List.of(root);
    }

    private static boolean isMarkedUnchecked(JsonNode node) {
        return ImageShapes.isUncheckedState(node.path("metadata").path("state").asString(""));
    }

    private static int parsePlaneNumber(JsonNode plane, String key, int defaultPlane) {
        return plane.has(key) ? JsonNumbers.parseInteger(plane.path(key), key) + 1 : defaultPlane;
    }

    private static AnnotatedShape createShape(JsonNode feature, JsonNode geometry) {
        String className = resolveClassName(feature);
        List<List<double[]>> polygons = new ArrayList<>();
        collectPolygons(geometry, polygons);
        polygons.removeIf(List::isEmpty);
        if (polygons.isEmpty()) return AnnotatedShape.createMarker(className);
        AnnotatedShape.Kind kind =
                className.equals("Ignore*") ? AnnotatedShape.Kind.IGNORED_AREA : AnnotatedShape.Kind.AREA;
        return new AnnotatedShape(kind, className, new Object(), 0, raster -> {
            for (List<double[]> rings : polygons) {
                PolygonRasterizer.requireOverlap(rings.getFirst(), raster.size());
                PolygonRasterizer.fillRings(rings, raster);
            }
        });
    }

    /** Unclassified objects are named by type, so that an annotation does not merge with the cells detected in it. */
    private static String resolveClassName(JsonNode feature) {
        JsonNode properties = feature.path("properties");
        JsonNode classification = properties.path("classification");
        String derivedName = classification
                .path("names")
                .valueStream()
                .map(name -> name.asString(""))
                .collect(Collectors.joining(": "));
        return Stream.concat(
                        Stream.of(derivedName),
                        Stream.of(
                                        classification.path("name"),
                                        classification,
                                        properties.path("class"),
                                        properties.path("label"))
                                .filter(node -> node.isString() || node.isNumber())
                                .map(JsonNode::asString))
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElseGet(() -> (AnnotatedShape.UNCLASSIFIED + " " + getObjectType(feature)).strip());
    }

    private static String getObjectType(JsonNode feature) {
        JsonNode properties = feature.path("properties");
        // QuPath 0.2 stores the type as the feature's id, and 0.3 as 'object_type'.
        return Stream.of(properties.path("objectType"), properties.path("object_type"), feature.path("id"))
                .map(node -> node.isString() ? node.asString() : "")
                .map(type -> type.replaceFirst("^Path(\\w+)Object$", "$1").toLowerCase(Locale.ROOT))
                .filter(List.of("annotation", "detection", "cell", "tile", "root")::contains)
                .findFirst()
                .orElse("");
    }

    private static void collectPolygons(JsonNode geometry, List<List<double[]>> polygons) {
        JsonNode coordinates = geometry.path("coordinates");
        switch (geometry.path("type").asString("")) {
            case "Polygon" -> polygons.add(parseRings(coordinates));
            case "MultiPolygon" ->
                JsonNumbers.requireArray(coordinates, "coordinates").forEach(rings -> polygons.add(parseRings(rings)));
            case "GeometryCollection" ->
                JsonNumbers.requireArray(geometry.path("geometries"), "geometries")
                        .forEach(member -> collectPolygons(member, polygons));
            case "Point", "MultiPoint", "LineString", "MultiLineString" -> {}
            default ->
                throw new IllegalArgumentException(
                        "'" + geometry.path("type").asString("") + "' is not a GeoJSON geometry 'type'");
        }
    }

    private static List<double[]> parseRings(JsonNode rings) {
        return JsonNumbers.requireArray(rings, "coordinates")
                .valueStream()
                .map(ring -> JsonNumbers.parsePoints(ring, "coordinates", MAX_DIMENSIONS))
                .filter(ring -> ring.length > 0)
                .toList();
    }
}

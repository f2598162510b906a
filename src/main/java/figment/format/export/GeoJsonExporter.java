package figment.format.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import figment.format.io.Json;
import figment.image.ops.RunLengthRegion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/**
 * Exports one GeoJSON feature collection per image for QuPath, in pixel coordinates with the origin at the top left.
 */
final class GeoJsonExporter implements Exporter {
    private record FeatureCollection(
            @JsonProperty("type") String type,
            @JsonProperty("features") List<Feature> features,
            @JsonProperty("metadata") Map<String, String> metadata) {}

    private record Feature(
            @JsonProperty("type") String type,
            @JsonProperty("geometry") Geometry geometry,
            @JsonProperty("properties") Properties properties) {}

    private record Geometry(
            @JsonProperty("type") String type,
            @JsonProperty("coordinates") List<?> coordinates) {}

    private record Properties(
            @JsonProperty("objectType") String objectType,
            @JsonProperty("classification") Classification classification,
            @JsonProperty("metadata") Map<String, String> metadata) {}

    private record Classification(
            @JsonProperty("name") String name,
            @JsonProperty("color") List<Integer> color) {}

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        List<Integer> tintRgb = Stream.of(16, 8, 0)
                .map(shift -> Overlay.TINT_RGB >> shift & 0xFF)
                .toList();
        return List.of(new Output<>(target.stem() + ".geojson", item -> {
            Properties featureProperties = new Properties(
                    "annotation", new Classification(context.className(), tintRgb), Map.of("state", item.state()));
            return Json.toCompactContent(new FeatureCollection(
                    "FeatureCollection",
                    context.extractInstances(item).stream()
                            .map(region -> new Feature("Feature", toGeometry(region), featureProperties))
                            .toList(),
                    featureProperties.metadata()));
        }));
    }

    /** Reverses the rings, because GeoJSON's winding order is the opposite of JTS's normal form. */
    private static Geometry toGeometry(RunLengthRegion region) {
        List<List<int[][]>> polygons = ContourExtractor.extractPolygons(region).stream()
                .map(polygon -> ContourExtractor.getRings(polygon.reverse()).stream()
                        .map(GeoJsonExporter::toPositions)
                        .toList())
                .toList();
        return polygons.size() == 1
                ? new Geometry("Polygon", polygons.getFirst())
                : new Geometry("MultiPolygon", polygons);
    }

    private static int[][] toPositions(Coordinate[] ring) {
        return Arrays.stream(ring)
                .map(vertex -> new int[] {(int) vertex.x, (int) vertex.y})
                .toArray(int[][]::new);
    }
}

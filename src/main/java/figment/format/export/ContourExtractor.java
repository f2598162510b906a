package figment.format.export;

import figment.image.ops.RunLengthRegion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * Converts regions to polygons with vertices on pixel corners, so that rasterizing them reproduces the region exactly.
 */
final class ContourExtractor {
    private static final GeometryFactory GEOMETRY_FACTORY = new GeometryFactory();

    private ContourExtractor() {}

    /** Returns OGC-valid polygons with holes. Areas that touch only at a corner become separate polygons. */
    static List<Polygon> extractPolygons(RunLengthRegion region) {
        return region.findConnectedComponents().stream()
                .flatMap(ContourExtractor::extractComponentPolygons)
                .toList();
    }

    /**
     * The horizontal boundary edges contain all vertices. Sorted by x and then y, consecutive vertices form the
     * vertical edges.
     */
    private static Stream<Polygon> extractComponentPolygons(RunLengthRegion component) {
        List<Coordinate> vertices = new ArrayList<>();
        for (RunLengthRegion.Run edge : component.findRowDifferences(0)) {
            vertices.add(new Coordinate(edge.from(), edge.y()));
            vertices.add(new Coordinate(edge.to(), edge.y()));
        }
        vertices.addAll(vertices.stream().sorted().toList());
        Polygonizer polygonizer = new Polygonizer();
        polygonizer.setCheckRingsValid(false);
        for (int i = 0; i < vertices.size(); i += 2) {
            polygonizer.add(GEOMETRY_FACTORY.createLineString(new Coordinate[] {vertices.get(i), vertices.get(i + 1)}));
        }
        Collection<?> faces = polygonizer.getPolygons();
        return faces.stream()
                .map(face -> (Polygon) ((Polygon) face).norm())
                .filter(face -> {
                    // A normalized ring starts at the top-left corner of a pixel inside the face.
                    Coordinate firstVertex = face.getCoordinate();
                    return component.isObject((int) firstVertex.x, (int) firstVertex.y);
                })
                .sorted();
    }

    /** Returns the exterior ring and then the holes, each closed by repeating its first vertex. */
    static List<Coordinate[]> getRings(Polygon polygon) {
        return Stream.concat(
                        Stream.of(polygon.getExteriorRing()),
                        IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN))
                .map(LinearRing::getCoordinates)
                .toList();
    }

    /**
     * Merges all rings into one list of x, y pairs, for formats without holes or multi-polygons. A zero-width bridge
     * connects each other ring to the ring with the most vertices.
     */
    static int[] mergeRings(List<Polygon> polygons) {
        List<Coordinate[]> rings = polygons.stream()
                .flatMap(polygon -> getRings(polygon).stream())
                .sorted(Comparator.comparingInt(ring -> -ring.length))
                .toList();
        List<Coordinate> mainRing = Arrays.asList(rings.getFirst()).subList(1, rings.getFirst().length);
        Map<Coordinate, List<Coordinate>> bridges = computeBridges(mainRing, rings.subList(1, rings.size()));
        return mainRing.stream()
                .flatMap(vertex -> Stream.concat(Stream.of(vertex), bridges.getOrDefault(vertex, List.of()).stream()))
                .flatMapToInt(vertex -> IntStream.of((int) vertex.x, (int) vertex.y))
                .toArray();
    }

    /**
     * Maps anchor vertices of {@code mainRing} to the paths inserted after them: to a nearby ring, around it, and back.
     */
    private static Map<Coordinate, List<Coordinate>> computeBridges(
            List<Coordinate> mainRing, List<Coordinate[]> otherRings) {
        Map<Coordinate, List<Coordinate>> bridges = new HashMap<>();
        STRtree vertexIndex = new STRtree();
        mainRing.forEach(vertex -> vertexIndex.insert(new Envelope(vertex), vertex));
        for (Coordinate[] ring : otherRings) {
            Coordinate anchor = (Coordinate) vertexIndex.nearestNeighbour(
                    new Envelope(ring[0]),
                    ring[0],
                    (a, b) -> ((Coordinate) a.getItem()).distance((Coordinate) b.getItem()));
            int vertexCount = ring.length - 1;
            int start = IntStream.range(0, vertexCount)
                    .boxed()
                    .min(Comparator.comparingDouble(i -> ring[i].distance(anchor)))
                    .orElseThrow();
            List<Coordinate> bridge = bridges.computeIfAbsent(anchor, _ -> new ArrayList<>());
            for (int i = 0; i <= vertexCount; i++) bridge.add(ring[(start + i) % vertexCount]);
            bridge.add(anchor);
        }
        return bridges;
    }
}

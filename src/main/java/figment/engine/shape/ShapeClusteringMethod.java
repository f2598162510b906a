package figment.engine.shape;

import figment.image.Patch;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The three methods of deriving shapes from mask patches that Shotton 2004 compares in section 4.8.1. */
public enum ShapeClusteringMethod {
    RANDOM,
    K_MEANS,
    TRANSLATION_INVARIANT;

    private static final int MAX_ITERATIONS = 40;

    /** Computes {@code shapeCount} shapes from {@code patches}, which exceed the shape size by the shift range. */
    public ClusteringResult cluster(List<Patch> patches, CellGeometry geometry, int shapeCount, Job job) {
        int side = geometry.shapeSize();
        // With a shift range of zero, translation-invariant clustering reduces to k-means.
        List<Patch> inputPatches = this == TRANSLATION_INVARIANT
                ? patches
                : patches.stream()
                        .map(patch -> patch.crop((patch.side() - side) / 2, (patch.side() - side) / 2, side))
                        .toList();
        var clustering = new TranslationInvariantClustering(inputPatches, side, shapeCount);
        List<Double> energies = new ArrayList<>();
        while (this != RANDOM && energies.size() < MAX_ITERATIONS) {
            clustering.run(1, job);
            double energy = clustering.computeEnergy();
            if (!energies.isEmpty() && energy == energies.getLast()) break;
            energies.add(energy);
        }
        List<Patch> centers = clustering.getCenters();
        List<ShapePrototype> shapes = IntStream.range(0, centers.size())
                .mapToObj(i -> new ShapePrototype(i, centers.get(i), 0, List.of()))
                .toList();
        return new ClusteringResult(new ShapeDictionary(geometry, shapes), energies);
    }

    /** The shapes, and the sum of squared distances from patches to their centers after each iteration. */
    public record ClusteringResult(ShapeDictionary dictionary, List<Double> energies) {}
}

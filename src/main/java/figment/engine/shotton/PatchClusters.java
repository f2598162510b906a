package figment.engine.shotton;

import boofcv.struct.image.GrayF32;
import figment.engine.clustering.KMeans;
import figment.engine.shape.CellGeometry;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.ops.PatchExtractor;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Samples RGB patches from an image and clusters them with k-means (Shotton 2004, section 4.5.1). */
public final class PatchClusters {
    private PatchClusters() {}

    /**
     * Draws about {@code sampleCount} bordered patches by systematic sampling, with centers distributed in proportion
     * to the per-pixel weights in {@code region}.
     */
    public static List<Patch> samplePatches(
            Photo image, GrayF32 region, CellGeometry geometry, int sampleCount, RandomGenerator random) {
        double total = 0;
        for (float weight : region.data) total += weight;
        int side = geometry.borderedSize();
        double step = total / sampleCount;
        double weightToNextSample = step * (1 - random.nextDouble());
        List<Patch> patches = new ArrayList<>();
        for (int i = 0; total > 0 && i < region.data.length; i++) {
            for (weightToNextSample -= region.data[i]; weightToNextSample <= 0; weightToNextSample += step) {
                patches.add(
                        PatchExtractor.extract(image, i % region.width - side / 2, i / region.width - side / 2, side));
            }
        }
        return patches;
    }

    /** Returns at most {@code clusterCount} cluster means. */
    public static List<Patch> cluster(List<Patch> patches, int clusterCount, int iterations, RandomGenerator random) {
        if (patches.isEmpty()) return List.of();
        return computeMeans(patches, KMeans.cluster(toVectors(patches), clusterCount, iterations, random));
    }

    /** Returns at most {@code clusterCount} cluster means, using a squared distance weighted by {@code mask}. */
    static List<Patch> clusterMasked(
            Patch mask, List<Patch> patches, int clusterCount, int iterations, RandomGenerator random) {
        float[] weights = mask.values();
        List<float[]> weighted = toVectors(patches).stream().map(float[]::clone).toList();
        for (float[] values : weighted) {
            for (int i = 0; i < values.length; i++) values[i] *= (float) Math.sqrt(weights[i % weights.length]);
        }
        return computeMeans(patches, KMeans.cluster(weighted, clusterCount, iterations, random));
    }

    private static List<Patch> computeMeans(List<Patch> patches, int[] assignments) {
        int side = patches.getFirst().side();
        return KMeans.computeCentroids(toVectors(patches), assignments).stream()
                .map(mean -> new Patch(side, 3, mean))
                .toList();
    }

    private static List<float[]> toVectors(List<Patch> patches) {
        return patches.stream().map(Patch::values).toList();
    }
}

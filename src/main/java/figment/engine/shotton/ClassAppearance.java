package figment.engine.shotton;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.TrainedShapes;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The appearance model of the object class: k-means centers of RGB patches (Shotton 2004, section 4.5.1). Both lists
 * are empty in an untrained model.
 *
 * <p>Departure from the report: a midground patch has the size of its shape and shifts with it, so the background
 * pixels that were averaged into it are always masked out.
 *
 * @param objectPatches patches of the object's interior, each the size of a cell plus its border
 * @param midgroundPatches for each boundary shape of the dictionary, shape-sized patches of the object's boundary
 */
public record ClassAppearance(List<Patch> objectPatches, List<List<Patch>> midgroundPatches) {
    public static final ClassAppearance NONE = new ClassAppearance(List.of(), List.of());

    private static final int OBJECT_SAMPLE_COUNT = 3000;
    private static final int CLUSTERING_ITERATIONS = 12;
    private static final int MAX_PATCHES = BestPatchMatches.MAX_PATCHES / 2;

    /**
     * Clusters interior and midground patches. {@code images} and {@code masks} are at the working resolution, in the
     * order used to train {@code shapes}.
     */
    public static ClassAppearance train(
            List<Photo> images,
            List<GrayF32> masks,
            TrainedShapes shapes,
            int objectPatchCount,
            int midgroundPatchCount,
            SplittableRandom random,
            Job job) {
        CellGeometry geometry = shapes.dictionary().geometry();
        List<Patch> objectSamples = new ArrayList<>();
        for (int i = 0; i < images.size(); i++) {
            objectSamples.addAll(PatchClusters.samplePatches(
                    images.get(i), masks.get(i), geometry, Math.ceilDiv(OBJECT_SAMPLE_COUNT, images.size()), random));
        }
        long seed = random.nextLong();
        List<List<Patch>> midgroundPatches = job.map(shapes.members().size(), shapeIndex -> {
            List<Patch> members = shapes.members().get(shapeIndex).stream()
                    .map(location -> PatchExtractor.extract(
                            images.get(location.imageIndex()), location.x(), location.y(), geometry.shapeSize()))
                    .toList();
            Patch mask = shapes.dictionary().shapes().get(shapeIndex).mask();
            return PatchClusters.clusterMasked(
                    mask, members, midgroundPatchCount, CLUSTERING_ITERATIONS, new SplittableRandom(seed + shapeIndex));
        });
        return new ClassAppearance(
                PatchClusters.cluster(objectSamples, objectPatchCount, CLUSTERING_ITERATIONS, random),
                midgroundPatches);
    }

    public List<Patch> getMidgroundPatches(int shapeIndex) {
        return shapeIndex < midgroundPatches.size() ? midgroundPatches.get(shapeIndex) : List.of();
    }

    public void save(ModelArchive archive) {
        archive.putPatches("appearance.object", objectPatches);
        for (int shapeIndex = 0; shapeIndex < midgroundPatches.size(); shapeIndex++) {
            archive.putPatches("appearance.midground." + shapeIndex, midgroundPatches.get(shapeIndex));
        }
    }

    public static ClassAppearance load(ModelArchive archive, ShapeDictionary dictionary) {
        CellGeometry geometry = dictionary.geometry();
        List<Patch> objectPatches = archive.getPatches("appearance.object", geometry.borderedSize(), 3, MAX_PATCHES);
        if (objectPatches.isEmpty()) return NONE;
        List<List<Patch>> midgroundPatches = IntStream.range(
                        0, dictionary.boundaryShapes().size())
                .mapToObj(shapeIndex ->
                        archive.getPatches("appearance.midground." + shapeIndex, geometry.shapeSize(), 3, MAX_PATCHES))
                .toList();
        int emptyIndex = midgroundPatches.indexOf(List.of());
        if (emptyIndex >= 0) {
            throw new CorruptModelException("appearance.midground." + emptyIndex + " must hold at least one patch");
        }
        return new ClassAppearance(objectPatches, midgroundPatches);
    }
}

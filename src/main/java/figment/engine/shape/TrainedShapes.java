package figment.engine.shape;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.SourceRegion;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A shape dictionary trained by translation-invariant clustering of mask patches (Shotton 2004, section 4.4).
 *
 * <p>Departures from the report: patches are centered on contours, and shift by at most half a cell during clustering
 * instead of half a shape.
 *
 * @param dictionary the trained shapes, or generic shapes if no mask has a usable contour
 * @param members the locations of the patches in each boundary shape's cluster; empty for generic shapes
 */
public record TrainedShapes(ShapeDictionary dictionary, List<List<PatchLocation>> members) {
    private static final int PATCH_COUNT = 2000;
    private static final int MAX_ITERATIONS = 20;
    private static final int MAX_SOURCE_REGIONS = 12;

    /** The report's f: the minimum fraction of both object and background in a patch. */
    private static final float MIN_CLASS_FRACTION = 0.08f;

    public static TrainedShapes train(
            List<WorkingMask> masks, CellGeometry geometry, int shapeCount, RandomGenerator random, Job job) {
        int side = geometry.shapeSize();
        int maxShift = geometry.cellSize() / 2;
        List<PatchLocation> locations = sampleBoundaryLocations(masks, side, random);
        if (locations.isEmpty()) return new TrainedShapes(GenericShapes.createDictionary(geometry), List.of());
        List<Patch> patches = locations.stream()
                .map(location -> PatchExtractor.extract(
                        masks.get(location.imageIndex).coverage,
                        location.x - maxShift,
                        location.y - maxShift,
                        side + 2 * maxShift))
                .toList();
        var clustering = new TranslationInvariantClustering(patches, side, shapeCount);
        clustering.run(MAX_ITERATIONS, job);

        List<ShapePrototype> shapes = new ArrayList<>();
        List<List<PatchLocation>> members = new ArrayList<>();
        for (Patch center : clustering.getCenters()) {
            List<PatchLocation> memberLocations = clustering.getMembersSortedByError(shapes.size()).stream()
                    .map(member -> locations
                            .get(member.patchIndex())
                            .translate(member.left() - maxShift, member.top() - maxShift))
                    .toList();
            List<SourceRegion> sourceRegions = memberLocations.stream()
                    .limit(MAX_SOURCE_REGIONS)
                    .map(location -> masks.get(location.imageIndex)
                            .toSourceRegion(new BoundingBox(location.x, location.y, side, side)))
                    .toList();
            shapes.add(new ShapePrototype(shapes.size(), center, memberLocations.size(), sourceRegions));
            members.add(memberLocations);
        }
        ShapeDictionary dictionary = new ShapeDictionary(geometry, shapes);
        return new TrainedShapes(dictionary.withCooccurrence(countCooccurrences(dictionary, masks, job)), members);
    }

    /**
     * Samples random patches that contain both object and background. They are centered on contour pixels, so sampling
     * succeeds even when contours are sparse.
     */
    private static List<PatchLocation> sampleBoundaryLocations(
            List<WorkingMask> masks, int side, RandomGenerator random) {
        List<int[]> boundaryPixels =
                masks.stream().map(mask -> findBoundaryPixels(mask.coverage)).toList();
        int[] usableMasks = IntStream.range(0, masks.size())
                .filter(i -> boundaryPixels.get(i).length > 0)
                .toArray();
        List<PatchLocation> locations = new ArrayList<>();
        for (int attempt = 0;
                usableMasks.length > 0 && locations.size() < PATCH_COUNT && attempt < 10 * PATCH_COUNT;
                attempt++) {
            int imageIndex = usableMasks[random.nextInt(usableMasks.length)];
            GrayF32 coverage = masks.get(imageIndex).coverage;
            int pixel = boundaryPixels.get(imageIndex)[random.nextInt(boundaryPixels.get(imageIndex).length)];
            PatchLocation location =
                    new PatchLocation(imageIndex, pixel % coverage.width - side / 2, pixel / coverage.width - side / 2);
            float mean = PatchExtractor.extract(coverage, location.x, location.y, side)
                    .computeMean();
            if (mean >= MIN_CLASS_FRACTION && mean <= 1 - MIN_CLASS_FRACTION) locations.add(location);
        }
        return locations;
    }

    private static int[] findBoundaryPixels(GrayF32 coverage) {
        float[] data = coverage.data;
        return IntStream.range(0, coverage.width * (coverage.height - 1))
                .filter(i -> data[i] > 0.5f != data[i + coverage.width] > 0.5f
                        || ((i + 1) % coverage.width > 0 && data[i] > 0.5f != data[i + 1] > 0.5f))
                .toArray();
    }

    private static ShapeCooccurrence countCooccurrences(ShapeDictionary dictionary, List<WorkingMask> masks, Job job) {
        int shapeCount = dictionary.shapes().size();
        int[] counts = new int[ShapeCooccurrence.getTableLength(shapeCount)];
        List<int[]> fits = job.map(masks.size(), i -> findBestShapes(dictionary, masks.get(i)));
        for (int i = 0; i < masks.size(); i++) {
            int[] fit = fits.get(i);
            for (int cell = 0; cell < fit.length; cell++) {
                for (Direction direction : Direction.ALL) {
                    int neighbor = masks.get(i).grid.getNeighbor(cell, direction);
                    if (neighbor >= 0)
                        counts[ShapeCooccurrence.getTableIndex(shapeCount, fit[cell], direction, fit[neighbor])]++;
                }
            }
        }
        return new ShapeCooccurrence(shapeCount, counts);
    }

    private static int[] findBestShapes(ShapeDictionary dictionary, WorkingMask mask) {
        CellGrid grid = mask.grid;
        int[] best = new int[grid.cellCount()];
        List<Integer> boundaryCells = new ArrayList<>();
        List<Patch> patches = new ArrayList<>();
        for (int cell = 0; cell < best.length; cell++) {
            Patch patch = PatchExtractor.extract(mask.coverage, grid.getLeft(cell), grid.getTop(cell), grid.cellSize());
            float mean = patch.computeMean();
            best[cell] = (mean == 0 ? dictionary.getAllBackgroundShape() : dictionary.getAllObjectShape()).index();
            if (mean == 0 || mean == 1) continue;
            boundaryCells.add(cell);
            patches.add(patch);
        }
        List<ShapeDictionary.Fit> fits = dictionary.findBestFits(patches);
        for (int i = 0; i < fits.size(); i++)
            best[boundaryCells.get(i)] = fits.get(i).shape().index();
        return best;
    }

    /** A training mask at the working resolution, as the object coverage of each pixel in [0, 1]. */
    public record WorkingMask(String id, CellGrid grid, GrayF32 coverage) {
        SourceRegion toSourceRegion(BoundingBox workingBox) {
            return new SourceRegion(id, workingBox.rescale(grid.workingSize(), grid.imageSize()));
        }
    }

    /** The top-left corner of a shape-sized patch in one training mask, in working pixels. */
    public record PatchLocation(int imageIndex, int x, int y) {
        PatchLocation translate(int dx, int dy) {
            return new PatchLocation(imageIndex, x + dx, y + dy);
        }
    }
}

package figment.evaluation.experiment;

import figment.engine.CannotLearnException;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.Shift;
import figment.engine.shape.TrainedShapes;
import figment.engine.shape.TrainedShapes.WorkingMask;
import figment.format.NamedExample;
import figment.image.Mask;
import figment.image.Patch;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ground-truth masks resized to the report's area of 160×120 pixels and divided into grid cells. */
record MaskCellDataset(List<WorkingMask> masks, CellGeometry geometry) {
    private static final int WORKING_AREA = 160 * 120;
    private static final int BORDER = 2;
    private static final int PATCH_COUNT = 2000;

    /** The minimum fraction of both object and background in a patch. */
    private static final double MIN_CLASS_FRACTION = 0.08;

    static MaskCellDataset of(List<NamedExample> examples, int cellSize, Job job) {
        return new MaskCellDataset(
                job.map(examples.size(), i -> {
                    Mask mask = examples.get(i).mask();
                    CellGrid grid = CellGrid.of(mask.size(), WORKING_AREA, cellSize);
                    return new WorkingMask(
                            examples.get(i).imageFile().name(), grid, mask.computeCoverage(grid.workingSize()));
                }),
                new CellGeometry(cellSize, BORDER));
    }

    /**
     * Samples mask patches at uniformly random positions, as the report does, with a margin for shifts.
     * {@link TrainedShapes} centers its patches on contours, which would partly align them and favor k-means.
     */
    List<Patch> samplePatches() {
        SplittableRandom random = new SplittableRandom(1);
        int maxShift = geometry.cellSize() / 2, side = geometry.shapeSize() + 2 * maxShift;
        List<Patch> patches = Stream.generate(
                        () -> masks.get(random.nextInt(masks.size())).coverage())
                .map(mask -> PatchExtractor.extract(
                        mask, random.nextInt(mask.width) - side / 2, random.nextInt(mask.height) - side / 2, side))
                .limit(50L * PATCH_COUNT)
                .filter(patch -> Math.abs(patch.crop(maxShift, maxShift, geometry.shapeSize())
                                        .computeMean()
                                - 0.5)
                        <= 0.5 - MIN_CLASS_FRACTION)
                .limit(PATCH_COUNT)
                .toList();
        if (patches.isEmpty()) throw createNoBoundaryException();
        return patches;
    }

    TrainedShapes trainShapes(int shapeCount, Job job) {
        TrainedShapes shapes = TrainedShapes.train(masks, geometry, shapeCount, new SplittableRandom(1), job);
        if (shapes.members().isEmpty()) throw createNoBoundaryException();
        return shapes;
    }

    static CannotLearnException createNoBoundaryException() {
        return new CannotLearnException("no mask contains an object contour that is large enough to train on");
    }

    /** Returns the cells of {@code mask} in row-major order. */
    static List<Patch> extractCells(WorkingMask mask) {
        CellGrid grid = mask.grid();
        return IntStream.range(0, grid.cellCount())
                .mapToObj(cell ->
                        PatchExtractor.extract(mask.coverage(), grid.getLeft(cell), grid.getTop(cell), grid.cellSize()))
                .toList();
    }

    static boolean isMidground(Patch cell) {
        return cell.computeMean() > 0.001f && cell.computeMean() < 0.999f;
    }

    /** Returns Q(S) of eq. 4.41: the mean squared error of the best-fitting shape, averaged over midground cells. */
    double computeError(ShapeDictionary dictionary, boolean allowShifts) {
        List<Patch> cells = masks.stream()
                .flatMap(mask -> extractCells(mask).stream())
                .filter(MaskCellDataset::isMidground)
                .toList();
        if (cells.isEmpty()) throw createNoBoundaryException();
        List<ShapeDictionary.Fit> fits = allowShifts ? dictionary.findBestFits(cells) : List.of();
        List<Patch> unshiftedWindows = dictionary.shapes().stream()
                .map(shape -> geometry.cropCell(shape.mask(), Shift.NONE))
                .toList();
        return IntStream.range(0, cells.size())
                .mapToDouble(i -> allowShifts
                        ? computeMeanSquaredError(cells.get(i), getWindow(dictionary, fits.get(i)))
                        : unshiftedWindows.stream()
                                .mapToDouble(window -> computeMeanSquaredError(cells.get(i), window))
                                .min()
                                .orElseThrow())
                .average()
                .orElseThrow();
    }

    static Patch getWindow(ShapeDictionary dictionary, ShapeDictionary.Fit fit) {
        return dictionary.geometry().cropCell(fit.shape().mask(), dictionary.getShift(fit.shape(), fit.row()));
    }

    static double computeMeanSquaredError(Patch first, Patch second) {
        float[] a = first.values(), b = second.values();
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
        return sum / a.length;
    }
}

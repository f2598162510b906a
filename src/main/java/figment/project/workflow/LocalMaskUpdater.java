package figment.project.workflow;

import boofcv.struct.image.GrayF32;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.image.Label;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.ResizedPlane;
import figment.image.ops.SecondaryComponents;
import figment.image.ops.StrokeRadii;
import figment.job.Job;
import figment.project.ImageAnnotation;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Restricts changes to a stored mask to the neighborhood of new strokes.
 *
 * <p>The mask may grow to the new prediction near added foreground strokes, and shrink near added background strokes.
 * Near erased strokes and changed pins it may do either. The range follows the stroke's width. Only {@link SecondaryComponents} are removed whole. Distances
 * are computed on a coarse grid and the result is evaluated lazily, so a stroke needs no pass over a large image.
 */
public final class LocalMaskUpdater {
    /** For an image with no stored mask: returns each prediction unchanged. */
    public static final LocalMaskUpdater NONE = new LocalMaskUpdater(null);

    private static final int GRID_CELL_COUNT = 160 * 120;

    /** The maximum range of a stroke's effect, as a fraction of the image diagonal. */
    private static final double MAX_RELATIVE_RANGE = 0.05;

    /** A stroke's range per unit of its effective radius. The default brush has the maximum range. */
    private static final float RANGE_PER_RADIUS = 7;

    /** A stroke whose range is below this number of grid cells changes only the pixels under it. */
    private static final float MIN_RANGE = 1;

    private final @Nullable InitialState initialState;

    private LocalMaskUpdater(@Nullable InitialState initialState) {
        this.initialState = initialState;
    }

    /**
     * Returns {@link #NONE} if there is no stored mask, or if it is a draft that equals the segmenter's own prediction.
     */
    public static LocalMaskUpdater of(ImageAnnotation annotation, Segmenter segmenter, Job job) {
        if (annotation.mask().isEmpty()) return NONE;
        Mask mask = annotation.mask().get().materialize(job);
        if (annotation.accepted().isEmpty()
                && mask.equals(segmenter
                        .segment(annotation.strokes(), annotation.pins(), job)
                        .mask()
                        .materialize(job))) {
            return NONE;
        }
        Size grid = mask.size().withArea(Math.min(GRID_CELL_COUNT, mask.size().area()));
        return new LocalMaskUpdater(new InitialState(
                new SecondaryComponents(mask), annotation.pins(), StrokeGrid.of(annotation.strokes(), grid)));
    }

    /** Returns the mask to display and save, given the prediction for the same strokes and pins. */
    public Mask apply(Trimap strokes, List<PatchConstraint> pins, Segmentation prediction) {
        return initialState == null ? prediction.mask() : Mask.where(computeProbability(strokes, pins, prediction));
    }

    /** Returns the probability map of {@link #apply}, which is 0 or 255 wherever the stored mask is kept. */
    public Plane computeProbability(Trimap strokes, List<PatchConstraint> pins, Segmentation prediction) {
        return initialState == null
                ? prediction.probability()
                : initialState.computeProbability(strokes, pins, prediction.probability());
    }

    /**
     * The strokes of one label on the grid.
     *
     * @param coverage the fraction of each cell that they cover
     * @param radii their {@link StrokeRadii#computeEffectiveRadii effective radii}
     */
    private record GridStrokes(GrayF32 coverage, GrayF32 radii) {
        /** Returns the range in cells of a stroke in {@code cell} that {@code other} lacks, or 0 if there is none. */
        float computeAddedRange(GridStrokes other, int cell) {
            return coverage.data[cell] > other.coverage.data[cell] ? RANGE_PER_RADIUS * radii.data[cell] : 0;
        }
    }

    private record StrokeGrid(Trimap strokes, Size size, GridStrokes foreground, GridStrokes background) {
        static StrokeGrid of(Trimap strokes, Size size) {
            return new StrokeGrid(
                    strokes,
                    size,
                    new GridStrokes(
                            strokes.computeForegroundCoverage(size),
                            StrokeRadii.computeEffectiveRadii(strokes, Label.OBJECT, size)),
                    new GridStrokes(
                            strokes.computeBackgroundCoverage(size),
                            StrokeRadii.computeEffectiveRadii(strokes, Label.BACKGROUND, size)));
        }
    }

    private record InitialState(SecondaryComponents components, List<PatchConstraint> pins, StrokeGrid before) {
        Plane computeProbability(Trimap strokes, List<PatchConstraint> newPins, Plane prediction) {
            Size grid = before.size();
            StrokeGrid after = StrokeGrid.of(strokes, grid);
            BitSet changedPinCells = findChangedPinCells(newPins);
            GrayF32 addedBackground = FloatImageOps.weightedSum(
                    after.background().coverage(), 1, before.background().coverage(), -1);
            Mask mask = components.removeScribbled(
                    addedBackground, after.foreground().coverage());
            Plane mayGrow = createNeighborhood(
                    cell -> Math.max(
                            after.foreground().computeAddedRange(before.foreground(), cell),
                            before.background().computeAddedRange(after.background(), cell)),
                    changedPinCells);
            Plane mayShrink = createNeighborhood(
                    cell -> Math.max(
                            after.background().computeAddedRange(before.background(), cell),
                            before.foreground().computeAddedRange(after.foreground(), cell)),
                    changedPinCells);
            return new LocallyUpdatedPlane(
                    mask, strokes.overlayOn(prediction), mayGrow, mayShrink, before.strokes(), strokes);
        }

        private BitSet findChangedPinCells(List<PatchConstraint> newPins) {
            Size grid = before.size();
            BitSet cells = new BitSet();
            Stream.concat(pins.stream(), newPins.stream())
                    .filter(pin -> pins.contains(pin) != newPins.contains(pin))
                    .map(pin -> pin.area()
                            .rescale(before.strokes().size(), grid)
                            .expand(1)
                            .intersection(grid.bounds()))
                    .forEach(area -> {
                        for (int y = area.y(); y < area.bottom(); y++)
                            cells.set(y * grid.width() + area.x(), y * grid.width() + area.right());
                    });
            return cells;
        }

        /** Returns a plane that is at least 128 within the range of any cell. Pin cells have the maximum range. */
        private Plane createNeighborhood(IntToDoubleFunction strokeRange, BitSet pinCells) {
            Size grid = before.size();
            float maxRange = (float) Math.max(2, MAX_RELATIVE_RANGE * grid.diagonal());
            GrayF32 distances = new GrayF32(grid.width(), grid.height());
            for (int cell = 0; cell < distances.data.length; cell++) {
                float range = pinCells.get(cell) ? maxRange : (float) strokeRange.applyAsDouble(cell);
                distances.data[cell] = range < MIN_RANGE ? 2 * maxRange : Math.max(0, maxRange - range);
            }
            DistanceTransform.propagateInPlace(distances);
            byte[] proximity = new byte[distances.data.length];
            for (int cell = 0; cell < proximity.length; cell++)
                proximity[cell] = (byte) (int) Math.max(0, 255 - 127 * (distances.data[cell] / maxRange));
            return ResizedPlane.resizeBilinear(
                    Plane.of(grid, proximity), before.strokes().size());
        }
    }

    private record LocallyUpdatedPlane(
            Mask stored, Plane prediction, Plane mayGrow, Plane mayShrink, Trimap oldStrokes, Trimap newStrokes)
            implements Plane {
        @Override
        public Size size() {
            return stored.size();
        }

        @Override
        public void read(int x, int y, int step, int count, byte[] destination, int offset) {
            byte[] grow = new byte[count];
            byte[] shrink = new byte[count];
            stored.read(x, y, step, count, destination, offset);
            mayGrow.read(x, y, step, count, grow, 0);
            mayShrink.read(x, y, step, count, shrink, 0);
            byte[] oldLabels = new byte[count];
            byte[] newLabels = new byte[count];
            oldStrokes.read(x, y, step, count, oldLabels, 0);
            newStrokes.read(x, y, step, count, newLabels, 0);
            byte[] predictedRow = null;
            for (int i = 0; i < count; i++) {
                if ((destination[offset + i] == 0 ? grow[i] : shrink[i]) >= 0 && oldLabels[i] == newLabels[i]) continue;
                if (predictedRow == null) {
                    predictedRow = new byte[count];
                    prediction.read(x, y, step, count, predictedRow, 0);
                }
                destination[offset + i] = predictedRow[i];
            }
        }
    }
}

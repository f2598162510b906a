package figment.engine.shotton;

import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.engine.shape.Shift;
import figment.engine.shotton.PatchMatcher.PrecomputedPatch;
import figment.engine.shotton.PatchMatcher.ShapeRegion;
import figment.image.Patch;
import figment.image.Photo;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.List;

/**
 * Models each grid cell as an object patch and a background patch composited through a shape mask, and finds the
 * minimum-cost pair for every shape and shift (Shotton 2004, section 4.5.2). The trained patches are matched once, in
 * the constructor; patches sampled from strokes are matched by {@link #matchStrokePatches}.
 */
public final class PatchCompositeMatcher {
    private final ShapeDictionary dictionary;
    private final ClassAppearance appearance;
    private final PatchMatcher matcher;
    private final int cellCount;
    private final List<BestPatchMatches> classMatches;

    /** Matches the trained patches against {@code image}, which must have the grid's working size. */
    public PatchCompositeMatcher(
            Photo image,
            CellGrid grid,
            ShapeDictionary dictionary,
            ClassAppearance appearance,
            ColorSpace colorSpace,
            PatchDistanceMetric metric,
            Job job) {
        this.dictionary = dictionary;
        this.appearance = appearance;
        matcher = new PatchMatcher(image, grid, dictionary.geometry(), colorSpace, metric);
        cellCount = grid.cellCount();
        classMatches = job.map(dictionary.shapes().size(), index -> {
            ShapePrototype shape = dictionary.shapes().get(index);
            ShapeRegion region = matcher.new ShapeRegion(dictionary.getWindows(shape));
            BestPatchMatches best = region.createEmptyMatches();
            if (!dictionary.isUniform(shape)) region.matchShiftingPatches(appearance.getMidgroundPatches(index), best);
            else
                region.matchStationaryPatches(
                        appearance.objectPatches().stream()
                                .map(matcher::precompute)
                                .toList(),
                        0,
                        best);
            return best;
        });
    }

    /**
     * Matches {@code backgroundPatches} and the additional object patches in {@code strokePatches}, and combines them
     * with the trained matches. All patches are the size of a cell plus its border.
     */
    public CompositeMatches matchStrokePatches(List<Patch> backgroundPatches, List<Patch> strokePatches, Job job) {
        List<PrecomputedPatch> precomputedBackground =
                job.map(backgroundPatches.size(), i -> matcher.precompute(backgroundPatches.get(i)));
        List<PrecomputedPatch> precomputedObject =
                job.map(strokePatches.size(), i -> matcher.precompute(strokePatches.get(i)));
        List<BestPatchMatches> objectMatches = job.map(classMatches.size(), index -> {
            if (strokePatches.isEmpty()) return classMatches.get(index);
            ShapePrototype shape = dictionary.shapes().get(index);
            BestPatchMatches best = new BestPatchMatches(classMatches.get(index));
            matcher.new ShapeRegion(dictionary.getWindows(shape))
                    .matchStationaryPatches(
                            precomputedObject, getClassPatches(shape).size(), best);
            return best;
        });
        List<BestPatchMatches> backgroundMatches = job.map(classMatches.size(), index -> {
            ShapeRegion region = matcher.new ShapeRegion(computeComplement(
                    dictionary.getWindows(dictionary.shapes().get(index))));
            BestPatchMatches best = region.createEmptyMatches();
            region.matchStationaryPatches(precomputedBackground, 0, best);
            return best;
        });
        return new CompositeMatches(objectMatches, strokePatches, backgroundMatches, backgroundPatches);
    }

    private List<Patch> getClassPatches(ShapePrototype shape) {
        return dictionary.isUniform(shape) ? appearance.objectPatches() : appearance.getMidgroundPatches(shape.index());
    }

    private static Matrix computeComplement(Matrix windows) {
        Matrix complement = new Matrix(windows.rows(), windows.columns());
        for (int row = 0; row < windows.rows(); row++) {
            for (int k = 0; k < windows.columns(); k++) complement.set(row, k, 1 - windows.get(row, k));
        }
        return complement;
    }

    /** The minimum-cost composite for every shape, shift and cell. */
    public final class CompositeMatches {
        private final List<BestPatchMatches> objectMatches;
        private final List<Patch> strokePatches;
        private final List<BestPatchMatches> backgroundMatches;
        private final List<Patch> backgroundPatches;

        private CompositeMatches(
                List<BestPatchMatches> objectMatches,
                List<Patch> strokePatches,
                List<BestPatchMatches> backgroundMatches,
                List<Patch> backgroundPatches) {
            this.objectMatches = objectMatches;
            this.strokePatches = strokePatches;
            this.backgroundMatches = backgroundMatches;
            this.backgroundPatches = backgroundPatches;
        }

        /** Returns the cost v of equation C.19 times {@code factor}, with one row per shift and one column per cell. */
        public Matrix computeCosts(ShapePrototype shape, float factor) {
            Matrix costs = new Matrix(dictionary.getWindows(shape).rows(), cellCount);
            BestPatchMatches objectMatch = objectMatches.get(shape.index());
            BestPatchMatches backgroundMatch = backgroundMatches.get(shape.index());
            float[] values = costs.values();
            for (int offset = 0; offset < costs.rows() * costs.stride(); offset++)
                values[offset] = (objectMatch.getCost(offset) + backgroundMatch.getCost(offset)) * factor;
            return costs;
        }

        /** Renders the best composite over the cell and its border (equation 4.13). */
        public Patch renderComposite(int cell, ShapePrototype shape, Shift shift) {
            CellGeometry geometry = dictionary.geometry();
            int window = dictionary.isUniform(shape) ? 0 : geometry.indexOf(shift);
            int index = objectMatches.get(shape.index()).getPatchIndex(window, cell);
            List<Patch> classPatches = getClassPatches(shape);
            Patch foreground = index < classPatches.size()
                    ? classPatches.get(index)
                    : strokePatches.get(index - classPatches.size());
            float[] object = (foreground.side() == geometry.shapeSize()
                            ? geometry.cropBorderedCell(foreground, shift)
                            : foreground)
                    .values();
            float[] composite = backgroundPatches
                    .get(backgroundMatches.get(shape.index()).getPatchIndex(window, cell))
                    .values()
                    .clone();
            float[] alpha = geometry.cropBorderedCell(shape.mask(), shift).values();
            for (int start = 0; start < composite.length; start += alpha.length) {
                for (int i = 0; i < alpha.length; i++)
                    composite[start + i] += alpha[i] * (object[start + i] - composite[start + i]);
            }
            return new Patch(geometry.borderedSize(), 3, composite);
        }
    }
}

package figment.engine.shape.hypothesis;

import boofcv.struct.image.GrayF32;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.Shift;
import figment.image.PatchConstraint;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Selects cell hypotheses from a logit map. The log evidence of a shifted shape is its dot product with the map. */
public final class LogitHypothesisSelector {
    /** Pixel logits are clamped to this magnitude, in nats. */
    private static final float MAX_LOGIT = 4;

    /** A pixel whose logit exceeds this magnitude counts as confident. */
    private static final float CONFIDENT_LOGIT = 1.5f;

    /** The offset added to and subtracted from the logits, in nats, to find dilated and eroded alternatives. */
    private static final float AREA_BIAS = 2;

    private LogitHypothesisSelector() {}

    /**
     * Selects up to {@code maxHypotheses} hypotheses per cell. A cell that is confidently all object or all background
     * gets only the two uniform hypotheses, unless it is pinned or adjacent to a pin, whose contour it must be able to
     * continue.
     *
     * @param logits object logits at the grid's working size
     * @param weight scales the dot product, because the errors of neighboring pixels are correlated
     */
    public static CellHypotheses selectHypotheses(
            GrayF32 logits,
            float weight,
            CellGrid grid,
            ShapeDictionary shapes,
            int maxHypotheses,
            List<PatchConstraint> pins,
            Job job) {
        Map<Integer, ShapeDictionary.Fit> pinnedCells = PinnedCells.fitPins(pins, grid, shapes);
        GrayF32 evidence = FloatImageOps.scale(FloatImageOps.clamp(logits, MAX_LOGIT), weight);

        List<List<Hypothesis>> byCell = new ArrayList<>();
        IntStream.Builder uncertainCells = IntStream.builder();
        for (int cell = 0; cell < grid.cellCount(); cell++) {
            float sum = 0;
            int objectPixelCount = 0;
            int backgroundPixelCount = 0;
            float confidenceThreshold = weight * CONFIDENT_LOGIT;
            for (int y = 0; y < grid.cellSize(); y++) {
                for (int x = 0, offset = evidence.getIndex(grid.getLeft(cell), grid.getTop(cell) + y);
                        x < grid.cellSize();
                        x++) {
                    float value = evidence.data[offset + x];
                    sum += value;
                    objectPixelCount += value > confidenceThreshold ? 1 : 0;
                    backgroundPixelCount += value < -confidenceThreshold ? 1 : 0;
                }
            }
            byCell.add(List.of(
                    new Hypothesis(shapes.getAllBackgroundShape(), Shift.NONE, 0, 0),
                    new Hypothesis(shapes.getAllObjectShape(), Shift.NONE, sum, 0)));
            if (Math.max(objectPixelCount, backgroundPixelCount)
                            < shapes.geometry().cellArea()
                    || isPinnedOrAdjacent(cell, grid, pinnedCells)) uncertainCells.add(cell);
        }

        int[] cells = uncertainCells.build().toArray();
        float[] areaBiases = {0, AREA_BIAS * weight, -AREA_BIAS * weight};
        Matrix cellEvidence = grid.extractCells(evidence, cells);
        ShapeScores scores =
                new ShapeScores(shapes, shape -> shapes.getWindows(shape).multiply(cellEvidence), areaBiases, job);
        for (int column = 0; column < cells.length; column++) {
            List<Hypothesis> best = scores.selectBest(column, maxHypotheses);
            ShapeDictionary.Fit pin = pinnedCells.get(cells[column]);
            if (pin != null) {
                best = scores.clamp(column, best, pin);
            } else if (isPinnedOrAdjacent(cells[column], grid, pinnedCells)) {
                best = scores.includeFits(
                        column, best, PinNeighborhood.fitPinExtensions(cells[column], logits, pins, grid, shapes));
            }
            byCell.set(cells[column], best);
        }
        return new CellHypotheses(grid, shapes, byCell, null);
    }

    private static boolean isPinnedOrAdjacent(int cell, CellGrid grid, Map<Integer, ShapeDictionary.Fit> pinnedCells) {
        return !pinnedCells.isEmpty()
                && (pinnedCells.containsKey(cell)
                        || Direction.ALL.stream()
                                .anyMatch(direction -> pinnedCells.containsKey(grid.getNeighbor(cell, direction))));
    }
}

package figment.engine.shape.hypothesis;

import boofcv.struct.image.GrayF32;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.ShapeDictionary;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.kernel.ComputeKernels;
import java.util.ArrayList;
import java.util.List;

/**
 * A contrast-sensitive Potts model (Boykov and Jolly 2001) at the working resolution: the cost, in nats, of a contour
 * between each pair of 4-connected pixels. Pairs within a cell are part of its unary potential, and pairs across two
 * cells are part of their pairwise potential.
 *
 * @param horizontal the cost of a contour between a pixel and its left neighbor
 * @param vertical the cost of a contour between a pixel and its upper neighbor
 */
public record ContourCosts(GrayF32 horizontal, GrayF32 vertical) {
    /** The cost in a uniform region is the sum of both; at a strong edge it tends to the first. */
    private static final float MIN_COST = 0.16f;

    private static final float CONTRAST_COST = 0.83f;

    /** {@link #CONTRAST_COST} is halved at a color difference of this offset plus this factor times the image's mean. */
    private static final float CONTRAST_OFFSET = 0.016f;

    private static final float CONTRAST_FACTOR = 0.48f;

    /** Computes the costs from the color differences of adjacent pixels. */
    public static ContourCosts of(GradientCostMap gradients) {
        float meanDifference = (FloatImageOps.sum(gradients.horizontal()) + FloatImageOps.sum(gradients.vertical()))
                / (2 * gradients.horizontal().data.length);
        float contrast = CONTRAST_OFFSET + CONTRAST_FACTOR * meanDifference;
        return new ContourCosts(
                computeCosts(gradients.horizontal(), contrast), computeCosts(gradients.vertical(), contrast));
    }

    private static GrayF32 computeCosts(GrayF32 differences, float contrast) {
        GrayF32 costs = differences.createSameShape();
        for (int i = 0; i < costs.data.length; i++) {
            float ratio = differences.data[i] / contrast;
            costs.data[i] = MIN_COST + CONTRAST_COST / (1 + ratio * ratio);
        }
        return costs;
    }

    /** Returns {@code candidates} with the cost of each hypothesis's contour subtracted from its log evidence. */
    public CellHypotheses addInteriorCosts(CellHypotheses candidates) {
        List<List<Hypothesis>> byCell = new ArrayList<>(candidates.byCell());
        for (int cell = 0; cell < byCell.size(); cell++) {
            List<Hypothesis> hypotheses = new ArrayList<>();
            for (Hypothesis hypothesis : byCell.get(cell)) {
                float logEvidence = hypothesis.logEvidence() - computeInteriorCost(candidates, cell, hypothesis);
                hypotheses.add(
                        new Hypothesis(hypothesis.shape(), hypothesis.shift(), logEvidence, hypothesis.logPrior()));
            }
            byCell.set(cell, List.copyOf(hypotheses));
        }
        return new CellHypotheses(candidates.grid(), candidates.dictionary(), byCell, candidates.appearance());
    }

    private float computeInteriorCost(CellHypotheses candidates, int cell, Hypothesis hypothesis) {
        if (candidates.dictionary().isUniform(hypothesis.shape())) return 0;
        CellGrid grid = candidates.grid();
        int side = grid.cellSize(), origin = horizontal.getIndex(grid.getLeft(cell), grid.getTop(cell));
        float[] mask = candidates.dictionary().getWindows(hypothesis.shape()).values();
        int start = getWindowOffset(candidates.dictionary(), hypothesis);
        float cost = 0;
        for (int y = 0; y < side; y++) {
            for (int x = 0, i = start + y * side, pixel = origin + y * horizontal.width; x < side; x++, i++, pixel++) {
                if (x > 0) cost += horizontal.data[pixel] * Math.abs(mask[i] - mask[i - 1]);
                if (y > 0) cost += vertical.data[pixel] * Math.abs(mask[i] - mask[i - side]);
            }
        }
        return cost;
    }

    /**
     * Subtracts from {@code table} the cost of the contour along the side that {@code cell} shares with its neighbor in
     * {@code direction}, which is one of {@link Direction#FORWARD}. Diagonal neighbors share no side.
     *
     * @param table one row of {@link ComputeKernels#MAX_LABELS} values per label of {@code cell}
     */
    void subtractSideCosts(CellHypotheses candidates, int cell, Direction direction, float[] table) {
        if (direction.dx() != 0 && direction.dy() != 0) return;
        CellGrid grid = candidates.grid();
        ShapeDictionary shapes = candidates.dictionary();
        int side = grid.cellSize(), neighbor = grid.getNeighbor(cell, direction);
        boolean isEast = direction == Direction.EAST;
        float[] costs = isEast ? horizontal.data : vertical.data;
        int origin = horizontal.getIndex(grid.getLeft(neighbor), grid.getTop(neighbor));
        int pixelStep = isEast ? horizontal.width : 1, maskStep = isEast ? side : 1;
        List<Hypothesis> rows = candidates.byCell().get(cell),
                columns = candidates.byCell().get(neighbor);
        float[] neighborValues = new float[side * ComputeKernels.MAX_LABELS];
        for (int column = 0; column < columns.size(); column++) {
            float[] mask = shapes.getWindows(columns.get(column).shape()).values();
            int start = getWindowOffset(shapes, columns.get(column));
            for (int i = 0; i < side; i++) neighborValues[column * side + i] = mask[start + i * maskStep];
        }
        for (int row = 0; row < rows.size(); row++) {
            float[] mask = shapes.getWindows(rows.get(row).shape()).values();
            int start = getWindowOffset(shapes, rows.get(row)) + (side - 1) * (isEast ? 1 : side);
            for (int column = 0; column < columns.size(); column++) {
                float cost = 0;
                for (int i = 0; i < side; i++)
                    cost += costs[origin + i * pixelStep]
                            * Math.abs(mask[start + i * maskStep] - neighborValues[column * side + i]);
                table[row * ComputeKernels.MAX_LABELS + column] -= cost;
            }
        }
    }

    private static int getWindowOffset(ShapeDictionary shapes, Hypothesis hypothesis) {
        if (shapes.isUniform(hypothesis.shape())) return 0;
        return shapes.geometry().indexOf(hypothesis.shift())
                * shapes.getWindows(hypothesis.shape()).stride();
    }
}

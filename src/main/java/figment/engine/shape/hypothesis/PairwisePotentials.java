package figment.engine.shape.hypothesis;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import figment.engine.mrf.Mrf;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.ShapeCooccurrence;
import figment.image.Patch;
import figment.job.Job;
import figment.kernel.ComputeKernels;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds the 8-connected MRF over the cell grid. Pairwise potentials combine shape co-occurrence with the agreement of
 * two hypotheses where they overlap (Shotton 2004, section 4.7.1), and optionally with {@link ContourCosts}.
 */
final class PairwisePotentials {
    private static final int CELLS_PER_TASK = 64;

    private final CellHypotheses candidates;
    private final PairwiseParameters parameters;
    private final CellGeometry geometry;
    private final int channelCount;

    /** For each direction, the indices of the bordered cell's samples that overlap that neighbor. */
    private final int[][] overlaps;

    /** The shared result of {@link #createSamples} for cells with only the two uniform shapes and no appearance. */
    private final float[] uniformSamples;

    PairwisePotentials(CellHypotheses candidates, PairwiseParameters parameters) {
        this.candidates = candidates;
        this.parameters = parameters;
        geometry = candidates.dictionary().geometry();
        channelCount = candidates.appearance() == null ? 1 : 4;
        overlaps = Direction.ALL.stream().map(this::computeOverlap).toArray(int[][]::new);
        uniformSamples = new float[geometry.borderedSize() * geometry.borderedSize() * MAX_LABELS];
        for (int offset = 1; offset < uniformSamples.length; offset += MAX_LABELS)
            uniformSamples[offset] = computeShapeScale();
    }

    private int[] computeOverlap(Direction direction) {
        int side = geometry.borderedSize();
        return IntStream.range(0, channelCount * side * side)
                .filter(sample -> {
                    int x = sample % side - direction.dx() * geometry.cellSize();
                    int y = sample / side % side - direction.dy() * geometry.cellSize();
                    return x >= 0 && x < side && y >= 0 && y < side;
                })
                .toArray();
    }

    Mrf buildMrf(Job job) {
        CellGrid grid = candidates.grid();
        int cellCount = grid.cellCount();
        int[] firstEdges = new int[cellCount + 1];
        int[] endpoints = new int[2 * Direction.FORWARD.size() * cellCount];
        for (int cell = 0, edge = 0; cell < cellCount; firstEdges[++cell] = edge) {
            for (Direction direction : Direction.FORWARD) {
                endpoints[2 * edge] = cell;
                endpoints[2 * edge + 1] = grid.getNeighbor(cell, direction);
                if (endpoints[2 * edge + 1] >= 0) edge++;
            }
        }
        int[] labelCounts = candidates.byCell().stream().mapToInt(List::size).toArray();
        Mrf.Builder builder = new Mrf.Builder(labelCounts, Arrays.copyOf(endpoints, 2 * firstEdges[cellCount]));
        float[][] samples = new float[cellCount][];
        job.forRanges(cellCount, CELLS_PER_TASK, (from, to) -> {
            for (int cell = from; cell < to; cell++) samples[cell] = createSamples(cell);
        });
        job.forRanges(cellCount, CELLS_PER_TASK, (from, to) -> {
            float[] table = new float[MAX_LABELS * MAX_LABELS];
            for (int cell = from; cell < to; cell++) addCellPotentials(builder, cell, firstEdges[cell], samples, table);
        });
        return builder.build();
    }

    private void addCellPotentials(Mrf.Builder builder, int cell, int firstEdge, float[][] samples, float[] table) {
        List<Hypothesis> hypotheses = candidates.byCell().get(cell);
        for (int label = 0; label < hypotheses.size(); label++) {
            builder.setLogUnary(
                    cell,
                    label,
                    hypotheses.get(label).logEvidence() + hypotheses.get(label).logPrior());
        }
        int edge = firstEdge;
        for (Direction direction : Direction.FORWARD) {
            int neighbor = candidates.grid().getNeighbor(cell, direction);
            if (neighbor < 0) continue;
            List<Hypothesis> neighborHypotheses = candidates.byCell().get(neighbor);
            int[] overlap = overlaps[direction.ordinal()];
            int shift = -geometry.cellSize() * (direction.dy() * geometry.borderedSize() + direction.dx());
            ComputeKernels.PREFERRED.computeSquaredDistances(
                    samples[cell], hypotheses.size(), samples[neighbor], overlap, shift, table);
            float distanceScale = (float) -channelCount / overlap.length;
            for (int label = 0; label < hypotheses.size(); label++)
                convertRowToLogPotentials(
                        hypotheses.get(label), direction, neighborHypotheses, distanceScale, table, label * MAX_LABELS);
            ContourCosts contourCosts = parameters.contourCosts();
            if (contourCosts != null) contourCosts.subtractSideCosts(candidates, cell, direction, table);
            builder.setLogPairwise(edge++, table);
        }
    }

    /** Converts one row of {@code table} from squared distances to log pairwise potentials, in place. */
    private void convertRowToLogPotentials(
            Hypothesis hypothesis,
            Direction direction,
            List<Hypothesis> neighborHypotheses,
            float weight,
            float[] table,
            int start) {
        for (int neighborLabel = 0; neighborLabel < neighborHypotheses.size(); neighborLabel++)
            table[start + neighborLabel] = table[start + neighborLabel] * weight
                    + computeLogAdjacency(hypothesis, direction, neighborHypotheses.get(neighborLabel));
    }

    /** Returns the contrast-sensitive term of a log pairwise potential, or 0 if there is no such term. */
    float computeLogContrast(int cell, int label, Direction direction, int neighborLabel) {
        ContourCosts contourCosts = parameters.contourCosts();
        if (contourCosts == null) return 0;
        if (!Direction.FORWARD.contains(direction)) {
            int neighbor = candidates.grid().getNeighbor(cell, direction);
            return computeLogContrast(
                    neighbor, /* label= */ neighborLabel, direction.opposite(), /* neighborLabel= */ label);
        }
        float[] table = new float[MAX_LABELS * MAX_LABELS];
        contourCosts.subtractSideCosts(candidates, cell, direction, table);
        return table[label * MAX_LABELS + neighborLabel];
    }

    float computeLogAdjacency(Hypothesis hypothesis, Direction direction, Hypothesis other) {
        ShapeCooccurrence cooccurrence = candidates.dictionary().cooccurrence();
        float logPotential = cooccurrence.getLogPotential(
                hypothesis.shape().index(), direction, other.shape().index());
        return (float) parameters.adjacencyPower() * logPotential;
    }

    /**
     * Returns the bordered masks and appearances of a cell's hypotheses, interleaved by label and divided by their
     * noise scales.
     */
    private float[] createSamples(int cell) {
        List<Hypothesis> hypotheses = candidates.byCell().get(cell);
        CellHypotheses.AppearanceRenderer appearance = candidates.appearance();
        if (hypotheses.size() == 2 && appearance == null) return uniformSamples;
        int area = geometry.borderedSize() * geometry.borderedSize();
        float[] samples = new float[channelCount * area * MAX_LABELS];
        float colorScale = (float) (1 / (Math.sqrt(2 * 3) * parameters.appearanceNoise()));
        for (int label = 0; label < hypotheses.size(); label++) {
            Hypothesis hypothesis = hypotheses.get(label);
            interleave(
                    geometry.cropBorderedCell(hypothesis.shape().mask(), hypothesis.shift()),
                    computeShapeScale(),
                    samples,
                    label);
            if (appearance == null) continue;
            interleave(appearance.render(cell, hypothesis), colorScale, samples, area * MAX_LABELS + label);
        }
        return samples;
    }

    private float computeShapeScale() {
        return (float) (1 / (Math.sqrt(2) * parameters.shapeNoise()));
    }

    private static void interleave(Patch patch, float scale, float[] samples, int start) {
        float[] values = patch.values();
        for (int i = 0; i < values.length; i++) samples[start + i * MAX_LABELS] = values[i] * scale;
    }
}

package figment.engine.shape.hypothesis;

import figment.engine.mrf.Mrf;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.job.Job;
import figment.kernel.ColumnMaxima;
import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the best shift of every shape in a set of cells, and selects hypotheses from them (Shotton 2004, algorithm 4).
 * Cells are identified by their column in the evidence matrices.
 */
public final class ShapeScores {
    private final ShapeDictionary dictionary;
    private final Function<ShapePrototype, Matrix> logEvidence;
    private final float[] areaBiases;

    /** Indexed by shape, then by area bias. */
    private final List<List<ColumnMaxima>> maximaByShape;

    /**
     * Searches all shifts once per area bias.
     *
     * @param logEvidence gives a shape's log evidence, with one row per shift and one column per cell
     * @param areaBiases offsets in nats per object pixel. The first must be zero; the others find dilated and eroded
     *     contours, which give belief propagation diverse labels
     */
    public ShapeScores(
            ShapeDictionary dictionary, Function<ShapePrototype, Matrix> logEvidence, float[] areaBiases, Job job) {
        this.dictionary = dictionary;
        this.logEvidence = logEvidence;
        this.areaBiases = areaBiases;
        maximaByShape = job.map(
                dictionary.shapes().size(),
                shape -> findBestShifts(dictionary.shapes().get(shape)));
    }

    private List<ColumnMaxima> findBestShifts(ShapePrototype shape) {
        Matrix evidence = logEvidence.apply(shape);
        float[] areas = dictionary.getObjectAreas(shape);
        float[] bias = new float[areas.length];
        List<ColumnMaxima> maximaByBias = new ArrayList<>();
        for (float areaBias : areaBiases) {
            for (int row = 0; row < bias.length; row++) bias[row] = areaBias * areas[row];
            maximaByBias.add(ComputeKernels.PREFERRED.findColumnMaxima(evidence, bias));
        }
        return maximaByBias;
    }

    /**
     * Returns the all-background and all-object hypotheses, then the best remaining shape under each area bias in
     * rotation, up to {@code maxHypotheses} in total.
     */
    public List<Hypothesis> selectBest(int column, int maxHypotheses) {
        List<Hypothesis> hypotheses = new ArrayList<>(maxHypotheses);
        hypotheses.add(createHypothesis(dictionary.getAllBackgroundShape(), 0, column));
        hypotheses.add(createHypothesis(dictionary.getAllObjectShape(), 0, column));
        boolean[] selected = new boolean[dictionary.boundaryShapes().size()];
        while (hypotheses.size() < Math.min(maxHypotheses, maximaByShape.size())) {
            int biasIndex = (hypotheses.size() - 2) % areaBiases.length;
            int bestShape = -1;
            float bestScore = 0;
            for (int shape = 0; shape < selected.length; shape++) {
                float score = maximaByShape.get(shape).get(biasIndex).values()[column];
                if (selected[shape] || (bestShape >= 0 && score <= bestScore)) continue;
                bestShape = shape;
                bestScore = score;
            }
            selected[bestShape] = true;
            hypotheses.add(createHypothesis(dictionary.shapes().get(bestShape), biasIndex, column));
        }
        return hypotheses;
    }

    /** Appends the missing {@code requiredFits}, dropping the last hypotheses if the label limit requires it. */
    public List<Hypothesis> includeFits(
            int column, List<Hypothesis> hypotheses, List<ShapeDictionary.Fit> requiredFits) {
        List<Hypothesis> missing = requiredFits.stream()
                .distinct()
                .filter(fit -> hypotheses.stream().noneMatch(hypothesis -> matchesFit(hypothesis, fit)))
                .map(fit -> new Hypothesis(
                        fit.shape(),
                        dictionary.getShift(fit.shape(), fit.row()),
                        logEvidence.apply(fit.shape()).get(fit.row(), column),
                        0))
                .toList();
        return Stream.concat(hypotheses.stream().limit(ComputeKernels.MAX_LABELS - missing.size()), missing.stream())
                .toList();
    }

    /**
     * Gives every hypothesis except {@code pinnedFit} zero prior probability. Adds {@code pinnedFit} if it is missing.
     */
    public List<Hypothesis> clamp(int column, List<Hypothesis> hypotheses, ShapeDictionary.Fit pinnedFit) {
        return includeFits(column, hypotheses, List.of(pinnedFit)).stream()
                .map(hypothesis -> hypothesis.withPrior(matchesFit(hypothesis, pinnedFit) ? 0 : Mrf.IMPOSSIBLE))
                .toList();
    }

    private boolean matchesFit(Hypothesis hypothesis, ShapeDictionary.Fit fit) {
        return hypothesis.shape().index() == fit.shape().index()
                && hypothesis.shift().equals(dictionary.getShift(fit.shape(), fit.row()));
    }

    private Hypothesis createHypothesis(ShapePrototype shape, int biasIndex, int column) {
        ColumnMaxima maxima = maximaByShape.get(shape.index()).get(biasIndex);
        int row = maxima.rows()[column];
        float evidence =
                maxima.values()[column] - areaBiases[biasIndex] * dictionary.getObjectAreas(shape)[row];
        return new Hypothesis(shape, dictionary.getShift(shape, row), evidence, 0);
    }
}

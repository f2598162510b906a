package figment.studio.model;

import figment.engine.mrf.Beliefs;
import figment.engine.mrf.Mrf;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One iteration of a recorded belief propagation run. Iteration 0 uses the unary potentials alone. */
public record IterationSnapshot(RecordedInference recording, int iteration) {
    public CellMrfResult cells() {
        return recording.cells();
    }

    public Beliefs beliefs() {
        return recording.getIterations().get(iteration).beliefs();
    }

    /** Returns the cells whose argmax label changed in this iteration. */
    public List<Integer> getChangedCells() {
        return recording.getIterations().get(iteration).changedNodes();
    }

    public Hypothesis getArgmaxHypothesis(int cell) {
        return cells().getHypotheses(cell).get(beliefs().getArgmaxLabel(cell));
    }

    public boolean isLast() {
        return iteration == recording.getLastIteration();
    }

    /** Whether this iteration equals the final result, so that it needs no preview. */
    public boolean isFinal() {
        return isLast() && !recording.isTrial();
    }

    /** Computes the result of stopping belief propagation at this iteration. Call on a worker thread. */
    public DisplayedSegmentation computeSegmentation(Job job) {
        return DisplayedSegmentation.fromBeliefs(recording.segmentation(), beliefs(), job);
    }

    /** Returns a label's log belief, up to a per-cell constant. Unlike a probability, it does not underflow to zero. */
    public double computeLogBelief(int cell, int label) {
        Mrf mrf = cells().mrf();
        Beliefs beliefs = beliefs();
        double logBelief = mrf.getLogUnary(cell, label);
        for (int link : mrf.getIncomingLinks(cell)) logBelief += beliefs.getLogMessage(link, label);
        return logBelief;
    }

    /** Returns the sum over a cell's pixels of the Bernoulli variance of the pixel label under the cell's belief. */
    public double computePixelVariance(int cell) {
        List<Hypothesis> hypotheses = cells().getHypotheses(cell);
        double[] objectProbabilities =
                new double[cells().dictionary().geometry().cellArea()];
        for (int label = 0; label < hypotheses.size(); label++) {
            float[] mask = cells().getMask(hypotheses.get(label)).values();
            for (int i = 0; i < objectProbabilities.length; i++)
                objectProbabilities[i] += mask[i] > 0.5 ? beliefs().getProbability(cell, label) : 0;
        }
        return Arrays.stream(objectProbabilities)
                .map(probability -> probability * (1 - probability))
                .sum();
    }

    /** Returns the total variation distance, in [0, 1], between the target's belief with and without a message. */
    public double computeMessageInfluence(int link) {
        int cell = cells().mrf().getTarget(link);
        Beliefs beliefs = beliefs();
        double[] cavityBelief = new double[cells().mrf().getLabelCount(cell)];
        Arrays.setAll(cavityBelief, label -> computeLogBelief(cell, label) - beliefs.getLogMessage(link, label));
        double maxLogValue = Arrays.stream(cavityBelief).max().orElseThrow();
        Arrays.setAll(cavityBelief, label -> Math.exp(cavityBelief[label] - maxLogValue));
        double sum = Arrays.stream(cavityBelief).sum();
        return computeTotalVariation(cell, label -> cavityBelief[label] / sum);
    }

    /** Returns the total variation distance, in [0, 1], to the cell's belief in another run on the same grid. */
    public double computeBeliefDistance(int cell, IterationSnapshot other) {
        if (other.cells().mrf().getLabelCount(cell) != cells().mrf().getLabelCount(cell)) return 1;
        return computeTotalVariation(cell, label -> other.beliefs().getProbability(cell, label));
    }

    private double computeTotalVariation(int cell, IntToDoubleFunction other) {
        return IntStream.range(0, cells().mrf().getLabelCount(cell))
                        .mapToDouble(
                                label -> Math.abs(beliefs().getProbability(cell, label) - other.applyAsDouble(label)))
                        .sum()
                / 2;
    }
}

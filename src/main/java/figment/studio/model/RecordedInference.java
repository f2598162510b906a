package figment.studio.model;

import figment.engine.Segmentation;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.mrf.IterationHistory;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import java.util.List;

/**
 * A belief propagation run on one segmentation, with every iteration retained. Not a record, because it is compared
 * often and identity comparison is cheap.
 */
public final class RecordedInference {
    private final Segmentation segmentation;
    private final CellMrfResult cells;
    private final BeliefPropagationConfig propagation;
    private final IterationHistory history;

    /** Runs belief propagation on {@code segmentation}, which must have grid cells. Call on a worker thread. */
    public RecordedInference(Segmentation segmentation, BeliefPropagationConfig propagation, Job job) {
        this.segmentation = segmentation;
        this.propagation = propagation;
        cells = segmentation.cells().orElseThrow();
        history = IterationHistory.recordRun(cells.mrf(), propagation, job);
    }

    public Segmentation segmentation() {
        return segmentation;
    }

    public CellMrfResult cells() {
        return cells;
    }

    public BeliefPropagationConfig propagation() {
        return propagation;
    }

    public List<IterationHistory.Iteration> getIterations() {
        return history.iterations();
    }

    public int getLastIteration() {
        return getIterations().size() - 1;
    }

    /** Whether the parameters differ from those that produced the segmentation. */
    public boolean isTrial() {
        return !propagation.equals(cells.config());
    }

    /** Returns the snapshot of {@code iteration}, clamped to the recorded range. */
    public IterationSnapshot getSnapshot(int iteration) {
        return new IterationSnapshot(this, Math.clamp(iteration, 0, getLastIteration()));
    }

    public IterationSnapshot getLastSnapshot() {
        return getSnapshot(getLastIteration());
    }

    /** Returns a user-facing description of why the run terminated. */
    public String describeOutcome() {
        if (getLastIteration() == 0) return "No iterations were run: beliefs are the unary potentials.";
        String iterationCountText = MessageFormatting.formatCount(getLastIteration(), "iteration");
        return switch (history.terminationReason()) {
            case CONVERGED -> "Converged after " + iterationCountText + ".";
            case OSCILLATING -> "Oscillating after " + iterationCountText + ": try damping or sweeps.";
            case LIMIT_REACHED -> "Reached the limit of " + iterationCountText + " without converging.";
        };
    }
}

package figment.engine.mrf;

import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A belief propagation run with the state after every iteration, for diagnostics.
 *
 * @param iterations iteration 0, which has only the unary potentials, followed by each executed iteration
 */
public record IterationHistory(List<Iteration> iterations, TerminationReason terminationReason) {
    /** Number of final iterations that are examined for oscillation. */
    private static final int OSCILLATION_WINDOW = 6;

    private static final float MIN_STALLED_CHANGE_RATIO = 0.9f;

    /** Runs belief propagation. The final beliefs equal those of {@link BeliefPropagation#run}. */
    public static IterationHistory recordRun(Mrf mrf, BeliefPropagationConfig config, Job job) {
        BeliefPropagation state = new BeliefPropagation(mrf, config, job);
        Beliefs initialBeliefs = state.computeBeliefs();
        List<Iteration> history = new ArrayList<>();
        history.add(new Iteration(
                initialBeliefs, 0, mrf.computeEnergy(initialBeliefs.getArgmaxLabels(), config.coupling()), List.of()));
        while (history.size() <= config.maxIterations()) {
            float change = state.iterate(job);
            Beliefs previous = history.getLast().beliefs();
            Beliefs current = state.computeBeliefs();
            List<Integer> changedNodes = IntStream.range(0, mrf.nodeCount())
                    .filter(node -> current.getArgmaxLabel(node) != previous.getArgmaxLabel(node))
                    .boxed()
                    .toList();
            history.add(new Iteration(
                    current, change, mrf.computeEnergy(current.getArgmaxLabels(), config.coupling()), changedNodes));
            if (change <= BeliefPropagation.TOLERANCE)
                return new IterationHistory(List.copyOf(history), TerminationReason.CONVERGED);
        }
        return new IterationHistory(
                List.copyOf(history),
                isOscillating(history) ? TerminationReason.OSCILLATING : TerminationReason.LIMIT_REACHED);
    }

    /**
     * Returns whether message changes have stopped decreasing and some node has changed its argmax label repeatedly.
     */
    private static boolean isOscillating(List<Iteration> history) {
        if (history.size() <= OSCILLATION_WINDOW + 1) return false;
        List<Iteration> recent = history.subList(history.size() - OSCILLATION_WINDOW - 1, history.size());
        if (recent.getLast().maxMessageChange()
                < MIN_STALLED_CHANGE_RATIO * recent.getFirst().maxMessageChange()) return false;
        List<Integer> changes = recent.stream()
                .flatMap(iteration -> iteration.changedNodes().stream())
                .toList();
        return changes.stream().distinct().count() < changes.size();
    }

    /**
     * The state after one iteration.
     *
     * @param maxMessageChange the largest change of a log message; 0 for iteration 0
     * @param energy the energy of the argmax labeling
     * @param changedNodes the nodes whose argmax label changed
     */
    public record Iteration(Beliefs beliefs, float maxMessageChange, double energy, List<Integer> changedNodes) {}

    /** The reason that a run stopped. */
    public enum TerminationReason {
        CONVERGED,
        OSCILLATING,
        LIMIT_REACHED
    }
}

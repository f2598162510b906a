package figment.studio.model;

import figment.engine.mrf.BeliefPropagation;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.mrf.Beliefs;
import figment.engine.mrf.ExactInference;
import figment.engine.mrf.Mrf;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.job.Job;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;

/**
 * Belief propagation on a path of a few grid cells, after {@code messageCount} messages have been passed one at a time
 * in alternating forward and backward passes. A node is an index into {@code path}.
 *
 * @param exactMarginals marginals by node and label, computed by enumerating all labelings
 */
public record MessagePassingDemo(
        CellMrfResult cells,
        List<Integer> path,
        BeliefPropagationConfig propagation,
        double[][] exactMarginals,
        int messageCount,
        Beliefs beliefs) {
    /** Five cells with 16 hypotheses each are within the size limit of exact inference. */
    public static final int MAX_CELL_COUNT = 5;

    /**
     * Creates a demo with no messages passed. Call on a worker thread.
     *
     * @param closed whether to link the last cell to the first; ignored unless {@link #canCloseLoop} holds
     */
    public static MessagePassingDemo of(RecordedInference recording, List<Integer> path, boolean closed, Job job) {
        Mrf mrf = recording.cells().mrf().extractPath(path, closed && canCloseLoop(recording.cells(), path));
        BeliefPropagationConfig original = recording.propagation();
        // Without damping, a chain is exact after one forward and one backward pass, which the demo illustrates.
        BeliefPropagationConfig undamped = new BeliefPropagationConfig(
                original.rule(), original.schedule(), 0, original.maxIterations(), original.coupling());
        Beliefs initialBeliefs = new BeliefPropagation(mrf, undamped, job).computeBeliefs();
        return new MessagePassingDemo(
                recording.cells(), path, undamped, ExactInference.computeMarginals(mrf, undamped), 0, initialBeliefs);
    }

    /**
     * Returns a 2×2 block that contains {@code cell}, in loop order. It selects the block with the highest unary
     * entropy and starts toward the neighbor with the higher entropy, because a message barely changes a confident
     * cell.
     */
    public static List<Integer> selectBlockAround(int cell, RecordedInference recording) {
        CellGrid grid = recording.cells().grid();
        Beliefs unaryBeliefs = recording.getSnapshot(0).beliefs();
        List<Integer> loop = Stream.of(Direction.EAST, Direction.WEST)
                .flatMap(horizontal -> Stream.of(Direction.SOUTH, Direction.NORTH)
                        .map(vertical -> createBlock(grid, cell, horizontal, vertical)))
                .max(Comparator.<List<Integer>>comparingInt(List::size)
                        .thenComparingDouble(block -> block.stream()
                                .mapToDouble(unaryBeliefs::computeEntropy)
                                .sum()))
                .orElseThrow();
        boolean reversed =
                loop.size() == 4 && unaryBeliefs.computeEntropy(loop.get(3)) > unaryBeliefs.computeEntropy(loop.get(1));
        return reversed ? List.of(cell, loop.get(3), loop.get(2), loop.get(1)) : loop;
    }

    private static List<Integer> createBlock(CellGrid grid, int cell, Direction horizontal, Direction vertical) {
        int horizontalNeighbor = grid.getNeighbor(cell, horizontal);
        return Stream.of(
                        cell,
                        horizontalNeighbor,
                        horizontalNeighbor < 0 ? -1 : grid.getNeighbor(horizontalNeighbor, vertical),
                        grid.getNeighbor(cell, vertical))
                .filter(blockCell -> blockCell >= 0)
                .toList();
    }

    public static boolean canCloseLoop(CellMrfResult cells, List<Integer> path) {
        return path.size() > 2 && cells.mrf().findLink(path.getLast(), path.getFirst()) >= 0;
    }

    public MessagePassingDemo withMessageCount(int newMessageCount) {
        BeliefPropagation solver = new BeliefPropagation(beliefs.mrf(), propagation, Job.serial());
        for (int messageIndex = 0; messageIndex < newMessageCount; messageIndex++)
            solver.passMessage(getLinkIndex(messageIndex));
        return new MessagePassingDemo(
                cells, path, propagation, exactMarginals, newMessageCount, solver.computeBeliefs());
    }

    /** Returns the link along which message {@code messageIndex} is passed. */
    public int getLinkIndex(int messageIndex) {
        int position = messageIndex % getMessagesPerSweep();
        return position < getMessagesPerSweep() / 2 ? 2 * position : 2 * (getMessagesPerSweep() - position) - 1;
    }

    /** Returns the last message by target label, normalized to a maximum of 1. */
    public double[] computeLastMessage() {
        int link = getLinkIndex(messageCount - 1);
        double[] logMessage =
                new double[beliefs.mrf().getLabelCount(beliefs.mrf().getTarget(link))];
        Arrays.setAll(logMessage, label -> beliefs.getLogMessage(link, label));
        double maxLogValue = Arrays.stream(logMessage).max().orElseThrow();
        return Arrays.stream(logMessage)
                .map(logValue -> Math.exp(logValue - maxLogValue))
                .toArray();
    }

    /** Returns the number of messages in one forward and one backward pass. */
    public int getMessagesPerSweep() {
        return beliefs.mrf().linkCount();
    }

    public boolean isLoop() {
        return getMessagesPerSweep() == 2 * path.size();
    }

    /** Returns the maximum absolute difference between a belief and its exact marginal. */
    public double computeMaxError() {
        return computeMaxDifference((node, label) -> exactMarginals[node][label]);
    }

    /** Returns the maximum absolute change of a belief over one more sweep. */
    public double computeResidual() {
        return computeMaxDifference(
                withMessageCount(messageCount + getMessagesPerSweep()).beliefs()::getProbability);
    }

    private double computeMaxDifference(ToDoubleBiFunction<Integer, Integer> other) {
        double maxDifference = 0;
        for (int node = 0; node < exactMarginals.length; node++) {
            for (int label = 0; label < exactMarginals[node].length; label++) {
                maxDifference = Math.max(
                        maxDifference,
                        Math.abs(beliefs.getProbability(node, label) - other.applyAsDouble(node, label)));
            }
        }
        return maxDifference;
    }
}

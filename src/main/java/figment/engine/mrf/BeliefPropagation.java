package figment.engine.mrf;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import figment.job.Job;
import figment.kernel.ComputeKernels;
import figment.kernel.MessagePassingData;
import java.util.Arrays;

/**
 * The mutable state of loopy belief propagation on an {@link Mrf} (Shotton 2004, section 4.7.2). Messages are initially
 * uniform.
 *
 * <p>Differences from the report: messages are stored as logarithms and normalized by their maximum instead of their
 * sum, and damping and a sequential schedule are available.
 */
public final class BeliefPropagation {
    /** Convergence threshold on the largest change of a log message in one iteration. */
    public static final float TOLERANCE = 0.01f;

    /** Smaller changes of a log message are not propagated. Most nodes become inactive within a few iterations. */
    private static final float MIN_PROPAGATED_CHANGE = 1e-4f;

    private static final int NODES_PER_TASK = 128;
    private static final int FLOATS_PER_TASK = 1 << 16;

    private final Mrf mrf;
    private final BeliefPropagationConfig config;
    private final MessagePassingData kernelData;

    /** Per node, the largest change of an outgoing message in its last update. */
    private final float[] residuals;

    private float[] messages;
    private float[] nextMessages;
    private int iterationCount;

    public BeliefPropagation(Mrf mrf, BeliefPropagationConfig config, Job job) {
        this.mrf = mrf;
        this.config = config;
        float[] logTables = mrf.logTables();
        float[] tables = new float[logTables.length];
        float coupling = (float) config.coupling();
        job.forRanges(
                logTables.length,
                FLOATS_PER_TASK,
                (from, to) ->
                        ComputeKernels.PREFERRED.exp(logTables, coupling, Mrf.MIN_LOG_PAIRWISE, tables, from, to));
        kernelData = mrf.toKernelData(tables, config);
        residuals = new float[mrf.nodeCount()];
        Arrays.fill(residuals, Float.POSITIVE_INFINITY);
        messages = new float[mrf.linkCount() * MAX_LABELS];
        nextMessages = config.schedule() == BeliefPropagationConfig.Schedule.SWEEPS ? messages : messages.clone();
    }

    /** Iterates until convergence or {@code config.maxIterations()}, and returns the beliefs. */
    public static Beliefs run(Mrf mrf, BeliefPropagationConfig config, Job job) {
        BeliefPropagation state = new BeliefPropagation(mrf, config, job);
        for (int iteration = 0; iteration < config.maxIterations(); iteration++) {
            if (state.iterate(job) <= TOLERANCE) break;
        }
        return state.computeBeliefs();
    }

    /** Updates every message once, and returns the largest change of a log message. */
    public float iterate(Job job) {
        int nodeCount = mrf.nodeCount();
        boolean sequential = config.schedule() == BeliefPropagationConfig.Schedule.SWEEPS;
        boolean reversed = sequential && iterationCount % 2 == 1;
        float[] previousResiduals = residuals.clone();
        float[] changes = new float[Math.ceilDiv(nodeCount, NODES_PER_TASK)];
        job.forRanges(nodeCount, sequential ? nodeCount : NODES_PER_TASK, (from, to) -> {
            float[] scratch = new float[3 * MAX_LABELS];
            float change = 0;
            for (int position = from; position < to; position++) {
                int node = reversed ? nodeCount - 1 - position : position;
                residuals[node] = updateNodeMessages(node, sequential ? residuals : previousResiduals, scratch);
                change = Math.max(change, residuals[node]);
            }
            changes[from / NODES_PER_TASK] = change;
        });
        float[] previousMessages = messages;
        messages = nextMessages;
        nextMessages = previousMessages;
        iterationCount++;
        float maxChange = 0;
        for (float change : changes) maxChange = Math.max(maxChange, change);
        return maxChange;
    }

    /**
     * Updates a node's outgoing messages and returns its residual. Skips a node if it and all its neighbors have
     * negligible residuals.
     */
    private float updateNodeMessages(int node, float[] latestResiduals, float[] scratch) {
        int[] links = mrf.getIncomingLinks(node);
        boolean active = latestResiduals[node] > MIN_PROPAGATED_CHANGE;
        for (int link : links) active |= latestResiduals[mrf.getSource(link)] > MIN_PROPAGATED_CHANGE;
        if (active)
            return ComputeKernels.PREFERRED.passMessages(
                    kernelData, node, links, links, messages, nextMessages, scratch);
        for (int link : links)
            System.arraycopy(messages, (link ^ 1) * MAX_LABELS, nextMessages, (link ^ 1) * MAX_LABELS, MAX_LABELS);
        return 0;
    }

    /** Updates the message on one link, and returns its largest change. */
    public float passMessage(int link) {
        int node = mrf.getSource(link);
        int[] reverseLinks = {link ^ 1};
        return ComputeKernels.PREFERRED.passMessages(
                kernelData,
                node,
                mrf.getIncomingLinks(node),
                reverseLinks,
                messages,
                messages,
                new float[3 * MAX_LABELS]);
    }

    public Beliefs computeBeliefs() {
        return new Beliefs(mrf, config.rule(), messages);
    }
}

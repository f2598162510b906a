package figment.engine.mrf;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import figment.kernel.ComputeKernels;
import java.util.stream.IntStream;

/**
 * A snapshot of every node's beliefs and of the messages that produced them. Immutable.
 *
 * <p>A label's belief is proportional to the exponential of its log unary potential plus its incoming log messages
 * (Shotton 2004, equation 4.35).
 */
public final class Beliefs {
    private static final float MIN_LOG_BELIEF = -80;

    private final Mrf mrf;
    private final BeliefPropagationConfig.Rule rule;
    private final int[] messageStarts;
    private final float[] messages;
    private final float[] probabilities;
    private final int[] argmaxLabels;

    Beliefs(Mrf mrf, BeliefPropagationConfig.Rule rule, float[] paddedMessages) {
        this.mrf = mrf;
        this.rule = rule;
        messageStarts = new int[mrf.linkCount() + 1];
        for (int link = 0; link < mrf.linkCount(); link++) {
            messageStarts[link + 1] = messageStarts[link] + mrf.getLabelCount(mrf.getTarget(link));
        }
        messages = new float[messageStarts[mrf.linkCount()]];
        for (int link = 0; link < mrf.linkCount(); link++) {
            int start = messageStarts[link];
            System.arraycopy(paddedMessages, link * MAX_LABELS, messages, start, messageStarts[link + 1] - start);
        }
        probabilities = new float[mrf.nodeCount() * MAX_LABELS];
        argmaxLabels = new int[mrf.nodeCount()];
        for (int node = 0; node < argmaxLabels.length; node++) computeNodeBeliefs(node);
    }

    private void computeNodeBeliefs(int node) {
        int start = node * MAX_LABELS;
        int end = start + mrf.getLabelCount(node);
        for (int label = 0; start + label < end; label++) {
            float logBelief = mrf.getLogUnary(node, label);
            for (int link : mrf.getIncomingLinks(node)) logBelief += getLogMessage(link, label);
            probabilities[start + label] = logBelief;
            if (logBelief > probabilities[start + argmaxLabels[node]]) argmaxLabels[node] = label;
        }
        float maxLogBelief = probabilities[start + argmaxLabels[node]];
        for (int index = start; index < end; index++) probabilities[index] -= maxLogBelief;
        ComputeKernels.PREFERRED.exp(probabilities, 1, MIN_LOG_BELIEF, probabilities, start, start + MAX_LABELS);
        float sum = 0;
        for (int index = start; index < end; index++) sum += probabilities[index];
        for (int index = start; index < end; index++) probabilities[index] /= sum;
    }

    public Mrf mrf() {
        return mrf;
    }

    /** Returns the marginal, or for max-product the max-marginal, normalized to sum to 1 over the node's labels. */
    public float getProbability(int node, int label) {
        return probabilities[node * MAX_LABELS + label];
    }

    /**
     * Returns a label's weight in the estimate: its probability for sum-product; for max-product, 1 for the argmax
     * label and 0 otherwise.
     */
    public float getEstimateWeight(int node, int label) {
        if (rule == BeliefPropagationConfig.Rule.SUM_PRODUCT) return getProbability(node, label);
        return label == argmaxLabels[node] ? 1 : 0;
    }

    /** Returns the label with the highest belief; ties go to the lowest index. */
    public int getArgmaxLabel(int node) {
        return argmaxLabels[node];
    }

    /** Returns the entropy of a node's beliefs, in bits. */
    public double computeEntropy(int node) {
        return IntStream.range(0, mrf.getLabelCount(node))
                        .mapToDouble(label -> -getProbability(node, label) * Math.log(getProbability(node, label)))
                        .sum()
                / Math.log(2);
    }

    /** Returns the log message on {@code link} for a label of its target node; at most 0. */
    public float getLogMessage(int link, int label) {
        return messages[messageStarts[link] + label];
    }

    int[] getArgmaxLabels() {
        return argmaxLabels;
    }
}

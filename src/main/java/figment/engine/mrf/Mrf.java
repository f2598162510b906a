package figment.engine.mrf;

import static figment.kernel.ComputeKernels.MAX_LABELS;

import figment.kernel.MessagePassingData;
import java.util.Arrays;
import java.util.List;

/**
 * A pairwise Markov random field (Shotton 2004, equation 4.22) with log potentials. Immutable.
 *
 * <p>Edge {@code e} consists of two directed links: {@code 2e} from its first node to its second, and {@code 2e + 1} in
 * reverse.
 */
public final class Mrf {
    /** The log unary potential of an excluded label. It is finite so that differences are never NaN. */
    public static final float IMPOSSIBLE = -1e6f;

    /** Lower bound on a log pairwise potential after coupling, which avoids subnormal floats. */
    static final float MIN_LOG_PAIRWISE = -30;

    private final int[] labelCounts;
    private final int[] linkSources;
    private final int[][] incomingLinks;
    private final int[] tableStarts;
    private final float[] logUnaries;
    private final float[] logTables;

    private Mrf(int[] labelCounts, int[] edgeEndpoints) {
        this.labelCounts = labelCounts;
        this.linkSources = edgeEndpoints;
        tableStarts = new int[edgeEndpoints.length + 1];
        int[] degrees = new int[labelCounts.length];
        for (int link = 0; link < edgeEndpoints.length; link++) {
            tableStarts[link + 1] = tableStarts[link] + labelCounts[edgeEndpoints[link]] * MAX_LABELS;
            degrees[edgeEndpoints[link]]++;
        }
        incomingLinks = new int[labelCounts.length][];
        Arrays.setAll(incomingLinks, node -> new int[degrees[node]]);
        for (int link = edgeEndpoints.length - 1; link >= 0; link--)
            incomingLinks[getTarget(link)][--degrees[getTarget(link)]] = link;
        logUnaries = new float[labelCounts.length * MAX_LABELS];
        Arrays.fill(logUnaries, 2 * IMPOSSIBLE);
        logTables = new float[tableStarts[edgeEndpoints.length]];
    }

    public int nodeCount() {
        return labelCounts.length;
    }

    public int linkCount() {
        return linkSources.length;
    }

    public int getLabelCount(int node) {
        return labelCounts[node];
    }

    public int getSource(int link) {
        return linkSources[link];
    }

    public int getTarget(int link) {
        return linkSources[link ^ 1];
    }

    /** Returns the links whose target is {@code node}. The caller must not modify the array. */
    public int[] getIncomingLinks(int node) {
        return incomingLinks[node];
    }

    /** Returns the link between two nodes, or -1 if they are not adjacent. */
    public int findLink(int from, int to) {
        for (int link : incomingLinks[to]) {
            if (linkSources[link] == from) return link;
        }
        return -1;
    }

    public float getLogUnary(int node, int label) {
        return logUnaries[node * MAX_LABELS + label];
    }

    public float getLogPairwise(int link, int sourceLabel, int targetLabel) {
        return logTables[tableStarts[link] + sourceLabel * MAX_LABELS + targetLabel];
    }

    /** Returns the negative log of the unnormalized probability of {@code labeling}. */
    public double computeEnergy(int[] labeling, double coupling) {
        double logProbability = 0;
        for (int node = 0; node < labeling.length; node++) logProbability += getLogUnary(node, labeling[node]);
        for (int link = 0; link < linkSources.length; link += 2) {
            logProbability += Math.max(
                    MIN_LOG_PAIRWISE,
                    coupling * getLogPairwise(link, labeling[getSource(link)], labeling[getTarget(link)]));
        }
        return -logProbability;
    }

    /**
     * Returns the chain, or if {@code closed} the cycle, through {@code nodes}, which are renumbered by their list
     * index.
     */
    public Mrf extractPath(List<Integer> nodes, boolean closed) {
        int[] edgeEndpoints = new int[2 * (closed ? nodes.size() : nodes.size() - 1)];
        Arrays.setAll(edgeEndpoints, link -> (link + 1) / 2 % nodes.size());
        Builder builder =
                new Builder(nodes.stream().mapToInt(this::getLabelCount).toArray(), edgeEndpoints);
        for (int node = 0; node < nodes.size(); node++) {
            for (int label = 0; label < labelCounts[nodes.get(node)]; label++) {
                builder.setLogUnary(node, label, getLogUnary(nodes.get(node), label));
            }
        }
        for (int edge = 0; edge < edgeEndpoints.length / 2; edge++) {
            int link = findLink(nodes.get(edgeEndpoints[2 * edge]), nodes.get(edgeEndpoints[2 * edge + 1]));
            if (link < 0)
                throw new IllegalArgumentException("consecutive nodes must be adjacent, but nodes is " + nodes);
            builder.setLogPairwise(edge, Arrays.copyOfRange(logTables, tableStarts[link], tableStarts[link + 1]));
        }
        return builder.build();
    }

    float[] logTables() {
        return logTables;
    }

    MessagePassingData toKernelData(float[] tables, BeliefPropagationConfig config) {
        boolean maxProduct = config.rule() == BeliefPropagationConfig.Rule.MAX_PRODUCT;
        return new MessagePassingData(logUnaries, tables, tableStarts, maxProduct, (float) config.damping());
    }

    /** Builds one MRF. Distinct nodes and edges may be set concurrently. */
    public static final class Builder {
        private final Mrf mrf;

        /**
         * Takes ownership of both arrays.
         *
         * @param labelCounts the number of labels of each node, in [1, 16]
         * @param edgeEndpoints the two nodes of each edge, interleaved
         */
        public Builder(int[] labelCounts, int[] edgeEndpoints) {
            for (int node = 0; node < labelCounts.length; node++) {
                if (labelCounts[node] < 1 || labelCounts[node] > MAX_LABELS) {
                    throw new IllegalArgumentException("labelCounts[" + node + "] must be in [1, " + MAX_LABELS
                            + "], but is " + labelCounts[node]);
                }
            }
            mrf = new Mrf(labelCounts, edgeEndpoints);
        }

        public void setLogUnary(int node, int label, float logPotential) {
            mrf.logUnaries[node * MAX_LABELS + label] = Math.max(logPotential, IMPOSSIBLE);
        }

        /** Sets an edge's log pairwise potentials, all at most 0: one row of 16 values per label of its first node. */
        public void setLogPairwise(int edge, float[] logPotentials) {
            int rows = mrf.labelCounts[mrf.getSource(2 * edge)];
            int columns = mrf.labelCounts[mrf.getTarget(2 * edge)];
            float[] tables = mrf.logTables;
            int forwardOffset = mrf.tableStarts[2 * edge];
            int reverseOffset = mrf.tableStarts[2 * edge + 1];
            for (int row = 0; row < rows; row++, forwardOffset += MAX_LABELS) {
                System.arraycopy(logPotentials, row * MAX_LABELS, tables, forwardOffset, columns);
                Arrays.fill(tables, forwardOffset + columns, forwardOffset + MAX_LABELS, tables[forwardOffset]);
            }
            for (int column = 0; column < columns; column++, reverseOffset += MAX_LABELS) {
                for (int row = 0; row < rows; row++)
                    tables[reverseOffset + row] = logPotentials[row * MAX_LABELS + column];
                Arrays.fill(tables, reverseOffset + rows, reverseOffset + MAX_LABELS, tables[reverseOffset]);
            }
        }

        public Mrf build() {
            return mrf;
        }
    }
}

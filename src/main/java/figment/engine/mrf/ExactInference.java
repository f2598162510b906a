package figment.engine.mrf;

import java.util.Arrays;

/** Exact inference on a small {@link Mrf} by enumerating all labelings (Shotton 2004, equations 4.28 and 4.31). */
public final class ExactInference {
    /** The largest number of labelings to enumerate; enough for six nodes with twelve labels each. */
    public static final long MAX_LABELING_COUNT = 3_000_000;

    private ExactInference() {}

    public static boolean canSolve(Mrf mrf) {
        return countLabelings(mrf) <= MAX_LABELING_COUNT;
    }

    private static double countLabelings(Mrf mrf) {
        double labelingCount = 1;
        for (int node = 0; node < mrf.nodeCount(); node++) labelingCount *= mrf.getLabelCount(node);
        return labelingCount;
    }

    /**
     * Returns the marginals, or for max-product the max-marginals, indexed by node and label and normalized per node.
     */
    public static double[][] computeMarginals(Mrf mrf, BeliefPropagationConfig config) {
        if (!canSolve(mrf)) {
            throw new IllegalArgumentException(
                    "mrf must have at most " + MAX_LABELING_COUNT + " labelings, but has " + countLabelings(mrf));
        }
        int[] labeling = new int[mrf.nodeCount()];
        double minEnergy = Double.POSITIVE_INFINITY;
        do minEnergy = Math.min(minEnergy, mrf.computeEnergy(labeling, config.coupling()));
        while (advanceLabeling(mrf, labeling));

        boolean sumProduct = config.rule() == BeliefPropagationConfig.Rule.SUM_PRODUCT;
        double[][] marginals = new double[labeling.length][];
        Arrays.setAll(marginals, node -> new double[mrf.getLabelCount(node)]);
        do {
            double weight = Math.exp(minEnergy - mrf.computeEnergy(labeling, config.coupling()));
            for (int node = 0; node < labeling.length; node++) {
                double previous = marginals[node][labeling[node]];
                marginals[node][labeling[node]] = sumProduct ? previous + weight : Math.max(previous, weight);
            }
        } while (advanceLabeling(mrf, labeling));
        for (double[] marginal : marginals) {
            double sum = Arrays.stream(marginal).sum();
            Arrays.setAll(marginal, label -> marginal[label] / sum);
        }
        return marginals;
    }

    /** Increments {@code labeling} as a mixed-radix number. Returns false when it wraps around to zero. */
    private static boolean advanceLabeling(Mrf mrf, int[] labeling) {
        for (int node = 0; node < labeling.length; node++) {
            if (++labeling[node] < mrf.getLabelCount(node)) return true;
            labeling[node] = 0;
        }
        return false;
    }
}

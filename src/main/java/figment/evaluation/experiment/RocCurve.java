package figment.evaluation.experiment;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A receiver operating characteristic (ROC) curve, for scores where lower values indicate the positive class. */
record RocCurve(double[] falsePositiveRates, double[] truePositiveRates) {
    static RocCurve of(double[] positiveScores, double[] negativeScores) {
        double[] sortedPositives = Arrays.stream(positiveScores).sorted().toArray(),
                sortedNegatives = Arrays.stream(negativeScores).sorted().toArray();
        double[] thresholds = DoubleStream.concat(Arrays.stream(sortedPositives), Arrays.stream(sortedNegatives))
                .sorted()
                .distinct()
                .toArray();
        RocCurve roc = new RocCurve(new double[thresholds.length + 1], new double[thresholds.length + 1]);
        for (int i = 0, truePositiveCount = 0, falsePositiveCount = 0; i < thresholds.length; i++) {
            while (truePositiveCount < sortedPositives.length && sortedPositives[truePositiveCount] <= thresholds[i])
                truePositiveCount++;
            while (falsePositiveCount < sortedNegatives.length && sortedNegatives[falsePositiveCount] <= thresholds[i])
                falsePositiveCount++;
            roc.truePositiveRates[i + 1] = (double) truePositiveCount / sortedPositives.length;
            roc.falsePositiveRates[i + 1] = (double) falsePositiveCount / sortedNegatives.length;
        }
        return roc;
    }

    double computeArea() {
        return IntStream.range(1, truePositiveRates.length)
                .mapToDouble(i -> (falsePositiveRates[i] - falsePositiveRates[i - 1])
                        * (truePositiveRates[i] + truePositiveRates[i - 1])
                        / 2)
                .sum();
    }
}

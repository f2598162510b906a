package figment.engine.borenstein;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A threshold on a fragment's match score, with its detection statistics on the training images (appendix D). Score
 * arrays list the positive images first.
 *
 * @param detected the indices of the images whose score reaches the threshold
 */
public record DetectionThreshold(float threshold, BitSet detected, int positiveCount, int negativeCount) {
    static DetectionThreshold of(float threshold, float[] scores, int positiveCount) {
        BitSet detected = new BitSet();
        for (int i = 0; i < scores.length; i++) if (scores[i] >= threshold) detected.set(i);
        return new DetectionThreshold(threshold, detected, positiveCount, scores.length - positiveCount);
    }

    /** Returns the lowest threshold that at most the fraction {@code rate} of the negative images reach (eq. 3.8). */
    public static DetectionThreshold forFalseAlarmRate(double rate, float[] scores, int positiveCount) {
        float[] negativeScores = Arrays.copyOfRange(scores, positiveCount, scores.length);
        Arrays.sort(negativeScores);
        int maxFalseAlarms = Math.min((int) (rate * negativeScores.length), negativeScores.length - 1);
        return of(Math.nextUp(negativeScores[negativeScores.length - 1 - maxFalseAlarms]), scores, positiveCount);
    }

    /** Returns the threshold with maximum mutual information, preferring those with a likelihood ratio above 1. */
    public static DetectionThreshold maximizeInformation(float[] scores, int positiveCount) {
        DetectionThreshold best = of(Float.MAX_VALUE, scores, positiveCount);
        double maxInformation = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < positiveCount; i++) {
            DetectionThreshold candidate = of(scores[i], scores, positiveCount);
            double information =
                    Math.copySign(candidate.computeMutualInformation(), candidate.computeLikelihoodRatio() - 1);
            if (information > maxInformation) {
                maxInformation = information;
                best = candidate;
            }
        }
        return best;
    }

    /** Returns P(detected | class), with add-one smoothing (eq. D.3). */
    public double hitRate() {
        return (countTruePositives() + 1.0) / (positiveCount + 1);
    }

    /** Returns P(detected | non-class), with add-one smoothing (eq. D.4). */
    public double computeFalseAlarmRate() {
        return (detected.cardinality() - countTruePositives() + 1.0) / (negativeCount + 1);
    }

    /** Returns the hit rate divided by the false alarm rate (eq. D.9). */
    public double computeLikelihoodRatio() {
        return hitRate() / computeFalseAlarmRate();
    }

    /** Returns the mutual information between detection and class, in bits (eq. D.10). */
    public double computeMutualInformation() {
        double prior = (double) positiveCount / (positiveCount + negativeCount);
        double truePositiveRate = hitRate(), falsePositiveRate = computeFalseAlarmRate();
        return computeEntropy(prior * truePositiveRate + (1 - prior) * falsePositiveRate)
                - prior * computeEntropy(truePositiveRate)
                - (1 - prior) * computeEntropy(falsePositiveRate);
    }

    private int countTruePositives() {
        return detected.get(0, positiveCount).cardinality();
    }

    private static double computeEntropy(double p) {
        return p <= 0 || p >= 1 ? 0 : -(p * StrictMath.log(p) + (1 - p) * StrictMath.log(1 - p)) / StrictMath.log(2);
    }
}

package figment.engine.borenstein;

import figment.job.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Selects fragments by their detection statistics (section 3.2). Results are candidate indices, best first. */
final class FragmentSelector {
    private FragmentSelector() {}

    /** Selects the {@code fragmentCount} candidates with the highest hit rates (2002). */
    static List<Integer> selectByHitRate(List<DetectionThreshold> thresholds, int fragmentCount) {
        double[] rates =
                thresholds.stream().mapToDouble(DetectionThreshold::hitRate).toArray();
        return IntStream.range(0, rates.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -rates[i]))
                .limit(fragmentCount)
                .toList();
    }

    /**
     * Greedily adds the candidate with the most class information given those already selected (2004, eq. 3.10).
     *
     * <p>Departure: the joint information of a set cannot be estimated from a hundred images, so a candidate's gain is
     * the minimum of its conditional information given each selected fragment.
     */
    static List<Integer> selectByInformationGain(List<DetectionThreshold> thresholds, int fragmentCount, Job job) {
        double[] gains = thresholds.stream()
                .mapToDouble(DetectionThreshold::computeMutualInformation)
                .toArray();
        int[] comparedCounts = new int[gains.length];
        List<Integer> selected = new ArrayList<>();
        // Lazy greedy selection: gains only decrease, so only the head of the queue needs updating.
        var queue = new PriorityQueue<Integer>(
                Comparator.<Integer>comparingDouble(i -> -gains[i]).thenComparing(i -> i));
        for (int i = 0; i < gains.length; i++) queue.add(i);
        while (selected.size() < fragmentCount && !queue.isEmpty()) {
            job.checkpoint();
            int best = queue.remove();
            if (comparedCounts[best] == selected.size()) {
                selected.add(best);
                continue;
            }
            for (int other : selected.subList(comparedCounts[best], selected.size())) {
                gains[best] = Math.min(
                        gains[best], computeConditionalInformation(thresholds.get(best), thresholds.get(other)));
            }
            comparedCounts[best] = selected.size();
            queue.add(best);
        }
        return selected;
    }

    /** Returns I(candidate; class | given) in bits, from unsmoothed counts. */
    static double computeConditionalInformation(DetectionThreshold candidate, DetectionThreshold given) {
        int imageCount = given.positiveCount() + given.negativeCount();
        int[] counts = new int[8];
        for (int i = 0; i < imageCount; i++) {
            counts[
                    (given.detected().get(i) ? 4 : 0)
                            + (candidate.detected().get(i) ? 2 : 0)
                            + (i < given.positiveCount() ? 1 : 0)]++;
        }
        double sum = 0;
        for (int cell = 0; cell < counts.length; cell++) {
            if (counts[cell] == 0) continue;
            double conditionCount = counts[cell] + counts[cell ^ 1] + counts[cell ^ 2] + counts[cell ^ 3];
            sum += counts[cell]
                    * StrictMath.log(counts[cell]
                            * conditionCount
                            / (counts[cell] + counts[cell ^ 1])
                            / (counts[cell] + counts[cell ^ 2]));
        }
        return sum / imageCount / StrictMath.log(2);
    }
}

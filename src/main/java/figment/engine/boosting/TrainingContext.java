package figment.engine.boosting;

import figment.job.Job;
import java.util.SplittableRandom;

/**
 * The random generator, budget and job that the stages of one training run share.
 *
 * @param budgetFraction fraction of its maximum tree, sample and fragment counts that a stage uses, in (0, 1]; small
 *     training sets gain nothing from the full counts
 */
public record TrainingContext(SplittableRandom random, double budgetFraction, Job job) {
    /** Returns {@code budgetFraction * count}, rounded up to a multiple of {@code multiple}. */
    public int scaleCount(int count, int multiple) {
        return multiple * (int) Math.ceil(budgetFraction * count / multiple);
    }

    /** Returns this context with its progress mapped to [{@code from}, {@code to}]. */
    public TrainingContext withProgressRange(double from, double to) {
        return new TrainingContext(random, budgetFraction, job.withProgressRange(from, to));
    }
}

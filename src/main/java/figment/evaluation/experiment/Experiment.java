package figment.evaluation.experiment;

import figment.job.Job;

/** The experiments of Shotton 2004. Each uses fixed seeds and caps its image count to bound its running time. */
public enum Experiment {
    FRAGMENTS,
    SHAPES,
    CONVERGENCE,
    SPECIFICITY,
    DICTIONARY,
    APPEARANCE,
    METHODS;

    /**
     * Runs the experiment.
     *
     * @throws CannotLearnException if {@code data} lacks the images or masks that the experiment needs
     */
    public ExperimentReport run(ExperimentData data, Job job) {
        return switch (this) {
            case FRAGMENTS -> FragmentRankingExperiment.run(data, job);
            case SHAPES -> ShapeExperiments.runErrorBySize(data, job);
            case CONVERGENCE -> ShapeExperiments.runConvergence(data, job);
            case SPECIFICITY -> ShapeExperiments.runSpecificity(data, job);
            case DICTIONARY -> ShapeExperiments.runDictionary(data, job);
            case APPEARANCE -> PatchMetricExperiment.run(data, job);
            case METHODS -> MethodComparison.run(data, job);
        };
    }
}

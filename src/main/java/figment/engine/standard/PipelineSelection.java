package figment.engine.standard;

import figment.engine.training.DatasetStatistics;

/** Predicts which pipeline {@link StandardTrainer} selects, without training. */
public final class PipelineSelection {
    private PipelineSelection() {}

    /** Returns whether stroke examples affect the model of a training set with these statistics. */
    public static boolean usesStrokeExamples(DatasetStatistics statistics) {
        return StandardPipeline.selectStages(statistics).equals(StandardPipeline.NETWORK_STAGES);
    }
}

package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import figment.engine.Example;
import figment.engine.features.ScribbleMaps;
import figment.engine.training.AugmentedSample;
import figment.engine.training.DatasetStatistics;
import java.util.List;
import java.util.stream.Stream;

/**
 * The training samples, and the out-of-fold predictions that each stage leaves for later stages to train on. Mutable,
 * and confined to one thread. A list is empty until a stage sets it, and is parallel to a prefix of {@link #getSamples}
 * unless it holds negative samples.
 */
public final class TrainingState {
    private final SharedParameters parameters;
    private final List<Example> examples;
    private final DatasetStatistics statistics;
    private final List<AugmentedSample> samples;
    private final List<AugmentedSample> negativeSamples;
    private List<OutOfFoldSample> coarseResults = List.of();
    private List<ScribbleResult> scribbleResults = List.of();
    private List<FineResult> fineResults = List.of();
    private List<CoarseBoundaryMaps> mrfResults = List.of();

    /**
     * Creates the input of the first stage.
     *
     * @param samples augmented samples of the examples that contain the object; empty for the network pipeline
     * @param negativeSamples augmented samples of the examples with an empty mask
     */
    public TrainingState(
            SharedParameters parameters,
            List<Example> examples,
            DatasetStatistics statistics,
            List<AugmentedSample> samples,
            List<AugmentedSample> negativeSamples) {
        this.examples = examples;
        this.statistics = statistics;
        this.parameters = parameters;
        this.samples = samples;
        this.negativeSamples = negativeSamples;
    }

    public SharedParameters getParameters() {
        return parameters;
    }

    public List<Example> getExamples() {
        return examples;
    }

    public DatasetStatistics getStatistics() {
        return statistics;
    }

    /** Returns the positive samples. Every prefix is distributed evenly over the examples. */
    public List<AugmentedSample> getSamples() {
        return samples;
    }

    /** Returns the positive samples followed by the negative ones. */
    public List<AugmentedSample> getAllSamples() {
        return Stream.concat(samples.stream(), negativeSamples.stream()).toList();
    }

    /** Returns the coarse predictions for {@link #getAllSamples}. */
    public List<OutOfFoldSample> getAllCoarseResults() {
        return coarseResults;
    }

    public void setAllCoarseResults(List<OutOfFoldSample> results) {
        coarseResults = results;
    }

    public List<OutOfFoldSample> getPositiveCoarseResults() {
        return coarseResults.subList(0, samples.size());
    }

    public List<OutOfFoldSample> getNegativeCoarseResults() {
        return coarseResults.subList(samples.size(), coarseResults.size());
    }

    public List<ScribbleResult> getScribbleResults() {
        return scribbleResults;
    }

    public void setScribbleResults(List<ScribbleResult> results) {
        scribbleResults = results;
    }

    public List<FineResult> getFineResults() {
        return fineResults;
    }

    public void setFineResults(List<FineResult> results) {
        fineResults = results;
    }

    public List<CoarseBoundaryMaps> getMrfResults() {
        return mrfResults;
    }

    /** Stores the MRF's output and releases the results that led to it, which lowers the peak heap use. */
    public void replaceWithMrfResults(List<CoarseBoundaryMaps> results) {
        mrfResults = results;
        coarseResults = List.of();
        scribbleResults = List.of();
        fineResults = List.of();
    }

    /** Simulated scribbles at the working resolution, and the out-of-fold coarse logits given those scribbles. */
    public record ScribbleResult(ScribbleMaps scribbles, GrayF32 logits) {}

    /** Out-of-fold logits and the ground-truth foreground coverage, both at the working resolution. */
    public record FineResult(GrayF32 logits, GrayF32 target) {}
}

package figment.engine.standard;

import figment.engine.Example;
import figment.engine.shape.TrainedShapes;
import figment.engine.training.AugmentedSample;
import figment.engine.training.ProcessingResolutions;
import figment.engine.training.ResampledExample;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * The augmented training samples. Their total pixel count is capped, which bounds training time and memory.
 *
 * <p>Examples with empty masks train only the presence classifier. They are excluded from the other boosting stages,
 * where they lower recall.
 *
 * @param samples augmentations of the positive examples; every prefix is distributed evenly over the examples
 * @param negativeSamples augmentations of the examples with empty masks
 */
record TrainingSet(
        ProcessingResolutions resolutions,
        List<ResampledExample> positiveExamples,
        List<AugmentedSample> samples,
        List<AugmentedSample> negativeSamples) {
    private static final int MAX_AUGMENTED_PIXELS = 6_000_000;
    private static final int MAX_AUGMENTED_SAMPLES = 300;
    private static final int SAMPLES_PER_EXAMPLE = 20;
    private static final int MAX_RESAMPLED_PIXELS = 27_000_000;

    /** Larger training sets are subsampled to this size before any example is loaded. */
    private static final int MAX_EXAMPLES = 600;

    static TrainingSet of(List<Example> allExamples, int cellSize, SplittableRandom random, Job job) {
        List<Example> examples = Example.sampleEvenly(allExamples, MAX_EXAMPLES);
        List<OptionalDouble> thicknesses = job.map(
                examples.size(),
                i -> ProcessingResolutions.computeThickness(examples.get(i).mask()));
        ProcessingResolutions resolutions =
                ProcessingResolutions.fromThicknesses(thicknesses.stream().flatMapToDouble(OptionalDouble::stream));
        List<Example> positives = new ArrayList<>();
        List<Example> negatives = new ArrayList<>();
        for (int i = 0; i < examples.size(); i++)
            (thicknesses.get(i).isPresent() ? positives : negatives).add(examples.get(i));

        int sampleCount = Math.min(computeMaxSampleCount(resolutions), SAMPLES_PER_EXAMPLE * positives.size());
        int maxExampleCount =
                Math.min(sampleCount, MAX_RESAMPLED_PIXELS / ResampledExample.getMaxPixelCount(resolutions));
        List<ResampledExample> positiveExamples =
                resampleExamples(Example.sampleEvenly(positives, maxExampleCount), resolutions, cellSize, job);
        List<AugmentedSample> samples = AugmentedSample.generate(positiveExamples, sampleCount, random);
        List<ResampledExample> negativeExamples =
                resampleExamples(Example.sampleEvenly(negatives, maxExampleCount / 2), resolutions, cellSize, job);
        int negativeSampleCount = Math.min(sampleCount / 2, SAMPLES_PER_EXAMPLE * negativeExamples.size());
        return new TrainingSet(
                resolutions,
                positiveExamples,
                samples,
                AugmentedSample.generate(negativeExamples, negativeSampleCount, random));
    }

    private static int computeMaxSampleCount(ProcessingResolutions resolutions) {
        return Math.min(MAX_AUGMENTED_SAMPLES, MAX_AUGMENTED_PIXELS / resolutions.workingPixelCount());
    }

    private static List<ResampledExample> resampleExamples(
            List<Example> examples, ProcessingResolutions resolutions, int cellSize, Job job) {
        return job.map(examples.size(), i -> {
            Example example = examples.get(i);
            return ResampledExample.of(example.id(), example.image(), example.mask(), resolutions, cellSize);
        });
    }

    /** Returns the fraction of the full tree, pixel and fragment counts that this many samples justify, in [0, 1]. */
    double computeBudgetFraction() {
        return Math.sqrt((double) samples.size() / computeMaxSampleCount(resolutions));
    }

    /** Returns the positive examples' masks at the working resolution. */
    List<TrainedShapes.WorkingMask> createWorkingMasks() {
        return positiveExamples.stream().map(ResampledExample::toWorkingMask).toList();
    }
}

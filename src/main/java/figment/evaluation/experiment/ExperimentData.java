package figment.evaluation.experiment;

import figment.format.NamedExample;
import figment.format.dataset.TrimapDirectory;
import java.util.List;

/**
 * The input data of an experiment.
 *
 * @param test held-out images of the same class as {@code train}
 * @param trimaps trimaps for some of the test images
 * @param nonClass images without the object
 * @param otherClasses examples of other classes, for the specificity experiment
 */
public record ExperimentData(
        String name,
        List<NamedExample> train,
        List<NamedExample> test,
        TrimapDirectory trimaps,
        List<NamedExample> nonClass,
        List<OtherClassExamples> otherClasses) {
    /** The named examples of one other class. */
    public record OtherClassExamples(String name, List<NamedExample> examples) {}
}

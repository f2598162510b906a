package figment.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import figment.engine.setting.Settings;
import figment.format.Dataset;
import figment.format.NamedExample;
import figment.format.Reading;
import figment.format.TestFiles;
import figment.image.Agreement;
import figment.image.Mask;
import figment.image.Trimap;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FewExamplesTest {
    private static final Path HORSES = TestFiles.PUBLIC_FILES_DIRECTORY.resolveSibling("horses/train");
    private static final Job JOB = Job.parallel();

    @Test
    void secondTrainingExampleDoesNotLowerIou() {
        assumeThat(HORSES).exists();
        List<NamedExample> horses = Dataset.in(HORSES, Reading.UNDECIDED, JOB).examples();
        List<NamedExample> testSet = horses.subList(30, 50);

        double oneExampleIou = computeMeanIou(horses.subList(0, 1), testSet);
        double twoExampleIou = computeMeanIou(horses.subList(0, 2), testSet);

        assertThat(oneExampleIou).isGreaterThan(0.6);
        assertThat(twoExampleIou).isGreaterThan(oneExampleIou - 0.02);
    }

    private static double computeMeanIou(List<NamedExample> trainingSet, List<NamedExample> testSet) {
        Model model = Method.STANDARD.learn(List.copyOf(trainingSet), Settings.DEFAULT, JOB);
        return testSet.stream()
                .mapToDouble(horse -> {
                    Mask truth = horse.mask();
                    Segmenter segmenter = model.prepare(horse.image(), JOB);
                    return Agreement.computeIou(
                            segmenter
                                    .segment(Trimap.blank(truth.size()), List.of(), JOB)
                                    .mask(),
                            truth);
                })
                .average()
                .orElseThrow();
    }
}

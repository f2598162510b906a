package figment.engine.training;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AugmentedSampleTest {
    private static final Size SIZE = new Size(28, 21);

    private static List<AugmentedSample> generateSamples(int exampleCount, int sampleCount) {
        Photo image = new Photo(SIZE, new int[SIZE.area()]);
        ProcessingResolutions resolutions = new ProcessingResolutions(SIZE.area(), SIZE.area());
        List<ResampledExample> sources = IntStream.range(0, exampleCount)
                .mapToObj(index -> ResampledExample.of("example-" + index, image, Mask.full(SIZE), resolutions, 7))
                .toList();
        return AugmentedSample.generate(sources, sampleCount, new SplittableRandom(1));
    }

    @Test
    void samplesOfOneExampleShareGroupAndFold() {
        List<AugmentedSample> samples = generateSamples(5, 10);

        assertThat(samples)
                .allSatisfy(sample -> assertThat(sample.source().id()).isEqualTo("example-" + sample.groupIndex()));
        assertThat(samples).extracting(AugmentedSample::fold).containsExactly(0, 1, 2, 3, 0, 0, 1, 2, 3, 0);
        assertThat(samples).extracting(AugmentedSample::cascadeFold).containsExactly(0, 1, 2, 3, 0, 0, 1, 2, 3, 0);
    }

    @Test
    void cascadeFoldsHoldOutSamplesIfExamplesAreFewerThanFolds() {
        List<AugmentedSample> samples = generateSamples(2, 8);

        assertThat(samples).extracting(AugmentedSample::fold).containsExactly(0, 1, 0, 1, 0, 1, 0, 1);
        assertThat(samples).extracting(AugmentedSample::cascadeFold).containsExactly(0, 0, 0, 0, 1, 1, 1, 1);
    }

    @Test
    void singleExampleIsGroupedInPairsOfSamples() {
        assertThat(generateSamples(1, 6))
                .extracting(AugmentedSample::groupIndex)
                .containsExactly(0, 0, 1, 1, 2, 2);
    }

    @Test
    void samplesOfOneExampleAlternateMirroring() {
        assertThat(generateSamples(2, 6))
                .extracting(sample -> sample.toSourceTransform().getDeterminant() < 0)
                .containsExactly(false, false, true, true, false, false);
    }
}

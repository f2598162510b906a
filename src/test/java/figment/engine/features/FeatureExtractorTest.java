package figment.engine.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.job.Job;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeatureExtractorTest {
    private static final FeatureExtractor<Integer> IDENTITY =
            FeatureExtractor.<Integer>empty().add("identity", FeatureExtractorTest::createChannel);

    private static Channel createChannel(int value) {
        GrayF32 map = new GrayF32(1, 1);
        map.set(0, 0, value);
        return Channel.ofUnitRange(map);
    }

    @Test
    void channelsFollowTheOrderOfTheirNames() {
        FeatureExtractor<Integer> multiples = FeatureExtractor.<Integer>empty()
                .addGroup(
                        List.of("double", "triple"),
                        value -> List.of(createChannel(2 * value), createChannel(3 * value)));
        FeatureExtractor<String> extractor = FeatureExtractor.<String>empty()
                .add("length", text -> createChannel(text.length()))
                .addAll(FeatureExtractor.concatParallel(multiples, IDENTITY), Integer::valueOf);

        assertThat(extractor.getChannelNames()).containsExactly("length", "double", "triple", "identity");
        assertThat(extractor.extract("10", Job.parallel()))
                .map(channel -> channel.map().get(0, 0))
                .containsExactly(2f, 20f, 30f, 10f);
    }

    @Test
    void rejectsDuplicateChannelName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IDENTITY.add("identity", FeatureExtractorTest::createChannel))
                .withMessageContaining("'identity' occurs twice");
    }

    @Test
    void rejectsGroupWithWrongChannelCount() {
        FeatureExtractor<Integer> extractor =
                IDENTITY.addGroup(List.of("x", "y"), value -> List.of(createChannel(value)));

        assertThatIllegalStateException()
                .isThrownBy(() -> extractor.extract(1, Job.serial()))
                .withMessage("expected 2 channels for [x, y], but got 1");
    }
}

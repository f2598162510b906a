package figment.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.ColorLayoutDescriptor;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActiveLearningSelectorTest {
    private static ColorLayoutDescriptor createGrayDescriptor(int level) {
        int[] pixels = new int[144];
        Arrays.fill(pixels, 0xFF000000 | 0x010101 * level);
        return ColorLayoutDescriptor.of(new Photo(new Size(12, 12), pixels));
    }

    private static ActiveLearningSelector.Candidate<Integer> createCandidate(int level, double... confidence) {
        return new ActiveLearningSelector.Candidate<>(
                level, createGrayDescriptor(level), Arrays.stream(confidence).findAny());
    }

    @Test
    void withoutConfidenceSelectsMedoidThenFarthestImage() {
        List<ActiveLearningSelector.Candidate<Integer>> unlabeled = List.of(
                createCandidate(250),
                createCandidate(80),
                createCandidate(90),
                createCandidate(100),
                createCandidate(85));

        assertThat(ActiveLearningSelector.selectNext(unlabeled, List.of(), 2)).containsExactly(90, 250);
        assertThat(ActiveLearningSelector.selectNext(unlabeled, List.of(), 9))
                .hasSize(unlabeled.size())
                .doesNotHaveDuplicates();
    }

    @Test
    void selectsClusterMemberBeforeOutlier() {
        assertThat(ActiveLearningSelector.selectNext(
                        List.of(createCandidate(250), createCandidate(20), createCandidate(25), createCandidate(30)),
                        List.of(createGrayDescriptor(120)),
                        1))
                .containsExactly(25);
    }

    @Test
    void selectsLowConfidenceImageOverSlightlyMoreNovelImage() {
        assertThat(ActiveLearningSelector.selectNext(
                        List.of(createCandidate(200, 0.95), createCandidate(100, 0.8)),
                        List.of(createGrayDescriptor(0)),
                        1))
                .containsExactly(100);
    }

    @Test
    void defersImageWithVeryLowConfidence() {
        assertThat(ActiveLearningSelector.selectNext(
                        List.of(createCandidate(20, 0.3), createCandidate(220, 0.8)),
                        List.of(createGrayDescriptor(120)),
                        2))
                .containsExactly(220, 20);
    }

    @Test
    void defersNearDuplicateOfSelectedImageDespiteLowConfidence() {
        assertThat(ActiveLearningSelector.selectNext(
                        List.of(createCandidate(200, 0.85), createCandidate(201, 0.7), createCandidate(100, 0.9)),
                        List.of(createGrayDescriptor(0)),
                        3))
                .containsExactly(200, 100, 201);
    }
}

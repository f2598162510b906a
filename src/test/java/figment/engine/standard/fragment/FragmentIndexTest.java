package figment.engine.standard.fragment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.engine.standard.fragment.FragmentMatches.WeightedMatch;
import figment.image.Size;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Indexes a bright, all-foreground image 0 and a dark, all-background image 1, then queries with image 0. */
class FragmentIndexTest {
    private static final Size SIZE = new Size(20, 20);
    private static final DescriptorPlanes BRIGHT = new DescriptorPlanes(List.of(createUniformImage(1)));
    private static final DescriptorPlanes DARK = new DescriptorPlanes(List.of(createUniformImage(0)));

    private static GrayF32 createUniformImage(float value) {
        GrayF32 image = new GrayF32(SIZE.width(), SIZE.height());
        Arrays.fill(image.data, value);
        return image;
    }

    private static void assertVotes(IntPredicate imageFilter, int expectedImageIndex, float expectedVote) {
        List<GrayF32> masks = List.of(createUniformImage(1), createUniformImage(0));
        FragmentIndex index =
                FragmentIndex.train(List.of(BRIGHT, DARK), masks, 200, new SplittableRandom(1), Job.serial());

        FragmentMatches matches = index.findMatches(BRIGHT, 5, imageFilter);

        assertThat(matches.findMatchesOverlapping(SIZE.bounds(), SIZE))
                .extracting(WeightedMatch::imageIndex)
                .containsOnly(expectedImageIndex);
        assertThat(matches.computeVoteMap().data).containsExactly(createUniformImage(expectedVote).data, within(1e-4f));
    }

    @Test
    void unfilteredQueryMatchesItsOwnFragments() {
        assertVotes(_ -> true, 0, 1);
    }

    @Test
    void fragmentsOfExcludedImageNeverVote() {
        assertVotes(imageIndex -> imageIndex != 0, 1, 0);
    }
}

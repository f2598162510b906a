package figment.image.ops;

import static org.assertj.core.api.Assertions.assertThat;

import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import org.junit.jupiter.api.Test;

class SecondaryComponentsTest {
    private static final Size SIZE = new Size(400, 300);
    private static final Size COVERAGE_SIZE = new Size(160, 120);
    private static final Trimap BLANK = Trimap.blank(SIZE);
    private static final Trimap CENTER_SCRIBBLE = BLANK.painted(Capsule.disc(320, 150, 14), Label.BACKGROUND);

    /** Returns whether the edge of a disc of radius 30 remains foreground, next to a disc of {@code firstRadius}. */
    private static boolean isSecondComponentRetained(int firstRadius, Trimap scribbles) {
        Mask mask = Mask.where(BLANK.painted(Capsule.disc(120, 150, firstRadius), Label.OBJECT)
                .painted(Capsule.disc(320, 150, 30), Label.OBJECT)
                .overlayOn(Mask.empty(SIZE)));
        Mask filtered = new SecondaryComponents(mask)
                .removeScribbled(
                        scribbles.computeBackgroundCoverage(COVERAGE_SIZE),
                        scribbles.computeForegroundCoverage(COVERAGE_SIZE));
        assertThat(filtered.isObject(120, 150)).isTrue();
        return filtered.isObject(345, 150);
    }

    @Test
    void backgroundScribbleRemovesWholeSecondaryComponent() {
        assertThat(isSecondComponentRetained(90, CENTER_SCRIBBLE)).isFalse();
    }

    @Test
    void retainsComponentWithLowCoverageForegroundScribbleOrSimilarArea() {
        assertThat(isSecondComponentRetained(90, BLANK.painted(Capsule.disc(290, 150, 6), Label.BACKGROUND)))
                .isTrue();
        assertThat(isSecondComponentRetained(90, CENTER_SCRIBBLE.painted(Capsule.disc(320, 172, 3), Label.OBJECT)))
                .isTrue();
        assertThat(isSecondComponentRetained(35, CENTER_SCRIBBLE)).isTrue();
    }
}

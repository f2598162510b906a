package figment.engine;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.setting.Settings;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Segments a dark arch from a box prompt with an untrained model. The center of the box is partly background. */
class BoxPromptTest {
    private static final Size SIZE = new Size(200, 160);
    private static final BoundingBox ARCH = new BoundingBox(40, 30, 120, 100), GAP = new BoundingBox(60, 85, 80, 45);
    private static final BoundingBox BRIGHT_REGION = new BoundingBox(40, 112, 20, 18);
    private static final Trimap BOX_TRIMAP = Trimap.blank(SIZE)
            .painted(SpanRegion.of(SIZE.bounds()), Label.OUTSIDE)
            .painted(SpanRegion.of(ARCH.expand(4)), Label.UNKNOWN);

    private static Mask segment(Trimap trimap) {
        Random noise = new Random(1);
        int[] pixels = new int[SIZE.area()];
        Arrays.setAll(pixels, i -> {
            int x = i % SIZE.width(), y = i / SIZE.width();
            int color = !ARCH.contains(x, y) || GAP.contains(x, y) ? 0x609030 : 0x302010;
            return 0xFF000000 | (BRIGHT_REGION.contains(x, y) ? 0xD0D0D0 : color) + 0x010101 * noise.nextInt(30);
        });
        return Method.STANDARD
                .untrained(Settings.DEFAULT)
                .prepare(new Photo(SIZE, pixels), Job.serial())
                .segment(trimap, List.of(), Job.serial())
                .mask();
    }

    @Test
    void foregroundClickLeavesBackgroundInsideBoxUnselected() {
        Mask mask = segment(BOX_TRIMAP.painted(Capsule.disc(100, 50, 3), Label.OBJECT));

        assertThat(mask.isObject(150, 110)).isTrue();
        assertThat(List.of(mask.isObject(100, 92), mask.isObject(100, 115))).containsOnly(false);
    }

    @Test
    void foregroundAndBackgroundClicksPreserveBoxSegmentation() {
        Mask mask = segment(BOX_TRIMAP
                .painted(Capsule.disc(100, 94, 3), Label.BACKGROUND)
                .painted(Capsule.disc(50, 121, 3), Label.OBJECT));

        assertThat(List.of(mask.isObject(45, 116), mask.isObject(100, 50), mask.isObject(150, 110)))
                .containsOnly(true);
        assertThat(mask.isObject(100, 115)).isFalse();
    }
}

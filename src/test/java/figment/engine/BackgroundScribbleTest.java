package figment.engine;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.setting.Settings;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Segments one of two identical discs with an untrained model, from a nearly closed background scribble around it. */
class BackgroundScribbleTest {
    private static final Size SIZE = new Size(240, 150);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void selectsOnlyTheEnclosedObject(boolean hasObjectClick) {
        Random noise = new Random(1);
        int[] pixels = new int[SIZE.area()];
        Arrays.setAll(pixels, i -> {
            int x = i % SIZE.width(), y = i / SIZE.width();
            boolean isDisc = Math.min(Math.hypot(x - 55, y - 75), Math.hypot(x - 165, y - 75)) < 25;
            return 0xFF000000 | (isDisc ? 0x802010 : 0x609030) + 0x010101 * noise.nextInt(30);
        });
        Trimap trimap = Trimap.blank(SIZE);
        for (double angle = 0.3; angle < 2 * Math.PI - 0.3; angle += 0.02)
            trimap = trimap.painted(
                    Capsule.disc(55 + 38 * Math.cos(angle), 75 + 38 * Math.sin(angle), 1.5), Label.BACKGROUND);
        if (hasObjectClick) trimap = trimap.painted(Capsule.disc(55, 75, 3), Label.OBJECT);

        Mask mask = Method.STANDARD
                .untrained(Settings.DEFAULT)
                .prepare(new Photo(SIZE, pixels), Job.serial())
                .segment(trimap, List.of(), Job.serial())
                .mask();

        assertThat(List.of(mask.isObject(55, 75), mask.isObject(165, 75))).containsExactly(true, false);
        assertThat((double) mask.area()).isBetween(Math.PI * 24 * 24, Math.PI * 26 * 26);
    }
}

package figment.engine.standard.interactive;

import static org.assertj.core.api.Assertions.assertThat;

import boofcv.struct.image.GrayF32;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.OpponentColorImage;
import figment.engine.features.ScribbleMaps;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScribblePropagationTest {
    private static final Size SIZE = new Size(80, 60);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void clickFlipsOnlyTheClickedOneOfTwoJoinedTexturedRegions(int seed) {
        int[] pixels = new SplittableRandom(seed)
                .ints(SIZE.area(), 0, 60)
                .map(noise -> 0xFF406040 + 0x010101 * noise)
                .toArray();
        GrayF32 logits = new GrayF32(SIZE.width(), SIZE.height());
        for (int y = 0; y < logits.height; y++) {
            for (int x = 0; x < logits.width; x++) {
                boolean inside = Math.hypot(x - 25, y - 30) < 16 || Math.hypot(x - 55, y - 30) < 16;
                logits.set(x, y, inside ? 3 : -3);
            }
        }
        Trimap click = Trimap.blank(SIZE).painted(Capsule.disc(25, 30, 1.5), Label.BACKGROUND);

        GrayF32 propagated = ScribblePropagation.propagate(
                        ImageFeatureContext.of(OpponentColorImage.of(new Photo(SIZE, pixels))),
                        logits,
                        ScribbleMaps.of(click, SIZE))
                .getLogits();

        for (int y = 0; y < logits.height; y++) {
            for (int x = 0; x < logits.width; x++) {
                if (Math.hypot(x - 25, y - 30) < 14)
                    assertThat(propagated.get(x, y)).isNegative();
                if (Math.hypot(x - 55, y - 30) < 5)
                    assertThat(propagated.get(x, y)).isPositive();
            }
        }
    }
}

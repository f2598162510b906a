package figment.engine.standard.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuidedUpsampledPlaneTest {
    private static final int IMAGE_SIDE = 160;
    private static final int LOGIT_MAP_SIDE = 40;

    /**
     * Upsamples logits whose boundary is at column 80, guided by an image whose intensity is {@code gray} of the
     * column.
     */
    private static Mask upsampleMask(IntUnaryOperator gray) {
        int[] pixels = new int[IMAGE_SIDE * IMAGE_SIDE];
        Arrays.setAll(pixels, i -> 0xFF000000 | 0x010101 * gray.applyAsInt(i % IMAGE_SIDE));
        Photo image = new Photo(new Size(IMAGE_SIDE, IMAGE_SIDE), pixels);
        GrayF32 logits = new GrayF32(LOGIT_MAP_SIDE, LOGIT_MAP_SIDE);
        for (int i = 0; i < logits.data.length; i++) logits.data[i] = 3 * (i % LOGIT_MAP_SIDE - 19.5f);
        return Mask.where(
                new GuidedUpsampledPlane(image, image.resize(new Size(LOGIT_MAP_SIDE, LOGIT_MAP_SIDE)), logits));
    }

    @Test
    void boundarySnapsToStepEdge() {
        assertThat(upsampleMask(x -> x < 81 ? 30 : 220).area()).isEqualTo((IMAGE_SIDE - 81) * IMAGE_SIDE);
    }

    @Test
    void singlePixelReadEqualsRowRead() {
        Random random = new Random(1);
        Size size = new Size(997, 60), logitMapSize = new Size(31, 6);
        Photo image = new Photo(size, random.ints(size.area()).toArray());
        GrayF32 logits = new GrayF32(logitMapSize.width(), logitMapSize.height());
        for (int i = 0; i < logits.data.length; i++) logits.data[i] = i % 31 - 15 + random.nextFloat(-2, 2);
        GuidedUpsampledPlane plane = new GuidedUpsampledPlane(image, image.resize(logitMapSize), logits);
        for (int y = 0; y < size.height(); y++) {
            int row = y, x = random.nextInt(40), step = 1 + y % 4;
            byte[] run = new byte[(size.width() - x) / step];
            plane.read(x, y, step, run.length, run, 0);
            assertThat(IntStream.range(0, run.length)).allMatch(i -> (run[i] & 0xFF) == plane.get(x + i * step, row));
        }
    }

    @Test
    void noiseAlongSoftEdgeCreatesNoExtraComponents() {
        Random noise = new Random(1);

        Mask mask = upsampleMask(x -> Math.clamp(128 + 2 * (x - 80), 60, 195) + noise.nextInt(-60, 60));

        assertThat(RunLengthRegion.of(mask).findConnectedComponents()).hasSize(1);
    }
}

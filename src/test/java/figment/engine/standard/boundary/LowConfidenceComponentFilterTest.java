package figment.engine.standard.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.LogitMath;
import figment.image.ops.UpsampledPlane;
import org.junit.jupiter.api.Test;

class LowConfidenceComponentFilterTest {
    @Test
    void removesOnlyIsolatedLowConfidenceComponentsAndHoles() {
        GrayF32 logits = new GrayF32(20, 10);
        ImageMiscOps.fill(logits, -5);
        ImageMiscOps.fillRectangle(logits, 5, 10, 0, 10, 10);
        ImageMiscOps.fillRectangle(logits, 0.1f, 9, 0, 1, 10);
        ImageMiscOps.fillRectangle(logits, 7, 5, 6, 2, 2);
        ImageMiscOps.fillRectangle(logits, -7, 16, 6, 2, 2);
        Plane expected = new UpsampledPlane(LogitMath.toProbabilities(logits), new Size(20, 10));
        ImageMiscOps.fillRectangle(logits, 0.5f, 2, 2, 3, 2);
        logits.set(14, 3, -2);

        LowConfidenceComponentFilter.applyInPlace(logits);

        assertThat(Mask.where(new UpsampledPlane(LogitMath.toProbabilities(logits), expected.size())))
                .isEqualTo(Mask.where(expected));
    }
}

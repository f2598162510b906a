package figment.engine.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Each test image is gray with a target of {@code gray / 255}, so image and mask must transform identically. */
class AugmentationTest {
    private static final Size SIZE = new Size(3, 2);
    private static final ImageWithTarget SOURCE = createSource(SIZE, 0, 40, 80, 120, 160, 200);

    private static ImageWithTarget createSource(Size size, int... grayLevels) {
        GrayF32 target = new GrayF32(size.width(), size.height());
        for (int i = 0; i < grayLevels.length; i++) target.data[i] = grayLevels[i] / 255f;
        int[] pixels = Arrays.stream(grayLevels)
                .map(gray -> 0xFF000000 | gray * 0x010101)
                .toArray();
        return new ImageWithTarget(new Photo(size, pixels), target);
    }

    private static Augmentation createGeometric(AffineTransform toSource) {
        return new Augmentation(toSource, Augmentation.createIdentity(false).toneCurves(), 1);
    }

    private static void assertGrayLevels(ImageWithTarget actual, int... grayLevels) {
        ImageWithTarget expected = createSource(actual.image().size(), grayLevels);
        assertThat(actual.image().pixels()).isEqualTo(expected.image().pixels());
        assertThat(actual.target().data).containsExactly(expected.target().data, within(1e-6f));
    }

    @Test
    void identityPreservesImageAndMask() {
        assertGrayLevels(
                Augmentation.createIdentity(false).render(SOURCE, SIZE, SIZE.bounds()), 0, 40, 80, 120, 160, 200);
    }

    @Test
    void mirroringReversesEachRow() {
        assertGrayLevels(
                Augmentation.createIdentity(true).render(SOURCE, SIZE, SIZE.bounds()), 80, 40, 0, 200, 160, 120);
    }

    @Test
    void regionIsInOutputCoordinates() {
        assertGrayLevels(Augmentation.createIdentity(true).render(SOURCE, SIZE, new BoundingBox(1, 1, 2, 1)), 160, 120);
    }

    @Test
    void halfPixelTranslationInterpolatesAndReplicatesBorder() {
        Augmentation translation = createGeometric(AffineTransform.getTranslateInstance(0.5 / 3, 0.5 / 2));

        assertGrayLevels(translation.render(SOURCE, SIZE, SIZE.bounds()), 80, 120, 140, 140, 180, 200);
    }

    @Test
    void quarterTurnRotatesImageAndMask() {
        Size rotatedSize = new Size(2, 3);
        Augmentation rotation = createGeometric(AffineTransform.getQuadrantRotateInstance(1, 0.5, 0.5));

        assertGrayLevels(rotation.render(SOURCE, rotatedSize, rotatedSize.bounds()), 80, 200, 40, 160, 0, 120);
    }

    @Test
    void zeroSaturationConvertsImageToGrayAndPreservesMask() {
        Size size = new Size(1, 1);
        GrayF32 target = new GrayF32(1, 1);
        target.set(0, 0, 0.25f);
        ImageWithTarget source = new ImageWithTarget(new Photo(size, new int[] {0xFF804020}), target);
        Augmentation desaturation = new Augmentation(
                new AffineTransform(), Augmentation.createIdentity(false).toneCurves(), 0);

        ImageWithTarget actual = desaturation.render(source, size, size.bounds());

        // (0x80 + 2 * 0x40 + 0x20) / 4 = 0x48
        assertThat(actual.image().pixels()).containsExactly(0xFF484848);
        assertThat(actual.target().data).containsExactly(0.25f);
    }

    @Test
    void randomAugmentationReversesOrientationOnlyIfMirrored() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 50; trial++) {
            assertThat(Augmentation.createRandom(SIZE, false, 1, random)
                            .toSource()
                            .getDeterminant())
                    .isPositive();
            assertThat(Augmentation.createRandom(SIZE, true, 1, random)
                            .toSource()
                            .getDeterminant())
                    .isNegative();
        }
    }
}

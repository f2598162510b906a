package figment.image.ops;

import static org.assertj.core.api.Assertions.assertThat;

import boofcv.struct.image.GrayU8;
import figment.image.BoundingBox;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmallComponentFilterTest {
    private static final Size SIZE = new Size(100, 80);

    /** Returns the exclusive or of the boxes. */
    private static Mask createXorMask(BoundingBox... boxes) {
        GrayU8 pixels = new GrayU8(SIZE.width(), SIZE.height());
        for (BoundingBox box : boxes) {
            for (int y = box.y(); y < box.bottom(); y++) {
                for (int x = box.x(); x < box.right(); x++) pixels.set(x, y, 255 - pixels.get(x, y));
            }
        }
        return Mask.where(Plane.of(pixels));
    }

    @Test
    void removesOnlySmallUnscribbledComponentsAndHoles() {
        BoundingBox largestComponent = new BoundingBox(0, 0, 50, 50);
        BoundingBox secondComponent = new BoundingBox(70, 60, 30, 20);
        BoundingBox largeHole = new BoundingBox(20, 20, 15, 15);
        BoundingBox scribbledComponent = new BoundingBox(60, 5, 3, 3);
        BoundingBox scribbledHole = new BoundingBox(5, 5, 3, 3);
        Trimap scribbles = Trimap.blank(SIZE)
                .painted(SpanRegion.of(new BoundingBox(61, 6, 1, 1)), Label.OBJECT)
                .painted(SpanRegion.of(new BoundingBox(6, 6, 1, 1)), Label.BACKGROUND);
        Mask noisyMask = createXorMask(
                largestComponent,
                secondComponent,
                largeHole,
                scribbledComponent,
                scribbledHole,
                new BoundingBox(80, 10, 4, 4),
                new BoundingBox(40, 40, 2, 2));

        assertThat(SmallComponentFilter.apply(noisyMask, scribbles, Job.serial()))
                .isEqualTo(
                        createXorMask(largestComponent, secondComponent, largeHole, scribbledComponent, scribbledHole));
    }

    @Test
    void preservesEmptyAndFullMasks() {
        for (Mask mask : List.of(createXorMask(), createXorMask(SIZE.bounds())))
            assertThat(SmallComponentFilter.apply(mask, Trimap.blank(SIZE), Job.serial()))
                    .isEqualTo(mask);
    }
}

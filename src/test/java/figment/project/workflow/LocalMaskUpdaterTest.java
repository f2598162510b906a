package figment.project.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Segmentation;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Size;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.ImageAnnotation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The stored mask is all foreground and the prediction all background, so every pixel that may change does. */
class LocalMaskUpdaterTest {
    private static final Size SIZE = new Size(400, 300);
    private static final Segmentation PREDICTION = () -> Mask.empty(SIZE);

    private static long countRemovedPixels(Capsule stroke) {
        ImageAnnotation annotation = ImageAnnotation.blank(SIZE).withImportedMask(Mask.full(SIZE));
        LocalMaskUpdater updater = LocalMaskUpdater.of(annotation, (_, _, _) -> PREDICTION, Job.serial());
        Trimap strokes = Trimap.blank(SIZE).painted(stroke, Label.BACKGROUND);
        return SIZE.area() - updater.apply(strokes, List.of(), PREDICTION).area();
    }

    @Test
    void onePixelCutRemovesOnlyThePaintedPixels() {
        assertThat(countRemovedPixels(new Capsule(201.5, 100.5, 201.5, 129.5, 0.5)))
                .isEqualTo(30);
    }

    @Test
    void rangeFollowsBrushRadiusUpToFivePercentOfTheDiagonal() {
        assertThat(Math.sqrt(countRemovedPixels(Capsule.disc(200, 150, 3)) / Math.PI))
                .isBetween(5.0, 18.0);
        assertThat(Math.sqrt(countRemovedPixels(Capsule.disc(200, 150, 8)) / Math.PI))
                .isBetween(25.0, 33.0);
    }
}

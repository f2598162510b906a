package figment.image.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import boofcv.alg.misc.ImageStatistics;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Size;
import figment.image.Trimap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrokeRadiiTest {
    private static final Size GRID = new Size(160, 120);

    @ParameterizedTest
    @CsvSource({
        "1,0.5,50,0",
        "1,3,0,0",
        "1,3,50,20",
        "4,1.5,50,0",
        "4,8,0,0",
        "4,8,40,40",
        "30,60,0,0",
        "30,10,50,20",
        "4,60,0,0"
    })
    void measuresBrushRadiusOfClicksAndLines(int scale, double radius, int deltaX, int deltaY) {
        double x = 50 * scale + Math.floorDiv(scale, 2) + 0.5;
        Capsule stroke = new Capsule(x, x, x + deltaX * scale, x + deltaY * scale, radius);
        Trimap trimap = Trimap.blank(GRID.scale(scale)).painted(stroke, Label.OBJECT);

        double measured = scale * ImageStatistics.max(StrokeRadii.measureRadii(trimap, Label.OBJECT, GRID));

        assertThat(measured).isCloseTo(radius, withinPercentage(20));
        assertThat(ImageStatistics.max(StrokeRadii.measureRadii(trimap, Label.BACKGROUND, GRID)))
                .isZero();
    }
}

package figment.engine.standard.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.image.Photo;
import figment.image.Size;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoiTransformTest {
    private static final Size SIZE = new Size(64, 48);

    @ParameterizedTest
    @CsvSource({"0.3,0.6,0.4", "0.9,0.1,0.7", "0.5,0.5,1", "0.4,0.5,1.15"})
    void blendIntoInvertsExtract(double x, double y, double side) {
        int[] pixels = new int[SIZE.area()];
        Arrays.setAll(pixels, i -> 0xFF000000 | computeRamp(i % SIZE.width(), i / SIZE.width()));
        RoiTransform roi = RoiTransform.centeredAt(x, y, side, SIZE);
        int[] cropped = roi.extract(new Photo(SIZE, pixels)).pixels();
        GrayF32 roiMap = new GrayF32(SIZE.width(), SIZE.height());
        for (int i = 0; i < cropped.length; i++) roiMap.data[i] = cropped[i] & 0xFF;

        GrayF32 restored = roi.blendInto(roiMap.createSameShape(), roiMap, 1, value -> value);

        int column = (int) (x * SIZE.width());
        int row = (int) (y * SIZE.height());
        assertThat(restored.get(column, row)).isCloseTo(computeRamp(column, row), within(0.7f));
        long coveredCount = IntStream.range(0, pixels.length)
                .filter(i -> restored.data[i] > 0)
                .count();
        assertThat((double) coveredCount / pixels.length).isCloseTo(Math.min(1, side * side), within(0.02));
    }

    private static int computeRamp(int x, int y) {
        return 10 + 2 * x + 2 * y;
    }
}

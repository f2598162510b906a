package figment.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayRangeTest {
    private static final int SIDE = 64;
    private static final int AREA = SIDE * SIDE;

    @TempDir
    Path root;

    private final Random random = new Random(1);

    /** Returns the display levels of an image with the given samples. */
    private int[] readLevels(int sampleFormat, IntToDoubleFunction samples) {
        Path file = new TiffBuilder(SIDE, SIDE, sampleFormat == TiffBuilder.FLOAT ? 32 : 16, sampleFormat)
                .addImage(IntStream.range(0, AREA).mapToDouble(samples).toArray())
                .write(root.resolve("a.tif"));
        return Arrays.stream(ImageFile.read(file).pixels())
                .map(rgb -> rgb & 0xFF)
                .toArray();
    }

    private static double computeMean(int[] levels, int from, int to) {
        return Arrays.stream(levels, from, to).average().orElseThrow();
    }

    @Test
    void hotPixelDoesNotDarkenDimImage() {
        int[] levels = readLevels(
                TiffBuilder.UNSIGNED, i -> i == AREA - 1 ? 65_535 : (i < 400 ? 400 : 100) + 4 * random.nextGaussian());
        assertThat(computeMean(levels, 0, 400)).isGreaterThan(180);
        assertThat(computeMean(levels, 400, AREA)).isLessThan(60);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 100, 0",
        "1, 100, 0.4",
        "1, 100, 5",
        "1, 120, 30",
        "1, 2000, 40",
        "3, 0.01, 0.001",
        "3, 0, 3",
        "3, 7.5, 0"
    })
    void emptyFieldStaysDark(int sampleFormat, double offset, double noiseSigma) {
        int[] levels = readLevels(sampleFormat, _ -> offset + noiseSigma * random.nextGaussian());
        assertThat(computeMean(levels, 0, AREA)).isLessThan(40);
    }

    @Test
    void saturatedFieldStaysBright() {
        assertThat(readLevels(TiffBuilder.UNSIGNED, _ -> 65_535)).containsOnly(255);
    }

    @Test
    void objectSmallerThanClippedFractionIsVisible() {
        int[] levels = readLevels(TiffBuilder.UNSIGNED, i -> (i < 2 ? 900 : 100) + 4 * random.nextGaussian());
        assertThat(levels[0]).isEqualTo(255);
        assertThat(computeMean(levels, 2, AREA)).isLessThan(40);
    }

    @Test
    void floatImageDisplaysLikeEqualSixteenBitImage() {
        int[] samples = IntStream.range(0, AREA)
                .map(i -> (i < 400 ? 538 : 300) + random.nextInt(20))
                .toArray();
        assertThat(readLevels(TiffBuilder.FLOAT, i -> samples[i]))
                .isEqualTo(readLevels(TiffBuilder.UNSIGNED, i -> samples[i]));
    }
}

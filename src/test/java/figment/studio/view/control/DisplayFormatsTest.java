package figment.studio.view.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DisplayFormatsTest {
    @Test
    void formatDecimalMatchesStringFormat() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 1000; i++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(-3, 6));
            int decimalPlaces = random.nextInt(4);
            String expected = String.format(Locale.ROOT, "%." + decimalPlaces + "f", value);
            assertThat(DisplayFormats.formatDecimal(value, decimalPlaces))
                    .isEqualTo(expected.replaceAll("^-([0.]+)$", "$1"));
        }
    }

    @Test
    void formatSignedNeverReturnsNegativeZero() {
        assertThat(DisplayFormats.formatSigned(-0.004)).isEqualTo("+0.00");
        assertThat(DisplayFormats.formatSigned(-0.006)).isEqualTo("-0.01");
    }
}

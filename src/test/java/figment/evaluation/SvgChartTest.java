package figment.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SvgChartTest {
    @Test
    void usesIntegerTicksForCountsAndFixedDecimalsForFractions() {
        String svg = new SvgChart("x", "y")
                .addLine("", new double[] {0, 1}, new double[] {0.98, 1})
                .toSvg();

        assertThat(Pattern.compile(">([\\d.]+)</text>").matcher(svg).results().map(tick -> tick.group(1)))
                .containsExactly("0", "1", "0.98", "0.99", "1.00");
    }
}

package figment.evaluation.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RocCurveTest {
    @Test
    void areaEqualsProbabilityThatPositiveScoresLower() {
        SplittableRandom random = new SplittableRandom(1);
        double[] positiveScores = random.ints(40, 0, 10).asDoubleStream().toArray();
        double[] negativeScores = random.ints(30, 3, 14).asDoubleStream().toArray();
        double concordantPairs = 0;
        for (double positive : positiveScores)
            for (double negative : negativeScores)
                concordantPairs += positive < negative ? 1 : positive == negative ? 0.5 : 0;
        assertThat(RocCurve.of(positiveScores, negativeScores).computeArea())
                .isCloseTo(concordantPairs / 1200, within(1e-9));
    }
}

package figment.engine.boosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PackedGradientHessianTest {
    @Test
    void matchesLogisticLossDerivatives() {
        for (int logit = Short.MIN_VALUE; logit <= Short.MAX_VALUE; logit += 37) {
            double probability = 1 / (1 + Math.exp(-(double) logit / BoostedTreeEnsemble.LOGIT_SCALE));
            long packed = PackedGradientHessian.compute(logit, PackedGradientHessian.quantizeTarget(0.75f));

            assertThat((double) PackedGradientHessian.getGradient(packed)).isCloseTo(0.75 - probability, within(0.005));
            assertThat((double) PackedGradientHessian.getHessian(packed))
                    .isCloseTo(probability * (1 - probability), within(0.005));
        }
    }

    @Test
    void isZeroForSaturatedCorrectLogit() {
        assertThat(PackedGradientHessian.compute(
                        -9 * BoostedTreeEnsemble.LOGIT_SCALE, PackedGradientHessian.quantizeTarget(0)))
                .isZero();
        assertThat(PackedGradientHessian.compute(
                        9 * BoostedTreeEnsemble.LOGIT_SCALE, PackedGradientHessian.quantizeTarget(1)))
                .isZero();
    }
}

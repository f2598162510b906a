package figment.image;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class AgreementTest {
    @Test
    void masksOfEqualAreaButDifferentSizeAreRefused() {
        Mask mask = Mask.empty(new Size(4, 6));
        Mask truth = Mask.empty(new Size(6, 4));
        String expected = "mask size must equal the ground truth size " + truth.size() + ", but is " + mask.size();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Agreement.of(mask, truth))
                .withMessage(expected);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Agreement.computeIou(mask, truth))
                .withMessage(expected);
    }
}

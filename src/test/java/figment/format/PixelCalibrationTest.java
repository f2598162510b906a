package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PixelCalibrationTest {
    @ParameterizedTest
    @ValueSource(strings = {"2.5 mm", "2,5mm", " 2.5\u00a0mm ", "25e-1mm"})
    void parsesEquivalentLengthNotations(String length) {
        assertThat(PixelCalibration.ofLine(10, length)).isEqualTo(new PixelCalibration(0.25, 0.25, "mm"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"1,000 mm; thousands or decimals", "10; a number and a unit", "0 mm; positive"})
    void rejectsInvalidLengthAndReportsCause(String length, String expectedMessage) {
        assertThatThrownBy(() -> PixelCalibration.ofLine(10, length)).hasMessageContaining(expectedMessage);
    }
}

package figment.format.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTableTest {
    @Test
    void onlyNonAsciiTableStartsWithByteOrderMark() {
        assertThat(Csv.formatTable(List.of("µ"), List.of()).toBytes())
                .containsExactly(0xEF, 0xBB, 0xBF, 0xC2, 0xB5, '\n');
        assertThat(Csv.formatTable(List.of("m"), List.of()).toBytes()).containsExactly('m', '\n');
    }
}

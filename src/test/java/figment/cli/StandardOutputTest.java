package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardOutputTest {
    @ParameterizedTest
    @ValueSource(strings = {"completion", "--version"})
    void failedWriteGivesNonzeroExitCode(String argument) {
        PrintStream fullDisk = new PrintStream(new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        });
        StringWriter err = new StringWriter();

        int exitCode = FigmentCommand.run(
                new PrintWriter(fullDisk, true, StandardCharsets.UTF_8), new PrintWriter(err, true), argument);

        assertThat(exitCode).isEqualTo(1);
        assertThat(err.toString()).startsWith("figment: cannot write to standard output");
    }
}

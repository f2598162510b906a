package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudioCommandTest {
    @Test
    void bypassesPicocliOnlyForStudioWithoutOptions(@TempDir Path directory) {
        String path = directory.toString();

        assertThat(List.of("", "studio", "studio|" + path)).allMatch(StudioCommandTest::bypassesPicocli);
        assertThat(List.of(
                        "--help",
                        path,
                        "studio|--help",
                        "studio|" + path + "|more",
                        "studio|" + path + "/gone",
                        "new|" + path))
                .noneMatch(StudioCommandTest::bypassesPicocli);
    }

    private static boolean bypassesPicocli(String joinedArguments) {
        return StudioCommand.tryParse(joinedArguments.isEmpty() ? new String[0] : joinedArguments.split("\\|"))
                .isPresent();
    }
}

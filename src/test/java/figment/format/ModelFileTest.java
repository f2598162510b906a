package figment.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import figment.engine.Method;
import figment.engine.setting.Settings;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    @ParameterizedTest
    @CsvSource({
        "version, 2, was made by a later version",
        "revision, '\"0\"', was trained by another version of Figment: the revision of standard is 0",
        "method, '\"guess\"', is a corrupt model: there is no method"
    })
    void rejectsIncompatibleManifestAndReportsCause(
            String key, String value, String expectedMessage, @TempDir Path directory) throws IOException {
        Path file = directory.resolve("model.figment");
        new ModelFile(Method.STANDARD.untrained(Settings.DEFAULT), "horse", Grouping.ONE).write(file);
        assertThat(ModelFile.read(file).className()).isEqualTo("horse");

        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path manifest = zip.getPath("model.json");
            String field = "\"" + key + "\"";
            Files.writeString(manifest, Files.readString(manifest).replaceFirst(field + "[^,]*", field + ":" + value));
        }

        assertThatThrownBy(() -> ModelFile.read(file))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("model.figment", expectedMessage);
    }
}

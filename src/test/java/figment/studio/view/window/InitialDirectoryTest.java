package figment.studio.view.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitialDirectoryTest {
    @Test
    void usesNearestExistingParentOfLastSelection(@TempDir Path homeDirectory) throws IOException {
        InitialDirectory initialDirectory = new InitialDirectory(homeDirectory);
        assertThat(initialDirectory.get()).contains(homeDirectory.toFile());

        Path imageDirectory = Files.createDirectory(homeDirectory.resolve("images"));
        initialDirectory.recordSelection(imageDirectory.resolve("one.jpg").toFile());
        assertThat(initialDirectory.recordSelection(null)).isEmpty();
        assertThat(initialDirectory.get()).contains(imageDirectory.toFile());

        Files.delete(imageDirectory);
        assertThat(initialDirectory.get()).contains(homeDirectory.toFile());
    }
}

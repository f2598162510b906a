package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.Png;
import java.nio.file.Path;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.junit.jupiter.api.Test;

class MatchWindowTest extends AbstractStudioTest {
    /** Two images to match, and eight class examples. */
    private static final int IMAGE_COUNT = 10;

    @Override
    protected Optional<Path> createProject() {
        for (int i = 0; i < IMAGE_COUNT; i++)
            Disk.write(tempDirectory.resolve("discs/" + i + ".png"), Png.rgb(DiscFixture.createImage(i)));
        return Optional.of(tempDirectory.resolve("discs"));
    }

    @Test
    void hoveringOverPartReportsMatchProbability() {
        pressKeys(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        Node sourceView = findNode("#match-source");

        runOnFxThread(() -> SyntheticEvents.fireMouseEvent(
                sourceView, new Point2D(240, 240), MouseEvent.MOUSE_MOVED, KeyCode.UNDEFINED));

        assertThat(getText("#match-status")).matches("The best match has probability \\d+ %.*");
    }
}

package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.studio.model.Notification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;

class StartupSequenceTest extends AbstractStudioTest {
    @Override
    protected Optional<Path> createProject() {
        return Optional.of(DiscFixture.createStandardProject(tempDirectory, 2));
    }

    @Test
    void restoresLastProjectWithImageProgressAndMask() {
        String progressText = getText("#accepted-count");

        restartStudio(Optional.empty());

        assertThat(runOnFxThread(mainWindow.imageVisibleProperty()::getValue)).isTrue();
        assertThat(getText("#accepted-count")).startsWith("2 of ").isEqualTo(progressText);
        assertThat(getText("#training-status")).isEqualTo("Trained on 2 images");
        assertThat(getMask().area()).isPositive();
    }

    @Test
    void corruptProjectShowsWelcomePageAndError() throws IOException {
        Path corruptProject = Files.createDirectory(tempDirectory.resolve("corrupt"));
        Files.writeString(corruptProject.resolve("project.json"), "{");

        restartStudio(Optional.of(corruptProject));

        assertThat(findNode(".welcome").isVisible()).isTrue();
        assertThat(dismissNotifications()).singleElement().asString().contains("project.json");
    }

    @Test
    void windowOpensWhenFirstImageIsUnreadable() throws IOException {
        Path imageDirectory = Files.createDirectory(tempDirectory.resolve("broken"));
        Files.writeString(imageDirectory.resolve("a.png"), "not an image");

        restartStudio(Optional.of(imageDirectory));

        assertThat(runOnFxThread(mainWindow.imageVisibleProperty()::getValue)).isFalse();
        assertThat(dismissNotifications()).anyMatch(text -> text.contains("a.png"));
    }

    private void restartStudio(Optional<Path> path) {
        closeWindow();
        StartupSequence startup = new StartupSequence(tempDirectory.resolve("user"), path);
        controllers = startup.getControllers();
        mainWindow = runOnFxThread(() -> startup.showWindow(new Stage(), Optional.empty()));
        waitUntil(mainWindow.getStage()::isShowing);
        waitUntilIdle();
    }

    private List<String> dismissNotifications() {
        return runOnFxThread(() -> {
            List<Notification> notifications = List.copyOf(controllers.model().getNotifications());
            notifications.forEach(controllers.notificationController()::dismiss);
            return notifications.stream().map(Notification::text).toList();
        });
    }
}

package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.project.ProjectOptions;
import figment.studio.DiscFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingControllerTest {
    @TempDir
    Path directory;

    private static int awaitTrainingExampleCount(ControllerFixture fixture) {
        fixture.runUntilIdle();
        return fixture.getTrainingExampleCount();
    }

    @Test
    void frozenModelIgnoresNewMasksUntilUnfrozen() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().modelFileController().toggleFrozen();
            fixture.runUntilIdle();
            fixture.getControllers().reviewController().acceptMask();
            assertThat(awaitTrainingExampleCount(fixture)).isEqualTo(2);

            fixture.getControllers().modelFileController().toggleFrozen();
            assertThat(awaitTrainingExampleCount(fixture)).isEqualTo(3);
        }
    }

    @Test
    void importsSavedModelIntoAnotherProjectAndRejectsInvalidFile() {
        Path file = directory.resolve("disc.figment");
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            fixture.getControllers().modelFileController().saveModel(file);
            fixture.getControllers()
                    .modelFileController()
                    .saveModel(fixture.getEntry(0).file());
            fixture.runUntilIdle();
            assertThat(fixture.getProject().images().read(fixture.getEntry(0))).isEqualTo(DiscFixture.createImage(0));
        }
        try (ControllerFixture fixture =
                ControllerFixture.open(StandardProjectFixture.createProject(directory.resolve("other"), 0))) {
            fixture.getControllers().modelFileController().importModel(file);
            fixture.getControllers()
                    .modelFileController()
                    .importModel(fixture.getEntry(0).file());
            assertThat(awaitTrainingExampleCount(fixture)).isEqualTo(2);
            assertThat(fixture.getNotificationTexts())
                    .anyMatch(text -> text.contains("0.png") && text.contains("not a Figment model"));
        }
    }

    @Test
    void singleImageProjectDoesNotTrainAfterAccept() {
        try (ControllerFixture fixture =
                ControllerFixture.open(DiscFixture.writeImages(directory).resolve("0.png"))) {
            fixture.getControllers().reviewController().markEmpty();
            assertThat(awaitTrainingExampleCount(fixture)).isZero();
            assertThat(fixture.getProject().annotations().countExamples()).isOne();
        }
    }

    @Test
    void warnsAboutUnmetTrainingRequirementUntilResolved() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 2))) {
            ProjectOptions originalOptions = fixture.getProject().options();
            fixture.getControllers().trainingController().configureMethod(Method.BORENSTEIN_2002, Settings.DEFAULT);
            assertThat(awaitTrainingExampleCount(fixture)).isZero();
            assertThat(fixture.getNotificationTexts()).anyMatch(text -> text.contains("images without the object"));

            fixture.getControllers()
                    .trainingController()
                    .configureMethod(originalOptions.method(), originalOptions.settings());
            assertThat(awaitTrainingExampleCount(fixture)).isEqualTo(2);
            assertThat(fixture.getNotificationTexts()).noneMatch(text -> text.contains("images without the object"));
        }
    }

    @Test
    void warningNamesUnreadableExample() throws IOException {
        Path project = StandardProjectFixture.createProject(directory, 2);
        Files.writeString(project.resolve("masks/3.png.png"), "corrupt");
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            assertThat(awaitTrainingExampleCount(fixture)).isEqualTo(1);
            assertThat(fixture.getNotificationTexts()).anyMatch(text -> text.contains("3.png"));
        }
    }
}

package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import figment.format.ImageFile;
import figment.format.PageChannelSelection;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.ImageAnnotation;
import figment.project.Project;
import figment.studio.DiscFixture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests undo and cancellation of the edits and image loads that run on a worker thread. */
class BackgroundEditTest {
    @TempDir
    Path directory;

    @Test
    void smallComponentRemovalIsUndoable() {
        Path project = StandardProjectFixture.createProject(directory, 1);
        Mask noisyMask = Mask.where(Trimap.blank(DiscFixture.SIZE)
                .painted(Capsule.disc(9, 9, 2), Label.OBJECT)
                .overlayOn(DiscFixture.createMask(0)));
        try (Project openProject = Project.open(project)) {
            openProject
                    .annotations()
                    .save(
                            openProject.images().list().getFirst(),
                            ImageAnnotation.blank(DiscFixture.SIZE)
                                    .withEdit(Trimap.blank(DiscFixture.SIZE), List.of(), noisyMask));
        }
        try (ControllerFixture fixture = ControllerFixture.open(project)) {
            fixture.getControllers().editController().removeSmallComponents();
            fixture.runUntilIdle();
            assertThat(fixture.getMask()).isEqualTo(DiscFixture.createMask(0));
            assertThat(fixture.getProject()
                            .annotations()
                            .read(fixture.getEntry(0))
                            .draft())
                    .contains(DiscFixture.createMask(0));
            fixture.getControllers().undoController().undo();
            fixture.runUntilIdle();
            assertThat(fixture.getMask()).isEqualTo(noisyMask);
        }
    }

    @Test
    void cancelledFillOrLoadDoesNotBlockLaterActions() {
        try (ControllerFixture fixture = ControllerFixture.open(StandardProjectFixture.createProject(directory, 0))) {
            fixture.getControllers().editController().floodFill(70, 60, 40, Label.OBJECT);
            fixture.getControllers().scheduler().getRunningTasks().getLast().cancel();
            fixture.runUntilIdle();
            assertThat(fixture.getStrokes().isBlank()).isTrue();

            fixture.getControllers().navigationController().moveSelection(1);
            fixture.getControllers().scheduler().getRunningTasks().getLast().cancel();
            fixture.runUntilIdle();
            assertThat(fixture.getModel().imageProperty().getValue()).isEmpty();

            fixture.getControllers().navigationController().openImage(fixture.getEntry(1));
            fixture.runUntilIdle();
            assertThat(fixture.getOpenImageName()).isEqualTo("1.png");
            assertThat(fixture.getNotificationTexts()).isEmpty();
        }
    }

    @Test
    void decoderReportsProgressAndHonorsCancellation() throws IOException {
        for (String format : List.of("jpg", "png")) {
            Path file = directory.resolve("large." + format);
            ImageIO.write(new BufferedImage(1200, 1200, BufferedImage.TYPE_3BYTE_BGR), format, file.toFile());
            Job job = Job.serial();
            assertThat(catchThrowable(() -> ImageFile.read(
                            file, PageChannelSelection.UNSPECIFIED, job.reportingTo((_, _) -> job.cancel()))))
                    .as(format)
                    .isInstanceOf(CancellationException.class);
        }
    }
}

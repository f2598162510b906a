package figment.studio.controller;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.NamedFile;
import figment.format.Png;
import figment.image.Label;
import figment.job.Job;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.studio.DiscFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that changes to a project's images and annotations keep the undo history of the images they do not change. */
class ProjectReloadTest {
    @TempDir
    Path directory;

    private ControllerFixture fixture;

    @BeforeEach
    void paintFirstImage() {
        fixture = ControllerFixture.open(DiscFixture.createShottonProject(directory, 0));
        fixture.clickBrush(70, 60, Label.OBJECT);
        fixture.runUntilIdle();
    }

    @AfterEach
    void closeProject() {
        fixture.close();
    }

    @Test
    void strokeIsUndoableAfterAddingRemovingAndImportingOtherImages() {
        addImage();
        fixture.getProject().images().remove(List.of(fixture.getEntry(2)));
        reloadProject();
        importMask(1, 1);
        undo();
        assertThat(fixture.getStrokes().isBlank()).isTrue();
    }

    @Test
    void strokeIsUndoableAfterItsImageIsRelinked() throws IOException {
        fixture.getProject().flush();
        Path newDirectory = Files.createDirectory(directory.resolve("moved"));
        Files.move(fixture.getEntry(0).file(), newDirectory.resolve("0.png"));
        addImage();
        assertThat(fixture.getProject().images().relinkMissing(newDirectory, Job.serial()))
                .isEqualTo(1);
        reloadProject();
        undo();
        assertThat(fixture.getOpenImageName()).isEqualTo("0.png");
        assertThat(fixture.getStrokes().isBlank()).isTrue();
    }

    @Test
    void reviewDecisionIsUndoableAfterAddingAnImage() {
        fixture.getControllers().reviewController().skipImage();
        fixture.runUntilIdle();
        addImage();
        undo();
        assertThat(fixture.getOpenImageName()).isEqualTo("0.png");
        assertThat(fixture.getProject().annotations().getStatus(fixture.getEntry(0)))
                .isEqualTo(AnnotationStatus.EDITED);
    }

    @Test
    void historyDoesNotHideAMaskImportedOverAnotherImport() {
        importMask(0, 1);
        fixture.clickBrush(70, 60, Label.BACKGROUND);
        fixture.runUntilIdle();
        undo();
        importMask(0, 2);
        assertThat(fixture.getMask()).isEqualTo(DiscFixture.createMask(2));
    }

    private void addImage() {
        Path file = directory.resolve("added.png");
        Disk.write(file, Png.rgb(DiscFixture.createImage(1)));
        assertThat(fixture.getProject().images().add(List.of(file))).isEqualTo(1);
        reloadProject();
    }

    private void importMask(int imageIndex, int maskIndex) {
        NamedFile entry = fixture.getEntry(imageIndex);
        ImageAnnotation annotation = fixture.getProject().annotations().read(entry);
        fixture.getProject().annotations().save(entry, annotation.withImportedMask(DiscFixture.createMask(maskIndex)));
        reloadProject();
    }

    private void reloadProject() {
        fixture.getControllers().projectController().reloadProject();
        fixture.runUntilIdle();
    }

    private void undo() {
        fixture.getControllers().undoController().undo();
        fixture.runUntilIdle();
    }
}

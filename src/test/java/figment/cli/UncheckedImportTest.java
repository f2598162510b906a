package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.TestFiles;
import figment.image.Mask;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that a mask that Figment exported unchecked does not become a training example when it is imported. */
class UncheckedImportTest {
    private static final Mask UNCHECKED_MASK = TestFiles.createDiscMask(3);

    @TempDir
    Path root;

    private Path images;
    private Path exported;

    @BeforeEach
    void writeImages() {
        images = TestFiles.writeImages(root.resolve("images"), 2);
        exported = root.resolve("exported");
    }

    /** Exports a project in which the first {@code checkedCount} images are checked, and the others bulk-accepted. */
    private void exportProject(String format, int checkedCount) {
        Project project = Project.createOnFirstWrite(root.resolve("source"), images);
        List<NamedFile> imageFiles = project.images().list();
        for (int i = 0; i < imageFiles.size(); i++) {
            ImageAnnotation blank = ImageAnnotation.blank(TestFiles.SIZE);
            project.annotations()
                    .save(
                            imageFiles.get(i),
                            i < checkedCount
                                    ? blank.check(TestFiles.createDiscMask(i))
                                    : blank.accept(UNCHECKED_MASK, AnnotationStatus.BULK));
        }
        project.flush();
        project.abandon();
        executeSuccessfully("export", root.resolve("source"), "--out", exported, "--format", format);
    }

    private static void executeSuccessfully(Object... arguments) {
        CommandResult result = CommandResult.execute(arguments);
        assertThat(result.exitCode()).as("%s", result.err()).isZero();
    }

    private Project importMasks(Path masks) {
        executeSuccessfully("new", root.resolve("target"), "--images", images, "--masks", masks, "--overwrite");
        return Project.read(root.resolve("target"), options -> options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mask", "coco", "coco-polygons", "labelme", "geojson", "voc", "yolo"})
    void uncheckedMaskBecomesDraft(String format) {
        exportProject(format, 1);
        Project project = importMasks(exported);
        assertThat(project.examples()).map(NamedExample::mask).containsExactly(TestFiles.createDiscMask(0));
        ImageAnnotation annotation =
                project.annotations().read(project.images().list().getLast());
        assertThat(annotation.status().needsReview()).isTrue();
        assertThat(annotation.draft()).contains(UNCHECKED_MASK);
    }

    @Test
    void uncheckedMaskDoesNotReplaceCheckedMask() {
        exportProject("mask", 0);
        importMasks(TestFiles.writeMasks(root.resolve("masks"), 2));
        Project project = importMasks(exported);
        assertThat(project.annotations()
                        .read(project.images().list().getFirst())
                        .mask())
                .contains(TestFiles.createDiscMask(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"coco", "voc", "yolo"})
    void trainingRejectsDatasetOfUncheckedMasks(String format) {
        exportProject(format, 0);
        assertThat(CommandResult.execute("train", exported, "--out", root.resolve("model.figment"))
                        .listFailures())
                .singleElement()
                .asString()
                .contains("only 2 unchecked masks");
    }
}

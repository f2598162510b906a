package figment.project;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.Png;
import figment.format.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests which files of its image directory a project lists. */
class ImageListingTest {
    @Test
    void annotatedFileStaysImageWhenItLaterLooksLikeMask(@TempDir Path root) {
        Path images = root.resolve("images");
        Disk.write(images.resolve("gas_mask.png"), Png.rgb(TestFiles.createDiscImage(0)));
        Project project = Project.createOnFirstWrite(root.resolve("project"), images);
        project.annotations()
                .save(
                        project.images().list().getFirst(),
                        ImageAnnotation.blank(TestFiles.SIZE).check(TestFiles.createDiscMask(0)));
        project.flush();
        project.abandon();
        Disk.write(images.resolve("gas.png"), Png.rgb(TestFiles.createDiscImage(1)));

        Project reopened = Project.read(root.resolve("project"), options -> options);
        assertThat(reopened.getWarnings()).isEmpty();
        assertThat(reopened.examples())
                .map(example -> example.imageFile().name())
                .containsExactly("gas_mask.png");
    }
}

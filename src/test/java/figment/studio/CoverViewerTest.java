package figment.studio;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.engine.borenstein.FragmentCover;
import figment.engine.setting.Settings;
import figment.format.Disk;
import figment.format.Png;
import figment.image.Mask;
import figment.image.Photo;
import figment.project.ImageAnnotation;
import figment.project.Project;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CoverViewerTest extends AbstractViewerTest {
    private static final int NEGATIVE_IMAGE_COUNT = 2;

    /** Creates a {@code borenstein-2002} project from the discs, with noise images as negative examples. */
    @Override
    protected Optional<Path> createProject() {
        Path imageDirectory = DiscFixture.writeImages(tempDirectory);
        for (int i = 0; i < NEGATIVE_IMAGE_COUNT; i++) {
            Disk.write(
                    imageDirectory.resolve("none-" + i + ".png"),
                    Png.rgb(new Photo(
                            DiscFixture.SIZE,
                            new Random(i).ints(DiscFixture.SIZE.area()).toArray())));
        }
        try (Project project = Project.create(tempDirectory.resolve("project"), imageDirectory, "disc")) {
            Method method = Method.BORENSTEIN_2002;
            project.setOptions(project.options()
                    .withMethod(method)
                    .withSettings(Settings.parse(Map.of("candidates", "60"), method.settings())));
            for (int i = 1; i < DiscFixture.IMAGE_COUNT + 2; i++) {
                project.annotations()
                        .save(
                                project.images().list().get(i),
                                ImageAnnotation.blank(DiscFixture.SIZE)
                                        .withImportedMask(
                                                i < DiscFixture.IMAGE_COUNT
                                                        ? DiscFixture.createMask(i)
                                                        : Mask.empty(DiscFixture.SIZE)));
            }
            return Optional.of(project.directory());
        }
    }

    @Test
    void listsDetectionsAtPointAndStepsBackWithoutChangingMask() {
        pressKeys(KeyCode.I);
        drag(70, 60);
        FragmentCover cover = getSegmentation().diagnostics().findCover().orElseThrow();
        long overlappingCount = cover.getDetections().stream()
                .filter(detection ->
                        detection.location().toBox(DiscFixture.SIZE).contains(70, 60))
                .count();
        assertThat(overlappingCount).isGreaterThan(1);
        assertThat(getText("#cover-point")).matches("\\d+ fragments here, [1-9]\\d* for object.*");
        Mask originalMask = getDisplayedMask();
        fireButton("#cover-back");
        assertThat(getText("#cover-step"))
                .startsWith("Step " + (cover.steps().size() - 1) + " of "
                        + cover.steps().size());
        assertThat(getDisplayedMask()).isSameAs(originalMask);
    }
}

package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.setting.Settings;
import figment.evaluation.EvaluationCase;
import figment.format.ModelFile;
import figment.format.NamedExample;
import figment.format.Reading;
import figment.format.dataset.DirectoryListing;
import figment.image.BoundingBox;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Photo;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.Project;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BorensteinMethodsTest {
    private static final Path SAMPLE_PROJECT = Path.of("sample-projects/horses");
    private static final Job JOB = Job.parallel();

    @TempDir
    static Path nonClassDirectory;

    private static List<NamedExample> horses;

    /** Crops the top-left corners of the sample images as non-class images. */
    @BeforeAll
    static void writeNonClassImages() throws IOException {
        horses = Project.read(SAMPLE_PROJECT, options -> options).examples();
        for (int i = 0; i < 10; i++) {
            BufferedImage image = ImageIO.read(horses.get(i).imageFile().file().toFile());
            ImageIO.write(
                    image.getSubimage(0, 0, image.getWidth() / 5, image.getHeight() / 2),
                    "png",
                    nonClassDirectory.resolve(i + ".png").toFile());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BORENSTEIN_2002", "BORENSTEIN_2004"})
    void segmentsHeldOutImagesRespectsScribblesAndRoundTrips(Method method) {
        List<Example> examples = new ArrayList<>(horses.subList(3, horses.size()));
        DirectoryListing.of(nonClassDirectory)
                .files()
                .forEach(imageFile -> examples.add(
                        NamedExample.withEmptyMask(imageFile, Reading.UNDECIDED.getPageChannelSelection())));
        Model model = method.learn(examples, Settings.parse(Map.of("candidates", "700"), method.settings()), JOB);
        double iou = horses.stream()
                .limit(3)
                .mapToDouble(horse -> EvaluationCase.evaluate(model, "", horse, Optional.empty(), 0, JOB)
                        .metrics()
                        .agreement()
                        .iou())
                .average()
                .orElseThrow();
        assertThat(iou).isGreaterThan(0.4);

        Photo image = horses.getFirst().image();
        Trimap scribbles = Trimap.blank(image.size())
                .painted(Capsule.disc(9, 9, 3), Label.OBJECT)
                .painted(
                        SpanRegion.of(new BoundingBox(
                                image.size().width() / 2, 0, 40, image.size().height())),
                        Label.BACKGROUND);
        Segmentation result = model.prepare(image, JOB).segment(scribbles, List.of(), JOB);
        assertThat(result.mask().isObject(9, 9)).isTrue();
        assertThat(result.mask().isObject(image.size().width() / 2, image.size().height() / 2))
                .isFalse();
        assertThat(result.diagnostics().findCover().orElseThrow().getDetections())
                .isNotEmpty();
        assertThat(Method.load(model.save())
                        .prepare(image, Job.serial())
                        .segment(scribbles, List.of(), Job.serial())
                        .probability()
                        .toGrayU8()
                        .data)
                .isEqualTo(result.probability().toGrayU8().data);
    }

    @ParameterizedTest
    @EnumSource(names = {"BORENSTEIN_2002", "BORENSTEIN_2004"})
    void trainingRequiresNonClassImages(Method method, @TempDir Path directory) {
        CommandResult result = CommandResult.execute(
                "train", SAMPLE_PROJECT, "--method", method.id(), "--out", directory.resolve("m"));
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.listFailures()).singleElement().asString().contains("--non-class");
    }

    @Test
    void projectReportsMissingNonClassImages(@TempDir Path directory) {
        Path project = Project.copy(SAMPLE_PROJECT, directory.resolve("project"));
        try (Project openProject = Project.open(project)) {
            openProject.setOptions(openProject.options().withMethod(Method.BORENSTEIN_2002));
        }
        assertThat(CommandResult.execute("export", project, "--all", "--out", directory.resolve("a"))
                        .err())
                .anyMatch(line -> line.contains("images without the object"));
        assertThat(CommandResult.execute("segment", project, "--out", directory.resolve("b"))
                        .err())
                .anyMatch(line -> line.contains("images without the object"));
    }

    @Test
    void borenstein2004TrainsWithoutMasksAndWarnsOfImagePatches(@TempDir Path directory) {
        Path modelFile = directory.resolve("m");
        CommandResult result = CommandResult.execute(
                "train",
                SAMPLE_PROJECT.resolve("images"),
                "--method",
                "borenstein-2004",
                "--non-class",
                nonClassDirectory,
                "--set",
                "candidates=600",
                "--out",
                modelFile);
        assertThat(result.listFailures()).isEmpty();
        assertThat(result.err()).contains(ModelFile.IMAGE_PATCH_WARNING);
        EvaluationCase evaluation = EvaluationCase.evaluate(
                ModelFile.read(modelFile).model(), "", horses.getFirst(), Optional.empty(), 0, JOB);
        assertThat(evaluation.metrics().agreement().accuracy()).isGreaterThan(0.7);
        assertThat(evaluation.metrics().agreement().iou()).isGreaterThan(0.25);
    }
}

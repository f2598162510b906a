package figment.cli;

import static figment.cli.CommandResult.execute;
import static org.assertj.core.api.Assertions.assertThat;

import figment.format.Disk;
import figment.format.Png;
import figment.format.codec.MaskPngReader;
import figment.image.Agreement;
import figment.project.FieldFixture;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shares one model, which is trained on the strokes of one 16-bit image. */
class SparseTrainingTest {
    @TempDir
    static Path directory;

    private static Path modelFile;
    private static CommandResult training;

    @BeforeAll
    static void trainModel() {
        for (int index = 0; index < 2; index++)
            FieldFixture.write16BitImage(directory.resolve("train/images/" + index + ".png"), index);
        Disk.write(directory.resolve("train/strokes/0.png"), Png.grey(FieldFixture.createStrokes()));
        modelFile = directory.resolve("model.figment");
        training = execute(
                "train",
                directory.resolve("train"),
                "--trimaps",
                directory.resolve("train/strokes"),
                "--out",
                modelFile);

        FieldFixture.writeImages(directory.resolve("mixed"));
        FieldFixture.write16BitImage(directory.resolve("mixed/images/2.png"), 2);
        for (int index = 0; index < FieldFixture.IMAGE_COUNT; index++)
            Disk.write(directory.resolve("mixed/masks/" + index + ".png"), Png.grey(FieldFixture.createMask(index)));
    }

    @Test
    void trainReportsStrokesAndConfiguration() {
        assertThat(training.exitCode()).as("%s", training).isZero();
        assertThat(String.join("\n", training.err()))
                .contains("on 1 image (1 with strokes only)", "Stages: network", "no trimap", "1.png");
    }

    @Test
    void segmentNamesIncompatibleImagesAndContinues() {
        Path output = directory.resolve("output");
        CommandResult result =
                execute("segment", directory.resolve("mixed/images"), "--model", modelFile, "--out", output);

        assertIncompatibleImagesNamed(result);
        assertThat(Agreement.computeIou(MaskPngReader.readMask(output.resolve("2.png")), FieldFixture.createMask(2)))
                .isGreaterThan(0.6);
    }

    @Test
    void evaluateNamesIncompatibleImagesAndContinues() {
        CommandResult result = execute("evaluate", directory.resolve("mixed"), "--model", modelFile);

        assertIncompatibleImagesNamed(result);
        assertThat(result.out()).anyMatch(line -> line.contains("2.png"));
    }

    private static void assertIncompatibleImagesNamed(CommandResult result) {
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.listFailures())
                .satisfiesExactly(
                        first -> assertThat(first).contains("0.png: cannot be segmented", "1 channel"),
                        second -> assertThat(second).contains("1.png: cannot be segmented"));
    }

    @Test
    void trimapsRequireStandardMethod() {
        CommandResult result = execute(
                "train",
                directory.resolve("train"),
                "--trimaps",
                directory.resolve("train/strokes"),
                "--method",
                "shotton-2004",
                "--out",
                directory.resolve("other.figment"));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).anyMatch(line -> line.contains("requires the standard method"));
    }
}

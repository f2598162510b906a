package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.Method;
import figment.format.Disk;
import figment.format.ModelFile;
import figment.format.Png;
import figment.format.TestFiles;
import figment.image.Capsule;
import figment.image.Label;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShottonStrokesTest {
    @TempDir
    Path directory;

    private Path dataset;
    private Path trimaps;

    /** Only image 0 has a trimap, and it marks the background pixel (3, 44) as object. */
    @BeforeEach
    void writeDataset() {
        dataset = directory.resolve("set");
        trimaps = directory.resolve("trimaps");
        TestFiles.writeImages(dataset.resolve("images"), 2);
        TestFiles.writeMasks(dataset.resolve("masks"), 2);
        Disk.write(
                trimaps.resolve("0.png"),
                Png.grey(TestFiles.createScribbles(0).painted(Capsule.disc(3, 44, 2), Label.OBJECT)));
    }

    @Test
    void paintedPixelsHoldUnlessSoftStrokesAreRequested() throws IOException {
        Path model = trainModel();
        assertThat(segmentPaintedPixel(model, "default")).isEqualTo(255);
        assertThat(segmentPaintedPixel(model, "soft", "--set", "firm-strokes=false"))
                .isZero();
    }

    @Test
    void storedSoftStrokesApplyOnlyIfTheyWereRequested() throws IOException {
        assertThat(segmentPaintedPixel(trainModel("--set", "firm-strokes=false"), "soft"))
                .isZero();
        Path versionOneModel = Path.of("src/test/resources/stored-v1/models/shotton-2004.figment");
        assertThat(ModelFile.read(versionOneModel).model().settings().get(Method.FIRM_STROKES))
                .isTrue();
    }

    @Test
    void imageWithoutStrokesIsRefusedByName() {
        Path model = trainModel();
        Path out = directory.resolve("out");
        CommandResult segment = CommandResult.execute(
                "segment", dataset.resolve("images"), "--model", model, "--trimaps", trimaps, "--out", out);
        CommandResult evaluate = CommandResult.execute("evaluate", dataset, "--model", model, "--trimaps", trimaps);

        for (CommandResult result : new CommandResult[] {segment, evaluate}) {
            assertThat(result.exitCode()).isEqualTo(1);
            assertThat(result.listFailures())
                    .singleElement()
                    .asString()
                    .endsWith("1.png: has no strokes or trimap, which shotton-2004 requires");
        }
        assertThat(out.resolve("0.png")).exists();
        assertThat(out.resolve("1.png")).doesNotExist();
    }

    private Path trainModel(String... options) {
        Path model = directory.resolve("m.figment");
        execute(
                options,
                "train",
                dataset,
                "--out",
                model,
                "--method",
                "shotton-2004",
                "--set",
                "shapes=4",
                "--set",
                "working-side=60");
        return model;
    }

    private int segmentPaintedPixel(Path model, String outputName, String... options) throws IOException {
        Path out = directory.resolve(outputName);
        execute(
                options,
                "segment",
                dataset.resolve("images/0.png"),
                "--model",
                model,
                "--trimaps",
                trimaps,
                "--out",
                out);
        return ImageIO.read(out.resolve("0.png").toFile()).getRaster().getSample(3, 44, 0);
    }

    private static void execute(String[] options, Object... arguments) {
        assertThat(CommandResult.execute(Stream.concat(Stream.of(arguments), Stream.of(options))
                                .toArray())
                        .listFailures())
                .isEmpty();
    }
}

package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.format.Disk;
import figment.format.Png;
import figment.format.TestFiles;
import figment.image.Mask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class EvaluateCommandTest {
    @TempDir
    Path directory;

    private Path dataset;
    private Path trimaps;

    @BeforeEach
    void writeDataset() {
        dataset = directory.resolve("set");
        TestFiles.writeImages(dataset.resolve("images"), 3);
        TestFiles.writeMasks(dataset.resolve("masks"), 3);
        trimaps = directory.resolve("trimaps");
        for (int i = 0; i < 3; i++) Disk.write(trimaps.resolve(i + ".png"), Png.grey(TestFiles.createScribbles(i)));
    }

    @Test
    void metricsMatchMasksWrittenBySegment() throws IOException {
        Path model = directory.resolve("m.figment");
        CommandResult.execute("train", dataset, "--out", model, "--method", "shotton-2004");
        CommandResult.execute(
                "segment",
                dataset.resolve("images"),
                "--model",
                model,
                "--trimaps",
                trimaps,
                "--out",
                directory.resolve("out"));

        CommandResult result =
                CommandResult.execute("evaluate", dataset, "--model", model, "--trimaps", trimaps, "--json");

        JsonNode images =
                new JsonMapper().readTree(String.join("", result.out())).get("images");
        assertThat(images).hasSize(3);
        for (int i = 0; i < 3; i++) {
            Path maskFile =
                    directory.resolve("out").resolve(images.get(i).get("image").asString());
            var raster = ImageIO.read(maskFile.toFile()).getRaster();
            Mask truth = TestFiles.createDiscMask(i);
            double[] counts = new double[3];
            for (int y = 0; y < raster.getHeight(); y++) {
                for (int x = 0; x < raster.getWidth(); x++)
                    counts[(raster.getSample(x, y, 0) + truth.get(x, y)) / 255]++;
            }
            assertThat(images.get(i).get("iou").asDouble())
                    .isCloseTo(counts[2] / (counts[1] + counts[2]), within(1e-9));
            assertThat(images.get(i).get("accuracy").asDouble())
                    .isCloseTo(1 - counts[1] / TestFiles.SIZE.area(), within(1e-9));
        }
    }

    @Test
    void crossValidationScoresEachImageOnceAndClicksAddColumns() {
        CommandResult result = CommandResult.execute("evaluate", dataset, "--method", "shotton-2004", "--clicks", 2);

        assertThat(result.out()).hasSize(5).doesNotHaveDuplicates().allMatch(line -> line.split("\t").length == 6);
        assertThat(result.out().getFirst()).isEqualTo("image\tiou\taccuracy\tboundary\tiou@1\tiou@2");
    }

    @Test
    void reportEscapesHtmlAndRequiresOverwriteOption() throws IOException {
        Path renamedDataset = Files.move(dataset, directory.resolve("a&b"));
        Path report = directory.resolve("report.html");

        assertThat(CommandResult.execute(
                                "evaluate",
                                renamedDataset,
                                "--method",
                                "shotton-2004",
                                "--trimaps",
                                trimaps,
                                "--report",
                                report)
                        .exitCode())
                .isZero();

        assertThat(report)
                .content()
                .contains("Figment on a&amp;b", "data:image/png;base64,")
                .doesNotContain("http");
        assertThat(CommandResult.execute("evaluate", renamedDataset, "--report", report)
                        .listFailures())
                .singleElement()
                .asString()
                .contains("--overwrite");
    }
}

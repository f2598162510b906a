package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.TestFiles;
import figment.image.Size;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
    private static Path model;

    @TempDir
    Path directory;

    @BeforeAll
    static void writeModel(@TempDir Path modelDirectory) {
        model = TestFiles.writeModel(modelDirectory.resolve("discs.figment"));
    }

    private static void assertOneFailure(CommandResult result, String... expectedSubstrings) {
        assertThat(result.exitCode()).isOne();
        assertThat(result.listFailures()).singleElement().asString().contains(expectedSubstrings);
        assertThat(result.err()).noneMatch(line -> line.contains("Exception"));
    }

    private CommandResult runSegment(Object... extraArguments) {
        Object[] baseArguments = {"segment", directory.resolve("in"), "--out", directory.resolve("out")};
        Object[] arguments = Arrays.copyOf(baseArguments, baseArguments.length + extraArguments.length);
        System.arraycopy(extraArguments, 0, arguments, baseArguments.length, extraArguments.length);
        return CommandResult.execute(arguments);
    }

    @Test
    void reportsMissingInputPath() {
        assertOneFailure(runSegment("--model", model), "in", "no such");
    }

    @Test
    void continuesBatchAfterUnreadableImage() {
        TestFiles.writeImages(directory.resolve("in"), 2);
        TestFiles.write(directory.resolve("in/broken.jpg"), "not an image");

        CommandResult result = runSegment("--model", model);

        assertOneFailure(result, "broken.jpg");
        assertThat(result.out()).hasSize(2);
        assertThat(TestFiles.hashFiles(directory.resolve("out"))).hasSize(2);
    }

    @Test
    void reportsBothSizesOnTrimapSizeMismatch() throws IOException {
        TestFiles.writeImages(directory.resolve("in"), 2);
        String name =
                TestFiles.hashFiles(directory.resolve("in")).keySet().iterator().next();
        BufferedImage trimap = TestFiles.createBufferedImage(
                BufferedImage.TYPE_BYTE_GRAY, new Size(10, 30), (x, _) -> x < 5 ? 0 : 128);
        TestFiles.write(Files.createDirectory(directory.resolve("trimaps")).resolve(name), "png", trimap);

        CommandResult result = runSegment("--model", model, "--trimaps", directory.resolve("trimaps"));

        assertOneFailure(result, name, new Size(10, 30).toString(), TestFiles.SIZE.toString());
        assertThat(result.out()).hasSize(1);
    }

    @Test
    void writesNoModelForEmptyTrainingSet() {
        TestFiles.writeImages(directory.resolve("set/images"), 2);

        assertOneFailure(
                CommandResult.execute("train", directory.resolve("set"), "--out", directory.resolve("m")),
                "no images with masks");
        assertThat(directory.resolve("m")).doesNotExist();
    }

    @Test
    void reportsTruncatedModelFile() throws IOException {
        TestFiles.writeImages(directory.resolve("in"), 1);
        byte[] modelBytes = Files.readAllBytes(model);
        Path truncatedModel =
                Files.write(directory.resolve("half.figment"), Arrays.copyOf(modelBytes, modelBytes.length / 2));

        assertOneFailure(runSegment("--model", truncatedModel), "half.figment");
    }

    @Test
    void exitsWithCodeTwoOnUsageError() {
        assertThat(runSegment("--no-such-option").exitCode()).isEqualTo(2);
    }
}

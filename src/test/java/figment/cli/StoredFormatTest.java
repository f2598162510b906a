package figment.cli;

import static org.assertj.core.api.Assertions.assertThat;

import figment.format.ModelFile;
import figment.format.NamedFile;
import figment.project.Project;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A project and models of format version 1 must open in every release, and give the outputs stored beside them. */
class StoredFormatTest {
    private static final Path FIXTURE = Path.of("src/test/resources/stored-v1");
    private static final Path EXPECTED = FIXTURE.resolve("expected");
    private static final Set<String> PREDICTED_IMAGES = Set.of("horse-10", "horse-11");
    private static final double MIN_PREDICTION_IOU = 0.98;

    @TempDir
    Path directory;

    private Path project;
    private Path outputDirectory;

    @BeforeEach
    void copyProject() {
        project = Project.copy(FIXTURE.resolve("project"), directory.resolve("project"));
        outputDirectory = directory.resolve("out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mask", "mask-all"})
    void exportsStoredMasks(String exportName) throws IOException {
        export(exportName);

        List<String> names = listNames(EXPECTED.resolve(exportName), ".png");
        assertThat(listNames(outputDirectory, ".png")).isEqualTo(names);
        for (String name : names) {
            double iou = computeIou(outputDirectory.resolve(name), EXPECTED.resolve(exportName, name));
            assertThat(iou).as(name).isGreaterThanOrEqualTo(isPredicted(name) ? MIN_PREDICTION_IOU : 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv-all"})
    void exportsStoredMeasurements(String exportName) throws IOException {
        export(exportName);

        for (String table : List.of("images.csv", "objects.csv")) {
            Path expected = EXPECTED.resolve(exportName, table);
            List<String> columns = splitRow(Files.readAllLines(expected).getFirst());
            assertThat(readColumns(outputDirectory.resolve(table), columns)).isEqualTo(readColumns(expected, columns));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"standard", "shotton-2004", "borenstein-2002", "borenstein-2004"})
    void storedModelPredictsStoredMask(String method) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("segment", project.resolve("images/horse-11.jpg")));
        arguments.addAll(List.of("--model", getModelFile(method), "--out", outputDirectory));
        if (method.equals("shotton-2004"))
            arguments.addAll(List.of("--trimaps", FIXTURE.resolve("trimaps"), "--set", "firm-strokes=true"));

        assertThat(CommandResult.execute(arguments.toArray()).exitCode()).isZero();

        Path expected = EXPECTED.resolve("models", method, "horse-11.png");
        assertThat(computeIou(outputDirectory.resolve("horse-11.png"), expected))
                .isGreaterThanOrEqualTo(MIN_PREDICTION_IOU);
    }

    @ParameterizedTest
    @ValueSource(strings = {"standard", "shotton-2004", "borenstein-2002", "borenstein-2004"})
    void rewritingModelKeepsArchiveEntries(String method) throws IOException {
        Path rewritten = directory.resolve("rewritten.figment");

        ModelFile.read(getModelFile(method)).write(rewritten);

        assertThat(listArrayChecksums(rewritten)).containsAll(listArrayChecksums(getModelFile(method)));
    }

    @Test
    void rewritingProjectKeepsJsonKeysAndValues() throws IOException {
        try (Project opened = Project.open(project)) {
            opened.setOptions(opened.options());
            for (NamedFile entry : opened.images().list())
                opened.annotations().save(entry, opened.annotations().read(entry));
        }

        Path original = FIXTURE.resolve("project");
        assertThat(readJson(project.resolve("project.json"))).isEqualTo(readJson(original.resolve("project.json")));
        for (String name : listNames(original.resolve("state"), ".json")) {
            assertThat(readJson(project.resolve("state", name)))
                    .as(name)
                    .isEqualTo(readJson(original.resolve("state", name)));
        }
    }

    /** Runs the export whose expected output is in the directory {@code exportName}. */
    private void export(String exportName) {
        List<Object> arguments = new ArrayList<>(List.of("export", project, "--out", outputDirectory));
        arguments.addAll(List.of("--format", exportName.replace("-all", "")));
        if (exportName.endsWith("-all")) arguments.add("--all");
        assertThat(CommandResult.execute(arguments.toArray()).exitCode()).isZero();
    }

    private static Path getModelFile(String method) {
        return FIXTURE.resolve("models", method + ".figment");
    }

    private static boolean isPredicted(String text) {
        return PREDICTED_IMAGES.stream().anyMatch(text::contains);
    }

    private static List<String> listNames(Path directory, String extension) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> listArrayChecksums(Path modelFile) throws IOException {
        try (ZipFile zip = new ZipFile(modelFile.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.getName().equals("model.json"))
                    .map((ZipEntry entry) -> entry.getName() + " " + entry.getCrc())
                    .toList();
        }
    }

    /** Reads a JSON object without its {@code revision}, which counts saves. */
    private static JsonNode readJson(Path file) {
        return ((ObjectNode) new JsonMapper().readTree(file)).without("revision");
    }

    /** Reads the named columns of every row, except the rows of predicted images. */
    private static List<List<String>> readColumns(Path table, List<String> columns) throws IOException {
        List<String> lines = Files.readAllLines(table);
        List<String> header = splitRow(lines.getFirst());
        return lines.stream()
                .filter(line -> !isPredicted(line))
                .map(StoredFormatTest::splitRow)
                .map(row -> columns.stream()
                        .map(name -> row.get(header.indexOf(name)))
                        .toList())
                .toList();
    }

    private static List<String> splitRow(String line) {
        return Arrays.asList(line.replace("\uFEFF", "").split(",", -1));
    }

    /** Decodes with ImageIO, independently of Figment's reader. Two empty masks have an IoU of 1. */
    private static double computeIou(Path actualFile, Path expectedFile) throws IOException {
        int[] actual = readSamples(actualFile), expected = readSamples(expectedFile);
        assertThat(actual).hasSameSizeAs(expected);
        long intersection = IntStream.range(0, actual.length)
                .filter(i -> actual[i] != 0 && expected[i] != 0)
                .count();
        long union = IntStream.range(0, actual.length)
                .filter(i -> actual[i] != 0 || expected[i] != 0)
                .count();
        return union == 0 ? 1 : (double) intersection / union;
    }

    private static int[] readSamples(Path file) throws IOException {
        Raster raster = ImageIO.read(file.toFile()).getRaster();
        return raster.getSamples(0, 0, raster.getWidth(), raster.getHeight(), 0, (int[]) null);
    }
}

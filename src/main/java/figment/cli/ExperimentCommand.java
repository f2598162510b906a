package figment.cli;

import figment.engine.setting.Setting;
import figment.evaluation.experiment.Experiment;
import figment.evaluation.experiment.ExperimentData;
import figment.evaluation.experiment.ExperimentReport;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedExample;
import figment.format.dataset.TrimapDirectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment experiment}: runs an {@link Experiment} and writes its HTML report and CSV table. */
@Command(
        name = "experiment",
        description = "Reproduce an experiment from Shotton's 2004 report.",
        footer = {"", "Writes NAME.html and NAME.csv."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExperimentCommand extends Subcommand {
    @Parameters(
            paramLabel = "NAME",
            description = "fragments, shapes, convergence, specificity, dictionary, appearance or methods.")
    private Experiment experiment;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            order = 1,
            description = "A directory with train/ and val/, or one dataset, which is split in half.")
    private Path dataDirectory;

    @Option(names = "--out", paramLabel = "DIR", required = true, order = 2, description = "The output directory.")
    private Path outputDirectory;

    @Option(
            names = "--non-class",
            paramLabel = "DIR",
            order = 3,
            description =
                    "Negative images, for fragments and methods. Default: non-class/ in or next to the --data directory.")
    private @Nullable Path nonClassDirectory;

    @Option(
            names = "--other",
            paramLabel = "DIR",
            order = 4,
            description = "A dataset of another class, for specificity; may be repeated.")
    private List<Path> otherClassDirectories = new ArrayList<>();

    @Option(names = "--overwrite", order = 5, description = "Replace existing output files.")
    private boolean overwrite;

    @Mixin
    private ImportOptions importOptions;

    @Override
    void run(CommandConsole console) {
        Path htmlFile = outputDirectory.resolve(Setting.formatValue(experiment) + ".html");
        Path csvFile = outputDirectory.resolve(Setting.formatValue(experiment) + ".csv");
        if (!overwrite) requireAbsent(htmlFile, csvFile);
        ExperimentReport report = experiment.run(loadData(console), console.createJob());
        Disk.write(htmlFile, report.page().toContent());
        Disk.write(csvFile, report.toCsv());
        console.closeProgressBar();
        console.printMessage("Wrote " + htmlFile + " and " + csvFile + ".");
    }

    private ExperimentData loadData(CommandConsole console) {
        Path testDirectory = getTestDirectory(dataDirectory);
        boolean hasSplit = !testDirectory.equals(dataDirectory);
        List<NamedExample> examples = loadPositiveExamples(testDirectory, console);
        List<NamedExample> trainingExamples =
                hasSplit ? loadPositiveExamples(dataDirectory.resolve("train"), console) : selectAlternate(examples, 0);
        List<NamedExample> testExamples = hasSplit ? examples : selectAlternate(examples, 1);
        if (testExamples.isEmpty())
            throw new FileException(
                    dataDirectory, "needs at least 2 images with masks: one for training and one for testing");
        Path trimapDirectory = testDirectory.resolve("trimaps");
        TrimapDirectory trimaps = experiment == Experiment.METHODS && Files.isDirectory(trimapDirectory)
                ? importOptions.openTrimaps(
                        trimapDirectory,
                        testExamples.stream().map(NamedExample::imageFile).toList(),
                        console)
                : TrimapDirectory.NONE;
        List<ExperimentData.OtherClassExamples> otherClasses = otherClassDirectories.stream()
                .map(other -> new ExperimentData.OtherClassExamples(
                        Disk.getFileName(Disk.toRealPath(other)),
                        loadPositiveExamples(getTestDirectory(other), console)))
                .toList();
        return new ExperimentData(
                Disk.getFileName(Disk.toRealPath(dataDirectory)),
                trainingExamples,
                testExamples,
                trimaps,
                loadNonClassExamples(console),
                otherClasses);
    }

    private static Path getTestDirectory(Path directory) {
        return Files.isDirectory(directory.resolve("train")) && Files.isDirectory(directory.resolve("val"))
                ? directory.resolve("val")
                : directory;
    }

    private List<NamedExample> loadPositiveExamples(Path source, CommandConsole console) {
        List<NamedExample> positives = TrainingData.load(source, importOptions, console).examples().stream()
                .filter(example -> example.mask().area() > 0)
                .toList();
        if (positives.isEmpty()) throw new FileException(source, "has no mask with foreground pixels");
        return positives;
    }

    private static List<NamedExample> selectAlternate(List<NamedExample> examples, int firstIndex) {
        return IntStream.range(0, examples.size())
                .filter(i -> i % 2 == firstIndex)
                .mapToObj(examples::get)
                .toList();
    }

    private List<NamedExample> loadNonClassExamples(CommandConsole console) {
        if (experiment != Experiment.FRAGMENTS && experiment != Experiment.METHODS) return List.of();
        Optional<Path> directory = Optional.ofNullable(nonClassDirectory)
                .or(() -> Stream.of(
                                dataDirectory.resolve("non-class"),
                                Disk.toRealPath(dataDirectory).resolveSibling("non-class"))
                        .filter(Files::isDirectory)
                        .findFirst());
        if (nonClassDirectory == null)
            directory.ifPresent(path -> console.printMessage("Using the non-class images from " + path + "."));
        return directory
                .map(path -> TrainingData.loadNonClassExamples(
                        path, importOptions.getReading().getPageChannelSelection(), console))
                .orElse(List.of());
    }
}

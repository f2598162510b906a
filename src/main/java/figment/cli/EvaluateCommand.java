package figment.cli;

import figment.cli.Subcommand.UsageException;
import figment.engine.Model;
import figment.evaluation.CrossValidation;
import figment.evaluation.EvaluationCase;
import figment.evaluation.EvaluationReport;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.ImageMetrics;
import figment.evaluation.MetricsSummary;
import figment.format.Disk;
import figment.format.ModelFile;
import figment.format.NamedExample;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MessageFormatting;
import figment.format.io.ParallelFileProcessor;
import figment.image.Trimap;
import figment.job.Job;
import figment.job.ProgressListener;
import figment.project.ProjectOptions;
import figment.project.workflow.BatchPredictor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment evaluate}: computes metrics against ground-truth masks, for a model or by cross-validation. */
@Command(
        name = "evaluate",
        description = "Evaluate predicted masks against the ground truth.",
        footer = {"", "Prints a header, one row per image, and the mean. Each click adds an IoU column."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EvaluateCommand extends Subcommand {
    private static final int MAX_CLICKS = 100;

    @Parameters(paramLabel = "SOURCE", description = "A project, or a directory of images and masks.")
    private Path source;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            order = 1,
            description = "The model to evaluate. Default: 5-fold cross-validation of the method.")
    private @Nullable Path modelFile;

    @Option(
            names = "--trimaps",
            paramLabel = "DIR",
            order = 2,
            description = "Initial trimaps, matched to the images by name.")
    private @Nullable Path trimapDirectory;

    @Option(
            names = "--clicks",
            paramLabel = "N",
            order = 3,
            description = "Simulate N corrective clicks, each on the largest error region.")
    private int clickCount;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            order = 4,
            description = "Also write an HTML report with plots and overlays.")
    private @Nullable Path reportFile;

    @Option(names = "--json", order = 5, description = "Print JSON instead of a table.")
    private boolean json;

    @Option(names = "--overwrite", order = 6, description = "Replace the report if it exists.")
    private boolean overwrite;

    @Mixin
    private TrainingOptions trainingOptions;

    @Mixin
    private ImportOptions importOptions;

    private final Map<String, byte[]> overlayPngs = new ConcurrentHashMap<>();

    @Override
    void run(CommandConsole console) {
        validateOptions();
        Optional<Model> loadedModel = Optional.ofNullable(modelFile)
                .map(file -> trainingOptions.applyTo(ModelFile.read(file).model()));
        TrainingData trainingData = TrainingData.load(source, importOptions, console);
        TrimapDirectory trimaps = importOptions.openTrimaps(trimapDirectory, trainingData.getImageFiles(), console);
        List<ImageMetrics> imageMetrics = new ArrayList<>();
        CrossValidation.FoldEvaluator<NamedExample> evaluator = (model, testExamples, job) -> {
            ParallelFileProcessor processor = new ParallelFileProcessor(job, "Evaluating");
            Function<NamedExample, ImageMetrics> evaluateOne = example -> processor.runWithMemoryReservation(
                    example.imageFile().file(),
                    trainingData.options().selection(),
                    () -> evaluateExample(model, example, trimaps, job));
            imageMetrics.addAll(processor.map(testExamples, evaluateOne, console::reportFailure));
        };
        String description;
        if (loadedModel.isPresent()) {
            evaluator.evaluate(loadedModel.get(), trainingData.examples(), console.createJob());
            description = "A " + loadedModel.get().method().id() + " model, trained on "
                    + MessageFormatting.formatCount(loadedModel.get().exampleCount(), "image");
        } else {
            ProjectOptions options = trainingOptions.applyTo(trainingData.options());
            new CrossValidation(options.method(), options.settings())
                    .run(trainingData.examples(), console.createJob(), evaluator);
            description = "The " + options.method().id() + " method, cross-validated";
        }
        console.closeProgressBar();
        if (imageMetrics.isEmpty()) return;
        imageMetrics.sort(Comparator.comparing(ImageMetrics::imageName));
        MetricsSummary summary = new MetricsSummary(imageMetrics);
        if (json) MetricsPrinter.printJson(summary, console);
        else MetricsPrinter.printTable(summary, console);
        if (reportFile != null)
            writeReport(
                    reportFile,
                    summary,
                    description + (trimapDirectory == null ? ", with no strokes." : ", with trimaps."));
    }

    private void validateOptions() {
        if (clickCount < 0 || clickCount > MAX_CLICKS)
            throw new UsageException("--clicks must be between 0 and " + MAX_CLICKS + ", not " + clickCount);
        if (reportFile == null) return;
        if (!Disk.getFileName(reportFile).toLowerCase(Locale.ROOT).matches(".*\\.html?"))
            throw new UsageException("--report must end in .html, not '" + reportFile + "'");
        if (!overwrite) requireAbsent(reportFile);
    }

    private ImageMetrics evaluateExample(Model model, NamedExample example, TrimapDirectory trimaps, Job job) {
        Optional<Trimap> trimap = trimaps.readTrimap(example.imageFile());
        if (clickCount == 0 && trimap.map(Trimap::isBlank).orElse(true))
            BatchPredictor.requireStrokesOptional(model.method(), example.imageFile());
        String name = example.imageFile().name();
        EvaluationCase evaluation = EvaluationCase.evaluate(
                model, name, example, trimap, clickCount, job.reportingTo(ProgressListener.NONE));
        if (reportFile != null) overlayPngs.put(name, EvaluationReport.renderOverlay(evaluation));
        return evaluation.metrics();
    }

    private void writeReport(Path file, MetricsSummary summary, String description) {
        String title = "Figment on " + Disk.getFileName(Disk.toRealPath(source));
        HtmlPageBuilder page = EvaluationReport.createPage(
                title, description, summary, name -> out -> out.write(Objects.requireNonNull(overlayPngs.get(name))));
        Disk.write(file, page.toContent());
    }
}

package figment.cli;

import figment.cli.Subcommand.UsageException;
import figment.engine.Model;
import figment.engine.serialization.CorruptModelException;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.ImportOption;
import figment.format.ModelFile;
import figment.format.NamedFile;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.project.workflow.BatchPredictor;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment segment}: predicts and exports masks for images, image directories and projects. */
@Command(
        name = "segment",
        description = "Segment images and write the predicted masks.",
        footer = {
            "",
            "Prints one line per image: its path, its foreground fraction and, if the method estimates it, the predicted IoU."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SegmentCommand extends Subcommand {
    @Parameters(
            paramLabel = "INPUT",
            arity = "1..*",
            description = "An image, an image directory, or a project, which supplies its own strokes and model.")
    private List<Path> inputs;

    @Mixin
    private OutputOptions outputOptions;

    @Option(names = "--model", paramLabel = "MODEL", order = 2, description = "A model from 'figment train'.")
    private @Nullable Path modelFile;

    @Option(
            names = "--trimaps",
            paramLabel = "DIR",
            order = 3,
            description = "Trimaps, matched to the images by name: 0 background, 255 foreground, 128 unknown.")
    private @Nullable Path trimapDirectory;

    @Mixin
    private TrainingOptions trainingOptions;

    @Mixin
    private ImportOptions importOptions;

    private final List<Project> projects = new ArrayList<>();
    private final List<Path> inputDirectories = new ArrayList<>();
    private final Map<Path, NamedFile> images = new LinkedHashMap<>();

    @Override
    void run(CommandConsole console) {
        outputOptions.createExportRunner();
        Optional<ModelFile> loadedModelFile = Optional.ofNullable(modelFile).map(ModelFile::read);
        Optional<Model> model = loadedModelFile.map(file -> trainingOptions.applyTo(file.model()));
        for (Path input : inputs) {
            try {
                addInput(input, console);
            } catch (FileException e) {
                console.reportFailure(e);
            }
        }
        if (projects.isEmpty() && images.isEmpty()) return;
        if (!images.isEmpty() && model.isEmpty() && trimapDirectory == null) {
            throw new UsageException("images outside a project need --model or --trimaps");
        }
        TrimapDirectory trimaps = openTrimaps(console);
        List<ExportBatch> batches = new ArrayList<>();
        for (Project project : projects) batches.add(createProjectBatch(project, model, trimaps, console));
        if (!images.isEmpty()) batches.add(createImageBatch(loadedModelFile, model, trimaps, console.createJob()));
        try {
            outputOptions.writeBatch(
                    ExportBatch.merge(batches).withInputDirectories(inputDirectories),
                    exported -> printResult(exported, console),
                    console);
        } catch (CorruptModelException e) {
            // Some model corruption is detected only at inference time.
            throw modelFile == null ? e : new FileException(modelFile, "is a corrupt model: " + e.getMessage(), e);
        }
    }

    private void addInput(Path input, CommandConsole console) {
        if (Project.isProject(input)) {
            Project project = Project.read(
                    input,
                    options -> importOptions.applyTo(modelFile == null ? trainingOptions.applyTo(options) : options));
            project.getWarnings().forEach(console::printMessage);
            if (project.images().list().isEmpty()) throw new FileException(input, "contains no images");
            projects.add(project);
        } else if (Files.isDirectory(input)) {
            DatasetLayout layout = DatasetLayout.of(input);
            layout.images().warnings().forEach(console::printMessage);
            if (!layout.masks().isEmpty())
                console.printMessage("Skipped "
                        + MessageFormatting.formatCount(layout.masks().size(), "mask") + " in " + input + ".");
            List<NamedFile> imageFiles = layout.getImagesOutside(
                    trimapDirectory == null
                            ? List.of(outputOptions.getOutputDirectory())
                            : List.of(outputOptions.getOutputDirectory(), trimapDirectory));
            if (imageFiles.isEmpty()) throw new FileException(input, "contains no images");
            imageFiles.forEach(this::addImage);
            inputDirectories.add(input);
        } else {
            addImage(NamedFile.of(Disk.requireRegularFile(input)));
        }
    }

    private void addImage(NamedFile image) {
        images.putIfAbsent(image.file().toAbsolutePath().normalize(), image);
    }

    private TrimapDirectory openTrimaps(CommandConsole console) {
        List<NamedFile> imageFiles = Stream.concat(
                        projects.stream().flatMap(project -> project.images().list().stream()),
                        images.values().stream())
                .toList();
        return importOptions.openTrimaps(trimapDirectory, imageFiles, console);
    }

    private static ExportBatch createProjectBatch(
            Project project, Optional<Model> model, TrimapDirectory trimaps, CommandConsole console) {
        Job job = console.createJob();
        BatchPredictor predictor = BatchPredictor.using(() -> model.orElseGet(() -> project.model(job)));
        ExportBatch batch = project.exports().createBatch(predictor.with(trimaps), job);
        project.models().getUnreadableExamples().forEach(console::reportFailure);
        project.models().getTrainingFailure().ifPresent(console::printMessage);
        return batch;
    }

    private ExportBatch createImageBatch(
            Optional<ModelFile> file, Optional<Model> model, TrimapDirectory trimaps, Job job) {
        ProjectOptions options = importOptions.applyTo(
                model.isPresent() ? ProjectOptions.DEFAULT : trainingOptions.applyTo(ProjectOptions.DEFAULT));
        String className = importOptions
                .getReading()
                .getOption(ImportOption.LABEL)
                .or(() -> file.map(ModelFile::className))
                .orElse(options.className());
        return BatchPredictor.using(() -> model.orElseGet(() -> options.method().untrained(options.settings())))
                .with(trimaps)
                .createBatch(
                        List.copyOf(images.values()),
                        options.selection(),
                        className,
                        file.map(ModelFile::grouping).orElse(Grouping.PARTS),
                        job);
    }

    private void printResult(ExportRunner.ExportedImage exported, CommandConsole console) {
        Path file = exported.imageFile().file();
        Path workingDirectory = Disk.toRealPath(Path.of(""));
        boolean keepPath = images.containsKey(file.toAbsolutePath().normalize()) || !file.startsWith(workingDirectory);
        String path = (keepPath ? file : workingDirectory.relativize(file)).toString();
        String foregroundFraction = String.format(Locale.ROOT, "%.4f", exported.foregroundFraction());
        if (exported.confidence().isEmpty()) console.printResult(path, foregroundFraction);
        else
            console.printResult(
                    path,
                    foregroundFraction,
                    String.format(Locale.ROOT, "%.3f", exported.confidence().getAsDouble()));
    }
}

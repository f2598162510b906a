package figment.cli;

import figment.cli.Subcommand.UsageException;
import figment.engine.Method;
import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.ModelFile;
import figment.format.NamedExample;
import figment.format.codec.ImageExtensions;
import figment.format.io.MessageFormatting;
import figment.project.Project;
import figment.project.ProjectOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment train}: trains a model and writes it to a model file. */
@Command(name = "train", description = "Train a model on images with masks or strokes, and save it.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainCommand extends Subcommand {
    @Parameters(
            paramLabel = "SOURCE",
            description = "A project, or a directory of images and their masks or annotations.")
    private Path source;

    @Option(names = "--out", paramLabel = "MODEL", required = true, order = 1, description = "The model file to write.")
    private Path modelFile;

    @Option(
            names = "--non-class",
            paramLabel = "DIR",
            order = 2,
            description = "Negative images, which contain no object of the class.")
    private @Nullable Path nonClassDirectory;

    @Option(
            names = "--trimaps",
            paramLabel = "DIR",
            order = 3,
            description =
                    "Strokes, matched by name to the images that have no mask: 0 background, 255 foreground, 128 unlabeled.")
    private @Nullable Path trimapDirectory;

    @Option(names = "--overwrite", order = 4, description = "Replace the model file if it exists.")
    private boolean overwrite;

    @Mixin
    private TrainingOptions trainingOptions;

    @Mixin
    private ImportOptions importOptions;

    @Override
    void run(CommandConsole console) {
        if (Files.isDirectory(modelFile))
            throw new FileException(modelFile, "is a directory; --out must be a model file, such as horse.figment");
        if (ImageExtensions.isImage(Disk.getFileName(modelFile))
                || Disk.getFileName(modelFile).endsWith(".json")) {
            throw new UsageException("--out must not have an image or .json extension, but is '" + modelFile
                    + "'; use a name such as horse.figment");
        }
        if (!overwrite) requireAbsent(modelFile);
        TrainingData trainingData = loadTrainingData(console);
        ProjectOptions options = trainingOptions.applyTo(trainingData.options());
        List<NamedExample> examples = new ArrayList<>(trainingData.examples());
        if (nonClassDirectory != null)
            examples.addAll(TrainingData.loadNonClassExamples(nonClassDirectory, options.selection(), console));
        Model model = options.method().learn(List.copyOf(examples), options.settings(), console.createJob());
        Grouping grouping = trainingData
                .project()
                .map(opened -> opened.annotations().getGrouping())
                .orElseGet(() -> Grouping.inferFrom(trainingData.examples().stream()
                        .filter(example -> !example.isSparse())
                        .toList()));
        new ModelFile(model, options.className(), grouping).write(modelFile);
        console.closeProgressBar();
        printSummary(model, examples, options.className(), console);
    }

    private TrainingData loadTrainingData(CommandConsole console) {
        if (Project.isProject(source)) {
            if (trimapDirectory != null)
                throw new UsageException(
                        "--trimaps applies to a directory of images; a project trains on its own strokes");
            return TrainingData.loadProjectWithStrokes(source, importOptions, trainingOptions, console);
        }
        Method method = trainingOptions.applyTo(ProjectOptions.DEFAULT).method();
        if (trimapDirectory != null) {
            if (method != Method.STANDARD)
                throw new UsageException("--trimaps requires the standard method, not " + method.id());
            return TrainingData.loadWithTrimaps(source, trimapDirectory, importOptions, console);
        }
        if (!method.settings().contains(Method.LEARN_MASKS)) return TrainingData.load(source, importOptions, console);
        TrainingData trainingData =
                TrainingData.loadWithOptionalMasks(source, nonClassDirectory, importOptions, console);
        if (trainingData.options().settings().get(Method.LEARN_MASKS)
                && !trainingOptions.applyTo(trainingData.options()).settings().get(Method.LEARN_MASKS)) {
            throw new UsageException("learn-masks must be true when SOURCE has no masks");
        }
        return trainingData;
    }

    private void printSummary(Model model, List<NamedExample> examples, String className, CommandConsole console) {
        int sparseCount = (int) examples.stream().filter(NamedExample::isSparse).count();
        int maskCount = examples.size() - sparseCount;
        boolean usedStrokes = sparseCount > 0 && model.exampleCount() > maskCount;
        if (sparseCount > 0 && !usedStrokes) {
            console.printMessage("Skipped the strokes on " + MessageFormatting.formatCount(sparseCount, "image")
                    + ": the masks select the tree pipeline, which trains on complete masks only.");
        }
        String trainingSet = usedStrokes
                ? MessageFormatting.formatCount(examples.size(), "image") + " (" + sparseCount + " with strokes only)"
                : MessageFormatting.formatCount(maskCount, "image");
        console.printMessage("Trained '" + className + "' on " + trainingSet + " with "
                + model.method().id() + ", and wrote " + modelFile + ".");
        model.describe().configuration().forEach(line -> console.printMessage("  " + line));
        if (model.containsImagePatches()) console.printMessage(ModelFile.IMAGE_PATCH_WARNING);
    }
}

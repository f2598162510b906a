package figment.cli;

import figment.format.Dataset;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MessageFormatting;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.project.workflow.OutputExistsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment new}: creates a project for an image directory, and imports masks and trimaps. */
@Command(name = "new", description = "Create a project for an image directory, optionally importing masks.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CreateProjectCommand extends Subcommand {
    @Parameters(paramLabel = "PROJECT", description = "The project directory to create.")
    private Path projectDirectory;

    @Option(
            names = "--images",
            paramLabel = "DIR",
            required = true,
            order = 1,
            description = "The image directory. Images are referenced, not copied.")
    private Path imagesPath;

    @Option(
            names = "--masks",
            paramLabel = "DIR|FILE",
            order = 2,
            description =
                    "Masks or annotation files to import as accepted masks. Those that Figment exported unchecked become drafts.")
    private @Nullable Path masksPath;

    @Option(names = "--trimaps", paramLabel = "DIR", order = 3, description = "Trimaps to import as strokes.")
    private @Nullable Path trimapDirectory;

    @Option(
            names = "--overwrite",
            order = 4,
            description =
                    "Update an existing project: set its image directory, and replace the given masks and strokes. Other annotations are kept.")
    private boolean overwrite;

    @Mixin
    private TrainingOptions trainingOptions;

    @Mixin
    private ImportOptions importOptions;

    /** Validates all input before the first write, so that ambiguous or invalid input leaves no partial project. */
    @Override
    void run(CommandConsole console) {
        boolean projectExists = Project.isProject(projectDirectory);
        if (projectExists && !overwrite) throw new OutputExistsException(projectDirectory);
        DatasetLayout layout = DatasetLayout.of(Disk.toRealPath(imagesPath));
        Path imageDirectory = layout.imageDirectory();
        List<NamedFile> imageFiles = layout.getImagesOutside(Stream.of(projectDirectory, masksPath, trimapDirectory)
                .filter(Objects::nonNull)
                .toList());
        if (imageFiles.isEmpty()) {
            layout.images().warnings().forEach(console::printMessage);
            throw new FileException(imagesPath, "contains no images");
        }
        Project project = projectExists
                ? Project.open(projectDirectory)
                : Project.createOnFirstWrite(projectDirectory, imageDirectory);
        try {
            ProjectOptions options = trainingOptions.applyTo(importOptions.applyTo(project.options()));
            Optional<Dataset> dataset =
                    Optional.ofNullable(masksPath).map(path -> readMasks(path, imageFiles, console));
            TrimapDirectory trimaps = trimapDirectory == null
                    ? TrimapDirectory.NONE
                    : TrimapDirectory.open(trimapDirectory, imageFiles, importOptions.getReading());
            trimaps.checkUnambiguous(imageFiles);
            Optional<String> className = dataset.map(Dataset::className)
                    .orElse(importOptions.getReading().getOption(ImportOption.LABEL));

            project.setOptions(className.map(options::withClassName).orElse(options));
            project.images().replace(imageDirectory, imageFiles);
            project.getWarnings().forEach(console::printMessage);
            trimaps.getUnpairedFiles().forEach(console::reportSkipped);
            project.annotations()
                    .importStrokes(trimaps, project.images().list(), console.createJob())
                    .forEach(console::reportFailure);
            dataset.ifPresent(masks -> importMasks(masks, project, console));
            project.flush();
            console.closeProgressBar();
            console.printMessage((projectExists ? "Updated " : "Created ") + projectDirectory + ": "
                    + MessageFormatting.formatCount(project.images().list().size(), "image") + ", "
                    + project.annotations().countExamples()
                    + " with masks.");
        } finally {
            project.abandon();
        }
    }

    private static void importMasks(Dataset dataset, Project project, CommandConsole console) {
        project.annotations()
                .importMasks(dataset.examples(), console.createJob())
                .forEach(console::reportFailure);
        project.annotations()
                .importDrafts(dataset.uncheckedExamples(), console.createJob())
                .forEach(console::reportFailure);
    }

    private Dataset readMasks(Path path, List<NamedFile> imageFiles, CommandConsole console) {
        Dataset dataset = Dataset.of(imageFiles, path, importOptions.getReading(), console.createJob());
        TrainingData.reportProblems(dataset, console);
        if (!dataset.uncheckedExamples().isEmpty())
            console.printMessage(
                    "Found " + TrainingData.describeUncheckedMasks(dataset)
                            + ". An unchecked mask becomes a draft to accept in the studio, unless its image has a checked mask.");
        if (dataset.getAllExamples().isEmpty())
            throw new FileException(path, "has no mask that matches an image in --images");
        return dataset;
    }
}

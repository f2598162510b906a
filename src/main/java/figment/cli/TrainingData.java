package figment.cli;

import figment.engine.Method;
import figment.engine.setting.Settings;
import figment.format.Dataset;
import figment.format.FileException;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.DirectoryListing;
import figment.format.dataset.TrimapDirectory;
import figment.format.io.MessageFormatting;
import figment.project.ImageFileStatus;
import figment.project.Project;
import figment.project.ProjectOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The examples of a SOURCE argument, which is a project or a dataset directory. Every example has been decoded once;
 * unreadable ones are reported as failures and excluded.
 *
 * @param options the project's options, or else the defaults with the class name from the annotations, if any
 */
record TrainingData(List<NamedExample> examples, ProjectOptions options, Optional<Project> project) {
    static TrainingData load(Path source, ImportOptions importOptions, CommandConsole console) {
        if (Project.isProject(source))
            return filterReadable(fromProject(source, importOptions, Project::examples, console), source, console);
        return filterReadable(
                fromDataset(readDataset(source, importOptions, console), importOptions, console), source, console);
    }

    /** Loads a project's checked masks, and the strokes that train its model under {@code trainingOptions}. */
    static TrainingData loadProjectWithStrokes(
            Path source, ImportOptions importOptions, TrainingOptions trainingOptions, CommandConsole console) {
        Function<Project, List<NamedExample>> selector = project ->
                project.models().selectExamples(trainingOptions.applyTo(project.options()), console.createJob());
        return filterReadable(fromProject(source, importOptions, selector, console), source, console);
    }

    /** Loads a dataset directory. An image that has a trimap and no checked mask is a sparse example. */
    static TrainingData loadWithTrimaps(
            Path source, Path trimapDirectory, ImportOptions importOptions, CommandConsole console) {
        Dataset dataset = Dataset.in(source, List.of(trimapDirectory), importOptions.getReading(), console.createJob());
        reportProblems(dataset, console);
        List<NamedFile> unlabeledImages = Stream.concat(
                        dataset.imagesWithoutMask().stream(),
                        dataset.uncheckedExamples().stream().map(NamedExample::imageFile))
                .sorted()
                .toList();
        List<NamedFile> allImages = Stream.concat(
                        dataset.examples().stream().map(NamedExample::imageFile), unlabeledImages.stream())
                .toList();
        TrimapDirectory trimaps = TrimapDirectory.open(trimapDirectory, allImages, importOptions.getReading());
        trimaps.getUnpairedFiles().forEach(console::reportSkipped);
        trimaps.checkUnambiguous(unlabeledImages);
        ProjectOptions options = createOptions(dataset, importOptions);
        List<NamedExample> examples = new ArrayList<>(dataset.examples());
        List<NamedFile> skippedImages = new ArrayList<>();
        for (NamedFile image : unlabeledImages) {
            if (trimaps.hasTrimap(image))
                examples.add(NamedExample.withStrokes(
                        image,
                        options.selection(),
                        () -> trimaps.readTrimap(image).orElseThrow()));
            else skippedImages.add(image);
        }
        reportSkippedImages(skippedImages, "no checked mask and no trimap", console);
        return filterReadable(new TrainingData(examples, options, Optional.empty()), source, console);
    }

    /**
     * Loads a dataset directory for a method that supports {@link Method#LEARN_MASKS}. If the directory has no masks,
     * that setting is enabled and every image outside {@code nonClassDirectory} is an example.
     */
    static TrainingData loadWithOptionalMasks(
            Path source, @Nullable Path nonClassDirectory, ImportOptions importOptions, CommandConsole console) {
        Dataset dataset = readDataset(source, importOptions, console);
        if (!dataset.examples().isEmpty()
                || !dataset.failures().isEmpty()
                || dataset.imagesWithoutMask().isEmpty()) {
            return filterReadable(fromDataset(dataset, importOptions, console), source, console);
        }
        console.printMessage("There are no masks in " + source + ", so training estimates them without supervision.");
        ProjectOptions options = importOptions
                .applyTo(ProjectOptions.DEFAULT)
                .withSettings(Settings.DEFAULT.with(Method.LEARN_MASKS, true));
        List<NamedExample> examples = DatasetLayout.of(source)
                .getImagesOutside(nonClassDirectory == null ? List.of() : List.of(nonClassDirectory))
                .stream()
                .map(image -> NamedExample.withFullMask(image, options.selection()))
                .toList();
        return filterReadable(new TrainingData(examples, options, Optional.empty()), source, console);
    }

    private static TrainingData filterReadable(TrainingData data, Path source, CommandConsole console) {
        List<NamedExample> readableExamples =
                NamedExample.filterReadable(data.examples, console::reportFailure, console.createJob());
        if (readableExamples.isEmpty()) {
            String hint = data.project.isPresent()
                    ? "accept some in the studio, or import them"
                    : "put them in images/ and masks/, with matching file names";
            throw new FileException(source, "has no images with masks to train on; " + hint);
        }
        return new TrainingData(readableExamples, data.options, data.project);
    }

    /** Loads the images in {@code directory} as negative examples, with empty masks. */
    static List<NamedExample> loadNonClassExamples(
            Path directory, PageChannelSelection pageChannel, CommandConsole console) {
        DirectoryListing images = DirectoryListing.of(directory).filterImages();
        images.warnings().forEach(console::printMessage);
        if (images.files().isEmpty()) throw new FileException(directory, "contains no images");
        List<NamedExample> examples = images.files().stream()
                .map(image -> NamedExample.withEmptyMask(image, pageChannel))
                .toList();
        return NamedExample.filterReadable(examples, console::reportFailure, console.createJob());
    }

    List<NamedFile> getImageFiles() {
        return examples.stream().map(NamedExample::imageFile).toList();
    }

    private static TrainingData fromProject(
            Path source,
            ImportOptions importOptions,
            Function<Project, List<NamedExample>> selector,
            CommandConsole console) {
        Project project = Project.read(source, importOptions::applyTo);
        project.getWarnings().forEach(console::printMessage);
        List<NamedExample> examples = selector.apply(project);
        for (NamedFile entry : project.images().list()) {
            if (!project.annotations().getStatus(entry).isChecked()
                    || project.images().getFileStatus(entry) == ImageFileStatus.PRESENT) continue;
            console.reportFailure(project.images().getFileStatus(entry).toException(entry));
        }
        return new TrainingData(examples, project.options(), Optional.of(project));
    }

    private static Dataset readDataset(Path source, ImportOptions importOptions, CommandConsole console) {
        Dataset dataset = Dataset.in(source, importOptions.getReading(), console.createJob());
        reportProblems(dataset, console);
        if (dataset.uncheckedExamples().isEmpty()) return dataset;
        if (dataset.examples().isEmpty())
            throw new FileException(
                    source,
                    "has only " + describeUncheckedMasks(dataset)
                            + "; import the directory with 'figment new', and accept masks in the studio");
        console.printMessage("Skipped " + describeUncheckedMasks(dataset) + ".");
        return dataset;
    }

    private static TrainingData fromDataset(Dataset dataset, ImportOptions importOptions, CommandConsole console) {
        if (!dataset.examples().isEmpty()) reportSkippedImages(dataset.imagesWithoutMask(), "no mask", console);
        return new TrainingData(dataset.examples(), createOptions(dataset, importOptions), Optional.empty());
    }

    private static ProjectOptions createOptions(Dataset dataset, ImportOptions importOptions) {
        ProjectOptions options = importOptions.applyTo(ProjectOptions.DEFAULT);
        return dataset.className().map(options::withClassName).orElse(options);
    }

    private static void reportSkippedImages(List<NamedFile> images, String cause, CommandConsole console) {
        if (images.isEmpty()) return;
        List<String> names = images.stream().map(NamedFile::name).toList();
        console.printMessage("Skipped " + MessageFormatting.formatCount(names.size(), "image") + " with " + cause + " ("
                + MessageFormatting.abbreviateList(names) + ").");
    }

    /** Returns the count and the names of the unchecked masks in {@code dataset}, for a message. */
    static String describeUncheckedMasks(Dataset dataset) {
        List<String> names = dataset.uncheckedExamples().stream()
                .map(example -> example.imageFile().name())
                .toList();
        return MessageFormatting.formatCount(names.size(), "unchecked mask") + " exported by Figment ("
                + MessageFormatting.abbreviateList(names) + ")";
    }

    /** Reports the warnings, unpaired masks and failures of {@code dataset}. */
    static void reportProblems(Dataset dataset, CommandConsole console) {
        dataset.warnings().forEach(console::printMessage);
        dataset.unpairedMasks().forEach(console::reportSkipped);
        dataset.failures().forEach(console::reportFailure);
    }
}

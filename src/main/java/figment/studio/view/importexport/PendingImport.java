package figment.studio.view.importexport;

import figment.format.AmbiguousInputException;
import figment.format.Dataset;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.Png;
import figment.format.Reading;
import figment.format.dataset.TrimapDirectory;
import figment.format.export.Overlay;
import figment.format.io.MessageFormatting;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.ResizedPlane;
import figment.job.Job;
import figment.project.AnnotationStatus;
import figment.project.Project;
import figment.project.ProjectOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Masks or trimaps that have been read and paired with a project's images, but not yet imported.
 *
 * @param annotatedEntries paired images that already have a mask or strokes, which the import would replace
 * @param warnings files that could not be paired or read, with the causes, and other warnings
 * @param importer imports a subset of the paired images and returns the failures
 */
record PendingImport(
        List<NamedFile> pairedEntries,
        Set<NamedFile> annotatedEntries,
        List<String> warnings,
        BiFunction<NamedFile, Job, Png> previewRenderer,
        BiFunction<Set<NamedFile>, Job, List<FileException>> importer) {

    private static final int MAX_PREVIEW_PIXELS = 800 * 600;

    /** The type of annotation to import. */
    enum Kind {
        MASKS(
                "mask",
                "Choose a directory of masks or labelme files, or a COCO file. They pair with the images by name."),
        TRIMAPS("trimap", "Choose a directory of trimaps. They pair with the images by name, and become strokes.");

        final String noun;
        final String instructions;

        Kind(String noun, String instructions) {
            this.noun = noun;
            this.instructions = instructions;
        }
    }

    /** @throws AmbiguousInputException if {@code reading} lacks an option that the files require */
    static PendingImport read(Kind kind, Project project, Path sourcePath, Reading reading, Job job) {
        return kind == Kind.MASKS
                ? readMasks(project, sourcePath, reading, job)
                : readTrimaps(project, sourcePath, reading, job);
    }

    private static PendingImport readMasks(Project project, Path sourcePath, Reading reading, Job job) {
        Dataset dataset = Dataset.of(project.images().list(), sourcePath, reading, job);
        Map<NamedFile, NamedExample> masks =
                dataset.getAllExamples().stream().collect(Collectors.toMap(NamedExample::imageFile, mask -> mask));
        List<String> warnings = collectWarnings(
                sourcePath, dataset.failures(), dataset.unpairedMasks(), dataset.imagesWithoutMask(), Kind.MASKS);
        if (!dataset.uncheckedExamples().isEmpty())
            warnings.addFirst("Figment exported "
                    + MessageFormatting.formatCount(dataset.uncheckedExamples().size(), "mask")
                    + " unchecked. An unchecked mask becomes a draft, unless its image has a checked mask.");
        return new PendingImport(
                dataset.getAllExamples().stream().map(NamedExample::imageFile).toList(),
                masks.keySet().stream()
                        .filter(entry -> project.annotations().getStatus(entry) != AnnotationStatus.PREDICTED)
                        .collect(Collectors.toSet()),
                Stream.concat(dataset.warnings().stream(), warnings.stream()).toList(),
                (entry, previewJob) -> {
                    Photo image = project.images().read(entry);
                    Size size = computePreviewSize(image.size());
                    Mask mask = Objects.requireNonNull(masks.get(entry)).mask();
                    return Png.rgb(Overlay.render(image.resize(size), ResizedPlane.resizeMask(mask, size), previewJob));
                },
                (selectedEntries, importJob) -> {
                    dataset.className()
                            .filter(_ -> project.options().className().equals(ProjectOptions.DEFAULT.className()))
                            .ifPresent(
                                    name -> project.setOptions(project.options().withClassName(name)));
                    List<FileException> failures = new ArrayList<>(project.annotations()
                            .importMasks(filterSelected(dataset.examples(), selectedEntries), importJob));
                    failures.addAll(project.annotations()
                            .importDrafts(filterSelected(dataset.uncheckedExamples(), selectedEntries), importJob));
                    return failures;
                });
    }

    private static List<NamedExample> filterSelected(List<NamedExample> examples, Set<NamedFile> selectedEntries) {
        return examples.stream()
                .filter(example -> selectedEntries.contains(example.imageFile()))
                .toList();
    }

    private static PendingImport readTrimaps(Project project, Path sourcePath, Reading reading, Job job) {
        TrimapDirectory trimaps =
                TrimapDirectory.open(sourcePath, project.images().list(), reading);
        List<FileException> failures = new ArrayList<>();
        List<NamedFile> pairedEntries = new ArrayList<>();
        Set<NamedFile> annotatedEntries = new HashSet<>();
        List<NamedFile> entriesWithTrimap =
                project.images().list().stream().filter(trimaps::hasTrimap).toList();
        for (NamedFile entry : entriesWithTrimap) {
            job.checkpoint();
            try {
                var _ = trimaps.readTrimap(entry);
                if (!project.annotations().read(entry).strokes().isBlank()) annotatedEntries.add(entry);
                pairedEntries.add(entry);
            } catch (AmbiguousInputException e) {
                throw e;
            } catch (FileException e) {
                failures.add(e);
            }
        }
        List<NamedFile> unpairedEntries = project.images().list().stream()
                .filter(entry -> !trimaps.hasTrimap(entry))
                .toList();
        return new PendingImport(
                pairedEntries,
                annotatedEntries,
                collectWarnings(sourcePath, failures, trimaps.getUnpairedFiles(), unpairedEntries, Kind.TRIMAPS),
                (entry, _) -> {
                    Trimap trimap = trimaps.readTrimap(entry).orElseThrow();
                    return Png.grey(ResizedPlane.resizeTrimap(trimap, computePreviewSize(trimap.size())));
                },
                (selectedEntries, importJob) ->
                        project.annotations().importStrokes(trimaps, selectedEntries, importJob));
    }

    private static Size computePreviewSize(Size imageSize) {
        return imageSize.withArea(Math.min(imageSize.area(), MAX_PREVIEW_PIXELS));
    }

    /** Shortens paths to start at the source's file name, which leaves room for the cause. */
    private static List<String> collectWarnings(
            Path sourcePath,
            List<FileException> failures,
            List<FileException> unpairedFiles,
            List<NamedFile> unpairedEntries,
            Kind kind) {
        String pathPrefix =
                Disk.getParent(sourcePath) + sourcePath.getFileSystem().getSeparator();
        List<String> warnings = new ArrayList<>();
        Stream.concat(failures.stream(), unpairedFiles.stream())
                .forEach(failure -> warnings.add(failure.getMessage().replace(pathPrefix, "")));
        if (!unpairedEntries.isEmpty()) {
            warnings.add("No " + kind.noun + " for " + MessageFormatting.formatCount(unpairedEntries.size(), "image")
                    + " ("
                    + MessageFormatting.abbreviateList(
                            unpairedEntries.stream().map(NamedFile::name).toList()) + ").");
        }
        return warnings;
    }
}

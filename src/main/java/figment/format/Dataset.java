package figment.format;

import figment.format.annotation.Annotation;
import figment.format.annotation.ImportDiagnostics;
import figment.format.annotation.InstanceRaster;
import figment.format.codec.ImageExtensions;
import figment.format.dataset.AnnotationPairing;
import figment.format.dataset.AnnotationReader;
import figment.format.dataset.DatasetLayout;
import figment.format.dataset.MaskOrientationResolver;
import figment.format.io.MessageFormatting;
import figment.format.io.ParallelFileProcessor;
import figment.job.Job;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Images paired with masks or annotations from another tool. Each mask has been decoded once and validated against its
 * image's size. The factory methods throw {@link AmbiguousInputException} if the files have several interpretations.
 *
 * @param examples the image and mask pairs, sorted by name; pixels are loaded on demand
 * @param uncheckedExamples the pairs whose masks Figment exported without a user's check; they are not ground truth
 * @param imagesWithoutMask the images that no mask was paired with
 * @param unpairedMasks one exception, with the cause, for each mask that has no image
 * @param failures one exception for each file that cannot be read
 * @param warnings messages for the user about skipped files and inferred interpretations
 * @param className the class name in the annotations, if they have one
 */
public record Dataset(
        List<NamedExample> examples,
        List<NamedExample> uncheckedExamples,
        List<NamedFile> imagesWithoutMask,
        List<FileException> unpairedMasks,
        List<FileException> failures,
        List<String> warnings,
        Optional<String> className) {

    /** Reads a directory that contains both images and masks, in any supported layout. */
    public static Dataset in(Path directory, Reading reading, Job job) {
        return in(directory, List.of(), reading, job);
    }

    /** Reads a directory without its files under {@code excludedPaths}, such as a subdirectory of trimaps. */
    public static Dataset in(Path directory, List<Path> excludedPaths, Reading reading, Job job) {
        DatasetLayout layout = DatasetLayout.of(directory, excludedPaths);
        ImportDiagnostics diagnostics = new ImportDiagnostics(reading, directory);
        layout.images().warnings().forEach(diagnostics::recordWarning);
        List<NamedFile> images = layout.images().files();
        Job readJob = job.withProgressRange(0, 0.5);
        AnnotationPairing.Result result = new AnnotationPairing(images, diagnostics, readJob).readLayout(layout);
        if (result.isEmpty()) {
            // Fallback layout: NAME.png is the mask of NAME.jpg in the same directory.
            Set<String> nonPngStems = images.stream()
                    .filter(file -> !isPng(file))
                    .map(NamedFile::stem)
                    .collect(Collectors.toSet());
            Map<Boolean, List<NamedFile>> byIsMask = images.stream()
                    .collect(Collectors.partitioningBy(file -> isPng(file) && nonPngStems.contains(file.stem())));
            images = byIsMask.getOrDefault(false, List.of());
            result = new AnnotationPairing(images, diagnostics, readJob)
                    .readMasks(byIsMask.getOrDefault(true, List.of()));
        }
        if (result.isEmpty()) AnnotationReader.reportUnsupportedFiles(layout.annotations(), diagnostics, readJob);
        return validate(images, result, diagnostics, job.withProgressRange(0.5, 1));
    }

    /** Pairs {@code images} with {@code maskPath}: a directory of masks or annotation files, or one such file. */
    public static Dataset of(List<NamedFile> images, Path maskPath, Reading reading, Job job) {
        ImportDiagnostics diagnostics = new ImportDiagnostics(reading, maskPath);
        AnnotationPairing reader = new AnnotationPairing(images, diagnostics, job.withProgressRange(0, 0.5));
        return validate(images, reader.readPath(maskPath), diagnostics, job.withProgressRange(0.5, 1));
    }

    /** Returns the checked and the unchecked examples, sorted by name. */
    public List<NamedExample> getAllExamples() {
        return Stream.concat(examples.stream(), uncheckedExamples.stream())
                .sorted(Comparator.comparing(NamedExample::imageFile))
                .toList();
    }

    private static boolean isPng(NamedFile file) {
        return ImageExtensions.getExtension(file.name()).equals("png");
    }

    private static Dataset validate(
            List<NamedFile> images, AnnotationPairing.Result result, ImportDiagnostics diagnostics, Job job) {
        record ValidatedExample(NamedExample example, boolean hasTouchingInstances, boolean isUnchecked) {}
        PageChannelSelection selection = diagnostics.getReading().getPageChannelSelection();
        ParallelFileProcessor processor = new ParallelFileProcessor(job, "Pairing masks with images");
        MaskOrientationResolver orientations = new MaskOrientationResolver(diagnostics.getReading());
        List<ValidatedExample> validatedExamples = processor.map(
                result.annotationsByImage().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .toList(),
                pair -> processor.runWithMemoryReservation(pair.getKey().file(), selection, () -> {
                    ImageFile.Header header = ImageFile.readHeader(pair.getKey().file(), selection);
                    Annotation annotation = pair.getValue();
                    InstanceRaster raster = orientations.rasterize(annotation, header);
                    Path source = annotation.source().file();
                    orientations.add(raster, header, source);
                    return new ValidatedExample(
                            new NamedExample(
                                    pair.getKey(),
                                    selection,
                                    () -> orientations.toMask(
                                            orientations.rasterize(annotation, header), header, source)),
                            raster.hasTouchingInstances(),
                            raster.isUnchecked());
                }),
                diagnostics::recordFailure);
        orientations.requireDecided();

        List<String> mergedMaskNames = validatedExamples.stream()
                .filter(ValidatedExample::hasTouchingInstances)
                .map(validated -> validated.example().imageFile().name())
                .toList();
        if (!mergedMaskNames.isEmpty()) {
            diagnostics.recordWarning(
                    "Touching instances are merged in " + MessageFormatting.formatCount(mergedMaskNames.size(), "mask")
                            + " (" + MessageFormatting.abbreviateList(mergedMaskNames) + ").");
        }
        return new Dataset(
                validatedExamples.stream()
                        .filter(validated -> !validated.isUnchecked())
                        .map(ValidatedExample::example)
                        .toList(),
                validatedExamples.stream()
                        .filter(ValidatedExample::isUnchecked)
                        .map(ValidatedExample::example)
                        .toList(),
                images.stream()
                        .filter(image -> !result.annotationsByImage().containsKey(image))
                        .toList(),
                result.unpaired(),
                diagnostics.getFailures(),
                diagnostics.getWarnings(),
                diagnostics.getClassName());
    }
}

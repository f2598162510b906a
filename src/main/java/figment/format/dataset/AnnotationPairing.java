package figment.format.dataset;

import figment.format.AmbiguousInputException;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.annotation.Annotation;
import figment.format.annotation.ImportDiagnostics;
import figment.format.annotation.InstanceRaster;
import figment.format.codec.ImageExtensions;
import figment.format.dataset.LabelStudioBrushExport.Region;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the masks or annotations for a list of images, dispatches to their reader, and pairs them with the images. */
public final class AnnotationPairing {
    /**
     * The outcome of pairing.
     *
     * @param annotationsByImage one annotation for each image that has one
     * @param unpaired one exception, with the cause, for each mask or annotation that has no image
     */
    public record Result(Map<NamedFile, Annotation> annotationsByImage, List<FileException> unpaired) {
        static final Result EMPTY = new Result(Map.of(), List.of());

        public boolean isEmpty() {
            return annotationsByImage.isEmpty() && unpaired.isEmpty();
        }
    }

    /** The images, by the names that are used for pairing. */
    private final Map<NamedFile, NamedFile> imagesByPairingName = new LinkedHashMap<>();

    private final ImportDiagnostics diagnostics;
    private final Job job;

    /**
     * Images inside the path of {@code diagnostics} are paired by their names relative to it, like its masks, because
     * that shows which of its subdirectories they belong to.
     */
    public AnnotationPairing(List<NamedFile> images, ImportDiagnostics diagnostics, Job job) {
        this.diagnostics = diagnostics;
        this.job = job;
        Path root = diagnostics.getPath().toAbsolutePath().normalize();
        Path realRoot = Disk.toRealPath(root);
        for (NamedFile image : images) {
            Path file = image.file().toAbsolutePath().normalize();
            Path parent = file.startsWith(root) ? root : realRoot;
            boolean isInside = file.startsWith(parent) && !file.equals(parent);
            imagesByPairingName.put(isInside ? NamedFile.relativeTo(parent, file) : image, image);
        }
    }

    /** Reads the masks or annotations at {@code path}, a file or a directory. */
    public Result readPath(Path path) {
        if (Files.isDirectory(path)) {
            DatasetLayout layout = DatasetLayout.of(path);
            Result result = readLayout(layout);
            // The files in a dataset's images/ are not masks, even if it has no readable annotations.
            boolean isDataset =
                    !layout.masks().isEmpty() || !layout.imageDirectory().equals(path);
            if (result.isEmpty() && !isDataset)
                result = readMasks(layout.images()
                        .excludeFiles(List.copyOf(imagesByPairingName.values()))
                        .files());
            if (result.isEmpty()) AnnotationReader.reportUnsupportedFiles(layout.annotations(), diagnostics, job);
            return result;
        }
        List<NamedFile> singleFile = List.of(NamedFile.of(Disk.requireRegularFile(path)));
        if (ImageExtensions.isImage(Disk.getFileName(path))) return readMasks(singleFile);
        Result result = readAnnotationFiles(singleFile);
        if (result.isEmpty()) AnnotationReader.reportUnsupportedFiles(singleFile, diagnostics, job);
        if (!diagnostics.getFailures().isEmpty())
            throw diagnostics.getFailures().getFirst();
        if (result.isEmpty()) throw new FileException(path, "contains no annotations in a supported format");
        return result;
    }

    /**
     * Reads a layout's annotations. Masks that are named after their images take precedence over annotation files,
     * unless a class is selected by name.
     */
    public Result readLayout(DatasetLayout layout) {
        if (layout.masks().stream().anyMatch(LabelStudioBrushExport::isRegionFile)) return readMasks(layout.masks());
        if (!layout.hasMaskWithImageName() || diagnostics.getClassName().isPresent()) {
            Result result = readAnnotationFiles(layout.annotations());
            if (!result.isEmpty()) return result;
        }
        return readMasks(layout.masks());
    }

    /** Pairs label images with the images, and reads those that are paired. */
    public Result readMasks(List<NamedFile> files) {
        if (files.isEmpty()) return Result.EMPTY;
        if (files.stream().anyMatch(LabelStudioBrushExport::isRegionFile)) return readBrushExport(files);
        MaskPairing pairing = new MaskPairing(
                List.copyOf(imagesByPairingName.keySet()),
                files.stream().map(MaskName::new).toList(),
                diagnostics
                        .getClassName()
                        .filter(AnnotationPairing::mayNameMaskFiles)
                        .orElse(""),
                diagnostics::selectClass);
        List<NamedFile> pairedFiles = pairing.getMasksByImage().values().stream()
                .flatMap(List::stream)
                .map(MaskName::getFile)
                .sorted()
                .toList();
        Map<NamedFile, Annotation> annotationsByFile = new HashMap<>();
        for (Annotation annotation : pairing.isSelectedByUser()
                ? readSingleClassMasks(pairedFiles)
                : MaskSetReader.read(pairedFiles, diagnostics, job))
            annotationsByFile.put(annotation.source(), annotation);
        return createResult(pairing, name -> annotationsByFile.get(name.getFile()), List.of());
    }

    /** An annotated task with no region of the selected class has an empty mask. */
    private Result readBrushExport(List<NamedFile> files) {
        List<NamedFile> images = List.copyOf(imagesByPairingName.keySet());
        List<Region> regions = files.stream()
                .flatMap(file -> LabelStudioBrushExport.parseName(file).stream())
                .toList();
        List<FileException> unpairedTasks = new ArrayList<>();
        Map<MaskName, List<Region>> regionsByName = LabelStudioBrushExport.groupByImage(regions, images, unpairedTasks);
        Predicate<String> isSelectedClass =
                diagnostics.selectClass(regions.stream().map(Region::className).toList());
        Predicate<Region> isSelected = region -> isSelectedClass.test(region.className());
        Map<NamedFile, Annotation> annotationsByFile =
                readSingleClassMasks(regions.stream()
                                .filter(isSelected)
                                .map(Region::file)
                                .toList())
                        .stream()
                        .collect(Collectors.toMap(Annotation::source, annotation -> annotation));
        Map<MaskName, Annotation> annotationsByName = new HashMap<>();
        regionsByName.forEach((name, taskRegions) -> {
            List<Annotation> parts = taskRegions.stream()
                    .filter(isSelected)
                    .map(region -> annotationsByFile.get(region.file()))
                    .toList();
            if (parts.isEmpty()) annotationsByName.put(name, new Annotation(name.getFile(), InstanceRaster::new));
            else if (parts.stream().allMatch(Objects::nonNull))
                annotationsByName.put(name, MaskUnion.combine(parts, true));
        });
        MaskPairing pairing = new MaskPairing(images, List.copyOf(regionsByName.keySet()), "", _ -> _ -> true);
        return createResult(pairing, annotationsByName::get, unpairedTasks);
    }

    /** The classes {@code object} and {@code train} do not select {@code SegmentationObject/} or a split. */
    private static boolean mayNameMaskFiles(String className) {
        List<String> words = NameWords.split(className);
        return words.stream().noneMatch(NameWords::isAuxiliaryWord)
                && NameWords.findSplit(words).isEmpty();
    }

    /** Reads files whose names have answered {@link ImportOption#LABEL}, which so does not apply to their values. */
    private List<Annotation> readSingleClassMasks(List<NamedFile> files) {
        ImportDiagnostics fileDiagnostics =
                new ImportDiagnostics(diagnostics.getReading().without(ImportOption.LABEL), diagnostics.getPath());
        try {
            List<Annotation> annotations = MaskSetReader.read(files, fileDiagnostics, job);
            fileDiagnostics.getWarnings().forEach(diagnostics::recordWarning);
            fileDiagnostics.getFailures().forEach(diagnostics::recordFailure);
            return annotations;
        } catch (AmbiguousInputException e) {
            if (e.getOption() != ImportOption.LABEL) throw e;
            throw new FileException(
                    diagnostics.getPath(),
                    "has several kinds of masks, and those like "
                            + files.getFirst().name()
                            + " have several classes; move one kind to its own directory, and import that",
                    e);
        }
    }

    private Result readAnnotationFiles(List<NamedFile> files) {
        Map<MaskName, Annotation> annotationsByName = new LinkedHashMap<>();
        Map<Path, NamedFile> filesByPath = files.stream().collect(Collectors.toMap(NamedFile::file, file -> file));
        Set<String> imageNames = imagesByPairingName.keySet().stream()
                .map(image -> NameWords.removeDirectory(image.name()))
                .collect(Collectors.toSet());
        for (Annotation annotation :
                AnnotationReader.readFiles(excludeOtherCocoTasks(files), imageNames, diagnostics, job)) {
            NamedFile source = annotation.source();
            NamedFile file = filesByPath.getOrDefault(source.file(), source);
            boolean isNamedAfterImage = NameWords.getBaseName(source).startsWith(NameWords.getBaseName(file));
            annotationsByName.put(new MaskName(source, isNamedAfterImage ? "" : file.stem()), annotation);
        }
        if (annotationsByName.isEmpty()) return Result.EMPTY;
        MaskPairing pairing = new MaskPairing(
                List.copyOf(imagesByPairingName.keySet()), List.copyOf(annotationsByName.keySet()), "", names -> {
                    throw new FileException(
                            diagnostics.getPath(),
                            "has several kinds of annotation files ("
                                    + MessageFormatting.abbreviateList(List.copyOf(names))
                                    + "); move one kind to its own directory, and import that");
                });
        return createResult(pairing, annotationsByName::get, List.of());
    }

    /** COCO's {@code annotations/} directory repeats the images of {@code instances_*.json} for each other task. */
    private List<NamedFile> excludeOtherCocoTasks(List<NamedFile> files) {
        if (files.stream()
                .noneMatch(file -> NameWords.removeDirectory(file.name()).matches("instances_.*\\.json"))) return files;
        Map<Boolean, List<NamedFile>> filesByIsOtherTask = files.stream()
                .collect(Collectors.partitioningBy(file -> NameWords.removeDirectory(file.name())
                        .matches("(person_keypoints|captions|stuff|panoptic|image_info|labels)_.*\\.json")));
        List<String> skippedNames = filesByIsOtherTask.getOrDefault(true, List.of()).stream()
                .map(NamedFile::name)
                .toList();
        if (!skippedNames.isEmpty())
            diagnostics.recordWarning("Skipped " + MessageFormatting.formatCount(skippedNames.size(), "file")
                    + " for other tasks than instance segmentation (" + MessageFormatting.abbreviateList(skippedNames)
                    + ").");
        return filesByIsOtherTask.getOrDefault(false, List.of());
    }

    /** @param findAnnotation returns null for a file that cannot be read, whose image then gets no annotation */
    private Result createResult(
            MaskPairing pairing,
            Function<MaskName, @Nullable Annotation> findAnnotation,
            List<FileException> otherUnpaired) {
        pairing.getWarnings().forEach(diagnostics::recordWarning);
        Map<NamedFile, Annotation> annotationsByImage = new HashMap<>();
        pairing.getMasksByImage().forEach((image, names) -> {
            List<Annotation> parts =
                    names.stream().map(findAnnotation).filter(Objects::nonNull).toList();
            if (parts.size() == names.size())
                annotationsByImage.put(
                        imagesByPairingName.getOrDefault(image, image),
                        MaskUnion.combine(parts, pairing.hasAlternatives()));
        });
        return new Result(
                annotationsByImage,
                Stream.concat(otherUnpaired.stream(), pairing.getUnpaired().stream())
                        .toList());
    }
}

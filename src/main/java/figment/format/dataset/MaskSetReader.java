package figment.format.dataset;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.ImportOption;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.annotation.Annotation;
import figment.format.annotation.ImportDiagnostics;
import figment.format.annotation.InstanceRaster;
import figment.format.io.ParallelFileProcessor;
import figment.image.Size;
import figment.job.Job;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads a set of mask images. {@link EncodingEvidence} decides once for the set how file content becomes labels, and
 * {@link LabelInterpreter} what the labels mean.
 */
public final class MaskSetReader {
    private final ImportDiagnostics diagnostics;
    private final PageChannelSelection selection;

    /** @param binarySummary present if the file has at most one 8-bit gray label, which spares decoding it twice */
    private record MaskFile(NamedFile source, ClassList classList, Optional<LabelSummary> binarySummary) {}

    private MaskSetReader(ImportDiagnostics diagnostics) {
        this.diagnostics = diagnostics;
        selection = diagnostics.getReading().getPageChannelSelection();
    }

    /** Returns one annotation for each readable file. The files must be of one kind, such as all class images. */
    public static List<Annotation> read(List<NamedFile> files, ImportDiagnostics diagnostics, Job job) {
        return files.isEmpty() ? List.of() : new MaskSetReader(diagnostics).readFiles(files, job);
    }

    private List<Annotation> readFiles(List<NamedFile> files, Job job) {
        EncodingEvidence evidence = new EncodingEvidence();
        List<MaskFile> masks = collectEvidence(files, evidence, job.withProgressRange(0, 0.5));
        LabelEncoding encoding = evidence.resolve(
                diagnostics,
                masks.stream().map(MaskFile::classList).anyMatch(list -> !list.isEmpty() && !list.isPascalVoc()),
                masks.stream().anyMatch(mask -> mask.classList().hasColors()));
        LabelInterpreter interpreter = new LabelInterpreter(diagnostics);
        List<MaskFile> readableMasks = collectLabels(masks, encoding, interpreter, job.withProgressRange(0.5, 1));
        if (readableMasks.isEmpty()) return List.of();
        Optional<Boolean> isObjectWhite =
                diagnostics.getReading().getOption(ImportOption.OBJECT).map("white"::equals);
        LabelFile firstFile = LabelFile.read(readableMasks.getFirst().source().file(), selection);
        boolean isInverted = isObjectWhite.equals(Optional.of(encoding.isBackgroundWhite(firstFile)));
        LabelSemantics semantics = isInverted
                ? LabelSemantics.ofOneClass(diagnostics.getClassName(), label -> label > 0, false)
                : interpreter.resolve(files.stream().allMatch(MaskSetReader::isNamedAsInstances));
        return readableMasks.stream()
                .map(mask -> new Annotation(mask.source(), _ -> rasterize(mask, encoding, semantics, isObjectWhite)))
                .toList();
    }

    private List<MaskFile> collectEvidence(List<NamedFile> files, EncodingEvidence evidence, Job job) {
        record Result(MaskFile mask, EncodingEvidence.FileEvidence evidence) {}
        List<MaskFile> masks = new ArrayList<>();
        boolean hasDeclaredValues =
                diagnostics.getReading().getOption(ImportOption.MASK_VALUES).isPresent();
        ClassListLocator locator = new ClassListLocator(diagnostics.getPath());
        ParallelFileProcessor processor = new ParallelFileProcessor(job, "Reading masks");
        processor.forEach(
                files.stream()
                        .map(file -> new MaskFile(file, locator.findList(file.file()), Optional.empty()))
                        .toList(),
                mask -> processor.runWithMemoryReservation(mask.source().file(), selection, () -> {
                    LabelFile file = LabelFile.read(mask.source().file(), selection);
                    var fileEvidence =
                            EncodingEvidence.FileEvidence.of(file, mask.source().file(), hasDeclaredValues);
                    long[] values = fileEvidence.values();
                    boolean isBinary = values.length <= 2
                            && values[values.length - 1] <= LabelValue.WHITE
                            && file.palette().isEmpty()
                            && !file.isLossy();
                    Optional<LabelSummary> summary =
                            isBinary ? Optional.of(LabelSummary.of(file.values())) : Optional.empty();
                    return new Result(new MaskFile(mask.source(), mask.classList(), summary), fileEvidence);
                }),
                result -> {
                    masks.add(result.mask());
                    evidence.add(result.evidence());
                },
                diagnostics::recordFailure);
        return masks;
    }

    private List<MaskFile> collectLabels(
            List<MaskFile> masks, LabelEncoding encoding, LabelInterpreter interpreter, Job job) {
        List<MaskFile> readableMasks = new ArrayList<>();
        ParallelFileProcessor processor = new ParallelFileProcessor(job, "Reading masks");
        processor.forEach(
                masks,
                mask -> Map.entry(
                        mask,
                        mask.binarySummary()
                                .filter(_ -> encoding.preservesGrayLevels())
                                .orElseGet(() -> processor.runWithMemoryReservation(
                                        mask.source().file(), selection, () -> summarize(mask, encoding)))),
                result -> {
                    readableMasks.add(result.getKey());
                    interpreter.add(result.getValue(), result.getKey().classList());
                },
                diagnostics::recordFailure);
        return readableMasks;
    }

    private LabelSummary summarize(MaskFile mask, LabelEncoding encoding) {
        Path path = mask.source().file();
        return LabelSummary.of(
                encoding.decode(LabelFile.read(path, selection), path).mapLabels(mask.classList()::toClassValue));
    }

    private InstanceRaster rasterize(
            MaskFile mask, LabelEncoding encoding, LabelSemantics semantics, Optional<Boolean> isObjectWhite) {
        Path path = mask.source().file();
        LabelFile file = LabelFile.read(path, selection);
        LabelImage labels = encoding.decode(file, path);
        InstanceRaster raster = isObjectWhite.equals(Optional.of(encoding.isBackgroundWhite(file)))
                ? LabelSemantics.ofOneClass(diagnostics.getClassName(), label -> label == LabelValue.BACKGROUND, false)
                        .rasterize(labels, labels, mask.classList())
                : semantics.rasterize(
                        labels, readInstanceIds(path, labels.size()).orElse(labels), mask.classList());
        if (UncheckedMarker.isPresentIn(path)) {
            raster.markUnchecked();
            raster.markUpright();
        }
        return raster;
    }

    /** Reads the instance image that Pascal VOC, CVAT and Cityscapes keep beside a class image, if there is one. */
    private Optional<LabelImage> readInstanceIds(Path classFile, Size size) {
        String name = Disk.getFileName(classFile);
        Path instanceFile = classFile.resolveSibling(name.replaceFirst("_labelIds\\.png$", "_instanceIds.png"));
        for (Path directory = Disk.getParent(classFile); directory != null; directory = directory.getParent()) {
            if (!directory.endsWith("SegmentationClass")) continue;
            instanceFile = directory
                    .resolveSibling("SegmentationObject")
                    .resolve(directory.relativize(classFile.toAbsolutePath()));
            break;
        }
        if (instanceFile.equals(classFile) || !Files.isRegularFile(instanceFile)) return Optional.empty();
        LabelFile file = LabelFile.read(instanceFile, selection);
        if (!file.values().size().equals(size))
            throw new FileException(instanceFile, "is " + file.values().size() + ", but its class image is " + size);
        return Optional.of(file.palette().map(LabelFile.Palette::indices).orElse(file.values()));
    }

    private static boolean isNamedAsInstances(NamedFile file) {
        return ClassListLocator.getDirectoryName(file.file())
                        .matches("pedmasks|segmentationobject.*|instances?([-_ ]?(masks?|labels?|ids?|maps?))?")
                || file.stem().endsWith("_cp_masks");
    }
}

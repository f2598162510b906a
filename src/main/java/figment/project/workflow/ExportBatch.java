package figment.project.workflow;

import figment.format.Grouping;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.export.ExportItem;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The images to export, with a function that loads or predicts each one's mask.
 *
 * @param excludedFiles the project's other images, whose output names stay reserved
 * @param protectedPaths input files and directories, besides the images, that no output may overwrite
 */
public record ExportBatch(
        List<NamedFile> imageFiles,
        List<NamedFile> excludedFiles,
        Function<NamedFile, ExportItem> itemLoader,
        String className,
        Supplier<Grouping> grouping,
        PageChannelSelection selection,
        List<Path> protectedPaths,
        BatchProvenance provenance) {

    /** Creates a batch of stored masks for standalone images. */
    public ExportBatch(
            List<NamedFile> imageFiles,
            List<NamedFile> excludedFiles,
            Function<NamedFile, ExportItem> itemLoader,
            String className,
            Supplier<Grouping> grouping,
            PageChannelSelection selection,
            List<Path> protectedPaths) {
        this(
                imageFiles,
                excludedFiles,
                itemLoader,
                className,
                grouping,
                selection,
                protectedPaths,
                new BatchProvenance(NamedFile::file, _ -> Optional.empty(), List.of(), List.of()));
    }

    /** Merges batches. The class name, grouping and selection are those of the first. */
    public static ExportBatch merge(List<ExportBatch> batches) {
        Map<NamedFile, ExportBatch> owners = new LinkedHashMap<>();
        for (ExportBatch batch : batches) batch.imageFiles.forEach(imageFile -> owners.putIfAbsent(imageFile, batch));
        ExportBatch first = batches.getFirst();
        return new ExportBatch(
                List.copyOf(owners.keySet()),
                batches.stream()
                        .flatMap(batch -> batch.excludedFiles.stream())
                        .filter(imageFile -> !owners.containsKey(imageFile))
                        .distinct()
                        .toList(),
                imageFile -> owners.getOrDefault(imageFile, first).itemLoader.apply(imageFile),
                first.className,
                first.grouping,
                first.selection,
                batches.stream().flatMap(batch -> batch.protectedPaths.stream()).toList(),
                new BatchProvenance(
                        imageFile -> owners.getOrDefault(imageFile, first)
                                .provenance
                                .sourcePath()
                                .apply(imageFile),
                        imageFile -> owners.getOrDefault(imageFile, first)
                                .provenance
                                .predictionKey()
                                .apply(imageFile),
                        batches.stream()
                                .flatMap(batch -> batch.provenance.wholeProjects().stream())
                                .toList(),
                        batches.stream()
                                .flatMap(batch -> batch.provenance.inputDirectories().stream())
                                .toList()));
    }

    /** Returns this batch with one calibration for every image. */
    public ExportBatch with(PixelCalibration calibration) {
        return new ExportBatch(
                imageFiles,
                excludedFiles,
                itemLoader.andThen(item -> item.withCalibration(calibration)),
                className,
                grouping,
                selection,
                protectedPaths,
                new BatchProvenance(
                        provenance.sourcePath(),
                        provenance.predictionKey().andThen(key -> key.map(text -> text + " " + calibration)),
                        provenance.wholeProjects(),
                        provenance.inputDirectories()));
    }

    /** Returns this batch with the directories that were searched for its images, whose annotations are protected. */
    public ExportBatch withInputDirectories(List<Path> directories) {
        return new ExportBatch(
                imageFiles,
                excludedFiles,
                itemLoader,
                className,
                grouping,
                selection,
                protectedPaths,
                new BatchProvenance(
                        provenance.sourcePath(), provenance.predictionKey(), provenance.wholeProjects(), directories));
    }

    List<NamedFile> listAllFiles() {
        return Stream.concat(imageFiles.stream(), excludedFiles.stream()).toList();
    }

    public ExportBatch with(Grouping newGrouping) {
        return new ExportBatch(
                imageFiles,
                excludedFiles,
                itemLoader,
                className,
                () -> newGrouping,
                selection,
                protectedPaths,
                provenance);
    }
}

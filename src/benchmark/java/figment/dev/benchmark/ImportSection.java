package figment.dev.benchmark;

import figment.format.Dataset;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.Reading;
import figment.format.dataset.TrimapDirectory;
import figment.format.export.ExportFormat;
import figment.job.Job;
import figment.project.ExportScope;
import figment.project.Project;
import figment.project.workflow.ExportBatch;
import java.nio.file.Path;
import java.util.List;

/** Times importing the horses' masks into a new project, in each importable format. */
final class ImportSection implements Benchmark.Section {
    private static final List<ExportFormat> FORMATS = List.of(
            ExportFormat.MASK,
            ExportFormat.VOC,
            ExportFormat.COCO,
            ExportFormat.COCO_POLYGONS,
            ExportFormat.LABELME,
            ExportFormat.TRIMAP);

    private final Job job = Job.parallel();

    @Override
    public void run(BenchmarkContext context) {
        Path datasetDirectory = context.resolveData("horses/val");
        ExportBatch batch =
                Project.read(context.getHorseProject("val")).exports().createBatch(ExportScope.ACCEPTED, job);
        String countLabel = batch.imageFiles().size() + " horses";
        Runnable decode = () -> batch.imageFiles().forEach(entry -> ImageFile.read(entry.file()));
        Baseline decoding = Baseline.of(
                "decoding", context.measureRow("decoding " + countLabel, Baseline.NONE, () -> Timing.of(3, 1, decode)));
        for (ExportFormat format : FORMATS) {
            Path directory = context.createScratchPath();
            ExportSection.exportBatch(batch, format, directory);
            Path source = switch (format) {
                case VOC -> directory.resolve("SegmentationClass");
                case COCO, COCO_POLYGONS -> directory.resolve("annotations.json");
                default -> directory;
            };
            boolean isTrimap = format == ExportFormat.TRIMAP;
            String description = countLabel + " from `" + format.id() + "`";
            context.measureRow(
                    "importing " + description,
                    decoding,
                    () -> Timing.of(2, 1, () -> {
                        try (Project project = Project.create(
                                context.createScratchPath(), datasetDirectory.resolve("images"), "horse")) {
                            ExportSection.requireNoFailures(
                                    isTrimap ? importStrokes(project, source) : importMasks(project, source));
                        }
                    }));
            context.measureRow(
                    "`new` with " + description + ", cold",
                    decoding,
                    () -> context.timeNewCommand(
                            context.createScratchPath(), datasetDirectory, isTrimap ? "--trimaps" : "--masks", source));
        }
    }

    private List<FileException> importStrokes(Project project, Path source) {
        TrimapDirectory trimaps = TrimapDirectory.open(source, project.images().list(), Reading.UNDECIDED);
        return project.annotations().importStrokes(trimaps, project.images().list(), job);
    }

    private List<FileException> importMasks(Project project, Path source) {
        Dataset dataset = Dataset.of(project.images().list(), source, Reading.UNDECIDED, job);
        if (!dataset.imagesWithoutMask().isEmpty()) return List.of(new FileException(source, "lacks some masks"));
        ExportSection.requireNoFailures(dataset.failures());
        return project.annotations().importMasks(dataset.examples(), job);
    }
}

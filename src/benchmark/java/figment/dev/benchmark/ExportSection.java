package figment.dev.benchmark;

import figment.engine.Model;
import figment.format.FileException;
import figment.format.Grouping;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.export.ExportFormat;
import figment.format.export.ExportItem;
import figment.job.Job;
import figment.project.workflow.BatchPredictor;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import java.nio.file.Path;
import java.util.List;

/**
 * Times each export format: a 24-megapixel prediction through the library, and the accepted horses through the command
 * line.
 */
final class ExportSection implements Benchmark.Section {
    @Override
    public void run(BenchmarkContext context) {
        SyntheticData synthetic = new SyntheticData(context);
        Path image = synthetic.getImageFile(24);
        ExportBatch batch =
                createPredictedBatch(NamedFile.of(image), BenchmarkContext.readModel(synthetic.getModelFile()));
        Baseline decoding = Baseline.of(
                "decoding",
                context.measureRow(
                        "decoding 24 megapixels", Baseline.NONE, () -> Timing.of(2, 1, () -> ImageFile.read(image))));
        for (ExportFormat format : ExportFormat.values()) {
            context.measureRow(
                    "a prediction of 24 megapixels as `" + format.id() + "`",
                    decoding,
                    () -> Timing.of(2, 0, () -> exportBatch(batch, format, context.createScratchPath())));
        }
        Path project = context.getHorseProject("val");
        for (ExportFormat format : ExportFormat.values()) {
            context.measureRow(
                    "`export` of " + context.getHorses().size() + " horses as `" + format.id() + "`, cold",
                    context.getGrabCutBaseline(),
                    () -> context.timeCommand(
                            "export", project, "--format", format.id(), "--out", context.createScratchPath()));
        }
    }

    /** Creates a batch of one image whose mask is already predicted. */
    private static ExportBatch createPredictedBatch(NamedFile entry, Model model) {
        List<NamedFile> entries = List.of(entry);
        ExportItem item = BatchPredictor.using(() -> model)
                .createBatch(entries, PageChannelSelection.UNSPECIFIED, "horse", Grouping.ONE, Job.parallel())
                .itemLoader()
                .apply(entry);
        return new ExportBatch(
                entries,
                List.of(),
                _ -> item,
                "horse",
                () -> Grouping.ONE,
                PageChannelSelection.UNSPECIFIED,
                List.of());
    }

    static void exportBatch(ExportBatch batch, ExportFormat format, Path directory) {
        requireNoFailures(
                new ExportRunner(format, directory).run(batch, Job.parallel()).failures());
    }

    static void requireNoFailures(List<FileException> failures) {
        if (!failures.isEmpty()) throw failures.getFirst();
    }
}

package figment.studio.view.importexport;

import figment.format.FileException;
import figment.format.export.ExportFormat;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import figment.studio.controller.NotificationController;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs exports in the background and reports their results as notifications. */
final class ExportController {
    private final NotificationController notificationController;
    private final SerialTaskQueue queue;

    ExportController(TaskScheduler scheduler, NotificationController notificationController) {
        this.notificationController = notificationController;
        queue = scheduler.createBackgroundQueue("Exporting");
    }

    /**
     * Starts an export. If output files already exist, nothing is written until {@code confirmOverwrite}, which
     * receives them, calls back with an overwrite policy.
     */
    void startExport(
            Function<Job, ExportBatch> batchFactory,
            ExportFormat format,
            Path outputDirectory,
            BiConsumer<List<Path>, Consumer<ExportRunner.OverwritePolicy>> confirmOverwrite) {
        record Plan(ExportBatch batch, List<Path> existingFiles) {}
        queue.submit(
                job -> {
                    ExportBatch batch = batchFactory.apply(job);
                    return new Plan(batch, new ExportRunner(format, outputDirectory).listExistingOutputs(batch));
                },
                plan -> {
                    Consumer<ExportRunner.OverwritePolicy> write = overwritePolicy -> queue.submit(
                            job -> new ExportRunner(format, outputDirectory, overwritePolicy).run(plan.batch(), job),
                            report -> showReport(report, outputDirectory));
                    if (plan.existingFiles().isEmpty()) write.accept(ExportRunner.OverwritePolicy.REFUSE);
                    else confirmOverwrite.accept(plan.existingFiles(), write);
                });
    }

    private void showReport(ExportRunner.Report report, Path outputDirectory) {
        if (report.failures().isEmpty()) notificationController.showInfo(report.formatSummary(outputDirectory));
        else
            notificationController.showWarning(report.formatSummary(outputDirectory) + " "
                    + MessageFormatting.abbreviateList(report.failures().stream()
                            .map(FileException::getMessage)
                            .toList()));
    }
}

package figment.cli;

import figment.cli.Subcommand.UsageException;
import figment.format.Grouping;
import figment.format.PixelCalibration;
import figment.format.export.ExportFormat;
import figment.project.workflow.ExportBatch;
import figment.project.workflow.ExportRunner;
import figment.project.workflow.ExportRunner.OverwritePolicy;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Picocli mixin for the output directory, export format and overwrite policy. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class OutputOptions {
    @Option(names = "--out", paramLabel = "DIR", required = true, order = 1, description = "The output directory.")
    private Path outputDirectory;

    @Option(
            names = "--format",
            paramLabel = "F",
            order = 20,
            completionCandidates = FormatCandidates.class,
            description = "The export format: ${COMPLETION-CANDIDATES}. Default: mask.")
    private String format = ExportFormat.MASK.id();

    @Option(
            names = "--overwrite",
            order = 21,
            description = "Replace existing output files, and delete those of a project's withdrawn masks.")
    private boolean overwrite;

    @Option(
            names = "--resume",
            order = 22,
            description = "Keep the outputs that are up to date, and write the missing and outdated ones.")
    private boolean resume;

    @Option(
            names = "--objects",
            paramLabel = "one|parts",
            order = 23,
            description =
                    "One instance per mask, or one per connected component. Default: inferred from the training masks.")
    private @Nullable Grouping grouping;

    @Option(
            names = "--pixel-size",
            paramLabel = "SIZE",
            order = 24,
            description = "The physical size of a pixel, such as 0.25mm, for the measurements in csv.")
    private @Nullable String pixelSize;

    Path getOutputDirectory() {
        return outputDirectory;
    }

    /** Whether existing outputs may be replaced or deleted. */
    boolean updatesExistingOutputs() {
        return overwrite || resume;
    }

    /** Validates the options and creates the export runner. Call it before any long computation, to fail early. */
    ExportRunner createExportRunner() {
        if (overwrite && resume) throw new UsageException("--overwrite and --resume are mutually exclusive");
        if (pixelSize != null) parsePixelSize(pixelSize);
        ExportFormat exportFormat = ExportFormat.findById(format)
                .orElseThrow(() -> new UsageException(
                        "unknown --format '" + format + "'; choose from " + String.join(", ", new FormatCandidates())));
        return new ExportRunner(
                exportFormat,
                outputDirectory,
                overwrite ? OverwritePolicy.REPLACE : resume ? OverwritePolicy.RESUME : OverwritePolicy.REFUSE);
    }

    ExportRunner.Report writeBatch(
            ExportBatch batch, Consumer<ExportRunner.ExportedImage> onExported, CommandConsole console) {
        ExportBatch groupedBatch = grouping == null ? batch : batch.with(grouping);
        ExportBatch calibratedBatch = pixelSize == null ? groupedBatch : groupedBatch.with(parsePixelSize(pixelSize));
        ExportRunner.Report report =
                createExportRunner().run(calibratedBatch, onExported, console::reportFailure, console.createJob());
        console.closeProgressBar();
        console.printMessage(report.formatSummary(outputDirectory));
        return report;
    }

    private static PixelCalibration parsePixelSize(String text) {
        try {
            return PixelCalibration.ofLine(1, text);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--pixel-size: " + e.getMessage());
        }
    }

    /** Export format ids, for help and shell completion. */
    static final class FormatCandidates implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(ExportFormat.values()).map(ExportFormat::id).iterator();
        }
    }
}

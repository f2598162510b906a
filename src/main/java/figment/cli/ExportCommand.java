package figment.cli;

import figment.format.FileException;
import figment.project.ExportScope;
import figment.project.Project;
import figment.project.workflow.ExportBatch;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code figment export}: writes a project's masks in an export format. */
@Command(
        name = "export",
        description = "Export a project's accepted masks.",
        footer = {"", "Prints one line per image: its name and annotation status."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "PROJECT", description = "The project directory.")
    private Path projectDirectory;

    @Mixin
    private OutputOptions outputOptions;

    @Option(
            names = "--all",
            order = 2,
            description = "Also export drafts and predictions, for every image that is not skipped.")
    private boolean includeUnaccepted;

    @Override
    void run(CommandConsole console) {
        outputOptions.createExportRunner();
        Project project = Project.read(projectDirectory);
        project.getWarnings().forEach(console::printMessage);
        ExportBatch batch = project.exports()
                .createBatch(includeUnaccepted ? ExportScope.ALL : ExportScope.ACCEPTED, console.createJob());
        if (batch.imageFiles().isEmpty()) {
            // The last mask may have been withdrawn since an earlier export.
            if (outputOptions.updatesExistingOutputs()) outputOptions.writeBatch(batch, _ -> {}, console);
            throw new FileException(
                    projectDirectory,
                    includeUnaccepted
                            ? "has no images to export"
                            : "has no accepted masks; --all exports drafts and predictions");
        }
        project.models().getUnreadableExamples().forEach(console::reportFailure);
        project.models().getTrainingFailure().ifPresent(console::printMessage);
        outputOptions.writeBatch(
                batch, exported -> console.printResult(exported.imageFile().name(), exported.status()), console);
    }
}

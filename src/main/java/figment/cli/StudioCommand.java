package figment.cli;

import figment.format.FileException;
import figment.studio.Studio;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code figment studio}: opens the graphical application. */
@Command(name = "studio", description = "Open the graphical application.")
final class StudioCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", arity = "0..1", description = "A project, an image directory, or one image.")
    private @Nullable Path path;

    /**
     * Parses {@code figment} and {@code figment studio [PATH]} without picocli, which adds about 250 ms to startup.
     * Returns empty for any other arguments.
     */
    static Optional<StudioCommand> tryParse(String... arguments) {
        StudioCommand command = new StudioCommand();
        if (arguments.length == 0) return Optional.of(command);
        if (!arguments[0].equals("studio") || arguments.length > 2) return Optional.empty();
        if (arguments.length == 2) {
            if (arguments[1].startsWith("-") || !new File(arguments[1]).exists()) return Optional.empty();
            command.path = Path.of(arguments[1]);
        }
        return Optional.of(command);
    }

    @Override
    void run(CommandConsole console) {
        if (path != null && !Files.exists(path)) throw new FileException(path, "no such file or directory");
        Optional<String> problem = DisplayPreflightCheck.findProblem();
        if (problem.isEmpty()) {
            Studio.open(Optional.ofNullable(path));
            return;
        }
        console.reportFailure("the studio cannot open, because " + problem.get() + ".");
        console.printMessage("Figment also runs headless; 'figment --help' lists its commands. For example:");
        console.printMessage("  figment segment '"
                + Path.of(System.getProperty("figment.home", ""), "sample-projects", "horses") + "' --out masks");
    }
}

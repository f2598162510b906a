package figment.cli;

import figment.engine.CannotLearnException;
import figment.engine.serialization.CorruptModelException;
import figment.format.FileException;
import figment.project.workflow.OutputExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * Base class of all commands. Provides {@code --help}, and converts input errors to one-line messages and exit codes.
 */
@Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 1000,
            description = "Show this help.")
    @SuppressWarnings("unused")
    private boolean help;

    abstract void run(CommandConsole console);

    final CommandLine getRootCommandLine() {
        return spec.root().commandLine();
    }

    static void requireAbsent(Path... outputFiles) {
        for (Path output : outputFiles) if (Files.exists(output)) throw new OutputExistsException(output);
    }

    @Override
    public final Integer call() {
        return execute(new CommandConsole(
                spec.commandLine().getOut(), spec.commandLine().getErr()));
    }

    /** Runs the command with its current option values, and returns the exit code. */
    final int execute(CommandConsole console) {
        try {
            run(console);
        } catch (FileException e) {
            console.reportFailure(e);
        } catch (CannotLearnException e) {
            console.reportFailure("cannot train: " + e.getMessage());
        } catch (CorruptModelException e) {
            console.reportFailure("the model is corrupt: " + e.getMessage());
        } catch (UsageException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        } catch (OutOfMemoryError _) {
            console.reportFailure("this command " + FileException.describeOutOfMemory());
        } finally {
            console.closeProgressBar();
        }
        return console.getExitCode();
    }

    /** Thrown for conflicting options or an invalid option value. Results in exit code 2. */
    static final class UsageException extends RuntimeException {
        private static final long serialVersionUID = 1;

        UsageException(String message) {
            super(message);
        }

        UsageException(IllegalArgumentException cause) {
            super(cause.getMessage(), cause);
        }
    }
}

package figment.cli;

import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.job.Job;
import figment.project.workflow.OutputExistsException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/**
 * Writes a command's results to standard output, and its progress, messages and failures to standard error. Tracks the
 * exit code.
 */
final class CommandConsole {
    /** Set by the launcher, because {@link System#console} covers only standard input and standard output. */
    @SuppressWarnings("SystemConsoleNull") // Java 25 returns null without a terminal.
    private static final boolean STDERR_IS_TERMINAL =
            Boolean.parseBoolean(System.getProperty("figment.terminal", String.valueOf(System.console() != null)));

    private final PrintWriter out;
    private final PrintWriter err;
    private final @Nullable TerminalProgressBar progressBar;
    private int exitCode = ExitCode.OK;

    CommandConsole(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
        progressBar = STDERR_IS_TERMINAL ? new TerminalProgressBar(err) : null;
    }

    /** Creates a parallel job that reports to the progress bar if standard error is a terminal. */
    Job createJob() {
        return progressBar == null ? Job.parallel() : Job.parallel().reportingTo(progressBar);
    }

    /**
     * Prints one line of tab-separated fields. Tabs and newlines in a field are escaped as {@code \t} and {@code \n}.
     */
    void printResult(String... fields) {
        printLine(
                out,
                Arrays.stream(fields)
                        .map(CommandConsole::escapeControlCharacters)
                        .collect(Collectors.joining("\t")));
    }

    void printMessage(String text) {
        printLine(err, escapeControlCharacters(text));
    }

    /** Reports a skipped file without changing the exit code. */
    void reportSkipped(FileException reason) {
        printMessage("Skipped " + reason.getMessage());
    }

    /** Reports a failure, with the option that resolves it if there is one, and sets a nonzero exit code. */
    void reportFailure(FileException failure) {
        reportFailure(failure.getMessage()
                + switch (failure) {
                    case AmbiguousInputException e -> "; choose with " + ImportOptions.getOptionName(e.getOption());
                    case OutputExistsException _ -> "; replace it with --overwrite";
                    default -> "";
                });
    }

    synchronized void reportFailure(String text) {
        exitCode = ExitCode.SOFTWARE;
        printMessage("figment: " + text);
    }

    synchronized int getExitCode() {
        return exitCode;
    }

    void closeProgressBar() {
        if (progressBar != null) progressBar.close();
    }

    private void printLine(PrintWriter stream, String line) {
        if (progressBar == null) stream.println(line);
        else progressBar.printAbove(() -> stream.println(line));
    }

    /** Escapes control characters, so that a file name cannot inject a line or a terminal escape sequence. */
    private static String escapeControlCharacters(String text) {
        return text.replace("\t", "\\t").replace("\n", "\\n").replaceAll("\\p{Cc}", "?");
    }
}

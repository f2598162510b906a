package figment.cli;

import figment.kernel.KernelWarmUp;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command. Without a subcommand, it opens the studio. */
@Command(
        name = "figment",
        description =
                "Trains a segmentation model for one object class from a few masks, and applies it to other images.",
        footer = {"", "With no command, Figment opens the studio. 'figment COMMAND --help' lists a command's options."},
        synopsisSubcommandLabel = "[COMMAND]",
        versionProvider = FigmentCommand.VersionProvider.class)
public final class FigmentCommand extends Subcommand {
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            StudioCommand.class,
            CreateProjectCommand.class,
            TrainCommand.class,
            SegmentCommand.class,
            ExportCommand.class,
            EvaluateCommand.class,
            MatchCommand.class,
            ExperimentCommand.class,
            CompletionCommand.class);

    /** Commands for which a background thread triggers JIT compilation of the kernels while the input is read. */
    private static final List<String> KERNEL_WARM_UP_COMMANDS = List.of("train", "segment", "evaluate");

    @CommandLine.Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Print the version.")
    boolean version;

    /** Runs a command and returns its exit code. */
    public static int run(String... arguments) {
        if (arguments.length > 0 && KERNEL_WARM_UP_COMMANDS.contains(arguments[0]))
            Thread.ofPlatform().daemon().name("figment-warm-up").start(KernelWarmUp::run);
        return run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments);
    }

    static int run(PrintWriter out, PrintWriter err, String... arguments) {
        int exitCode = StudioCommand.tryParse(arguments)
                .map(studio -> studio.execute(new CommandConsole(out, err)))
                .orElseGet(() ->
                        createCommandLine(arguments).setOut(out).setErr(err).execute(arguments));
        // PrintWriter records a failed write instead of throwing it.
        if (!out.checkError()) return exitCode;
        err.println("figment: cannot write to standard output; the output is incomplete");
        return exitCode == ExitCode.OK ? ExitCode.SOFTWARE : exitCode;
    }

    /** Creates the picocli parser, registering only the subcommands that {@code arguments} require. */
    static CommandLine createCommandLine(String... arguments) {
        CommandLine commandLine = new CommandLine(new FigmentCommand());
        // Registration uses reflection, which slows startup. All subcommands are registered only for help, completion
        // and unknown commands.
        List<Class<? extends Subcommand>> matchingCommands = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command != CompletionCommand.class
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        if (arguments.length > 0)
            (matchingCommands.isEmpty() ? COMMANDS : matchingCommands).forEach(commandLine::addSubcommand);
        return commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(24)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((exception, _) -> reportUsageError(exception));
    }

    private static int reportUsageError(ParameterException exception) {
        PrintWriter err = exception.getCommandLine().getErr();
        err.println("figment: " + exception.getMessage());
        UnmatchedArgumentException.printSuggestions(exception, err);
        err.println("See '" + exception.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    @Override
    void run(CommandConsole console) {
        new StudioCommand().run(console);
    }

    /** Reads the version from the JAR manifest. */
    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = FigmentCommand.class.getPackage().getImplementationVersion();
            return new String[] {"Figment " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}

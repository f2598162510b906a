package figment.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code figment completion}: prints a shell completion script. */
@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = {"", "Add this line to ~/.bashrc or ~/.zshrc: source <(figment completion)"})
final class CompletionCommand extends Subcommand {
    @Override
    void run(CommandConsole console) {
        getRootCommandLine().getOut().println(AutoComplete.bash("figment", getRootCommandLine()));
    }
}

package figment.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/** The exit code, standard output and standard error of one in-process command invocation. */
record CommandResult(int exitCode, List<String> out, List<String> err) {
    static CommandResult execute(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = FigmentCommand.run(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new CommandResult(
                exitCode,
                out.toString().lines().toList(),
                err.toString().lines().toList());
    }

    List<String> listFailures() {
        return err.stream().filter(line -> line.startsWith("figment: ")).toList();
    }
}

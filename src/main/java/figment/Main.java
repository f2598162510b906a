package figment;

import figment.cli.FigmentCommand;

/** The application entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(FigmentCommand.run(arguments));
    }
}

package figment.cli;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;

/**
 * Checks for the X11 display and native libraries that JavaFX requires on Linux. Without them, JavaFX fails with long
 * stack traces.
 */
final class DisplayPreflightCheck {
    private DisplayPreflightCheck() {}

    /** Returns the reason why no window can be opened, or empty if none is detected. */
    static Optional<String> findProblem() {
        if (!System.getProperty("os.name").equals("Linux") || System.getProperty("glass.platform") != null)
            return Optional.empty();
        // JavaFX requires X11, even on Wayland.
        if (System.getenv().getOrDefault("DISPLAY", "").isEmpty())
            return Optional.of("there is no display (DISPLAY is not set)");
        if (!canLoadLibrary("libgtk-3.so.0") || !canLoadLibrary("libXtst.so.6")) {
            return Optional.of("GTK 3 is not installed (apt install libgtk-3-0 libxtst6, or dnf install gtk3 libXtst)");
        }
        return Optional.empty();
    }

    private static boolean canLoadLibrary(String libraryName) {
        try {
            SymbolLookup.libraryLookup(libraryName, Arena.global());
            return true;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }
}

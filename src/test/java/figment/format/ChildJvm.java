package figment.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's main class in a separate JVM with a 512 MB heap. */
public final class ChildJvm {
    private ChildJvm() {}

    public static ProcessBuilder createProcessBuilder(Class<?> mainClass, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                // Disables log output, such as the scalar fallback warning, because tests parse the output.
                "-Djava.util.logging.config.class=java.lang.Object",
                "-cp",
                System.getProperty("java.class.path"),
                mainClass.getName()));
        for (Object argument : arguments) command.add(argument.toString());
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}

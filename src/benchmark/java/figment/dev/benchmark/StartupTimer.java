package figment.dev.benchmark;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Starts a {@link StartupProbe} process repeatedly, and records the time to each line of its output. */
final class StartupTimer {
    private final Path directory;
    private final List<String> options = new ArrayList<>(List.of("-Xlog:disable"));
    private final List<String> launchArguments =
            new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    private final List<List<Double>> runs = new ArrayList<>();

    /** Starts without a class archive. */
    StartupTimer(Path homeDirectory, String... arguments) throws IOException {
        directory = Files.createTempDirectory(homeDirectory, "start");
        launchArguments.addAll(List.of(
                "-Dglass.platform=headless",
                "-Dprism.order=sw",
                "-Duser.home=" + homeDirectory,
                "-cp",
                createClassPath(directory.resolve("classes.jar")),
                StartupProbe.class.getName()));
        launchArguments.addAll(List.of(arguments));
    }

    /** Adds a class data sharing archive of the classes that a first start loads, as the launcher does. */
    StartupTimer withClassArchive() throws IOException, InterruptedException {
        Path classList = directory.resolve("list");
        startJava("-XX:DumpLoadedClassList=" + classList).waitFor();
        options.add("-XX:SharedArchiveFile=" + directory.resolve("classes.jsa"));
        if (startJava("-Xshare:dump", "-XX:+AOTClassLinking", "-XX:SharedClassListFile=" + classList)
                        .waitFor()
                != 0) throw new IOException("java -Xshare:dump failed");
        return this;
    }

    void run() throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = startJava();
        try (BufferedReader lines = process.inputReader()) {
            runs.add(lines.lines().map(_ -> (System.nanoTime() - start) / 1e6).toList());
        }
        if (process.waitFor() != 0) throw new IOException("no window opened: " + launchArguments);
    }

    Timing getTimingUntilLine(int line) {
        return new Timing(runs.stream().mapToDouble(run -> run.get(line)).toArray());
    }

    private Process startJava(String... extraOptions) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(ProcessHandle.current().info().command().orElseThrow());
        List.of(options, List.of(extraOptions), launchArguments).forEach(builder.command()::addAll);
        return builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    }

    /**
     * The launcher's class path plus the benchmark as a jar, since class data sharing rejects directories on the class
     * path.
     */
    private static String createClassPath(Path jar) throws IOException {
        Path targetDirectory = Path.of(System.getProperty("figment.home"), "target");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-cf",
                        jar.toString(),
                        "-C",
                        targetDirectory.resolve("test-classes").toString(),
                        "figment/dev/benchmark");
        return String.join(
                File.pathSeparator,
                targetDirectory.resolve("figment.jar").toString(),
                Files.readString(targetDirectory.resolve("class-path")),
                jar.toString());
    }
}

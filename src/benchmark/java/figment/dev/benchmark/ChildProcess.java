package figment.dev.benchmark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Times child processes. A non-zero exit code or a timeout throws {@link IllegalStateException}. */
final class ChildProcess {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private ChildProcess() {}

    /** Runs the {@code figment} launcher with a heap limit. */
    static Timing runFigment(int heapGigabytes, Object... arguments) {
        List<String> command = Stream.concat(
                        Stream.of(System.getProperty("figment.home") + "/figment"),
                        Stream.of(arguments).map(String::valueOf))
                .toList();
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD);
        builder.environment().put("FIGMENT_OPTS", "-Xmx" + heapGigabytes + "g");
        return run(builder, TIMEOUT);
    }

    static Timing run(ProcessBuilder builder, Duration timeout) {
        try {
            long start = System.nanoTime();
            Process process = builder.start();
            CompletableFuture<String> lastErrorLine = CompletableFuture.supplyAsync(
                    () -> process.errorReader().lines().reduce("", (_, line) -> line));
            long residentBytes = 0;
            while (!process.waitFor(POLL_INTERVAL)) {
                residentBytes = Math.max(residentBytes, readPeakResidentBytes(process));
                if (System.nanoTime() - start > timeout.toNanos()) {
                    process.descendants().forEach(ProcessHandle::destroyForcibly);
                    process.destroyForcibly();
                    throw new IllegalStateException("timed out after " + timeout.toSeconds() + " s");
                }
            }
            double milliseconds = (System.nanoTime() - start) / 1e6;
            if (process.exitValue() != 0)
                throw new IllegalStateException("exit code " + process.exitValue() + " " + lastErrorLine.join());
            return new Timing(milliseconds).withMemory(residentBytes, "resident");
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns 0 on systems other than Linux, and after the process has exited. */
    private static long readPeakResidentBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }
}

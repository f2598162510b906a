package figment.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelWarmUpTest {
    /**
     * A kernel compiled without a type profile allocates its vectors on the heap, and stays slow for the life of the
     * JVM.
     */
    @Test
    void vectorsAreNotHeapAllocatedAfterWarmUpWithLauncherOptions() throws IOException {
        List<String> options = Files.readAllLines(Path.of(".mvn", "java.options")).stream()
                .filter(option -> !option.contains("javafx"))
                .toList();

        long scalarBytes = measureAllocatedBytes(
                options.stream().filter(option -> option.startsWith("-XX:")).toList(), "scalar");

        assertThat(measureAllocatedBytes(options, "vectors")).isLessThan(scalarBytes + scalarBytes / 10);
    }

    @Test
    void scalarFallbackLogsOneWarning() throws IOException {
        List<String> outputLines = runProbe(List.of());

        assertThat(outputLines).contains("scalar");
        assertThat(outputLines)
                .filteredOn(line -> line.contains("using scalar kernels"))
                .singleElement()
                .asString()
                .contains("--add-modules jdk.incubator.vector");
    }

    private static long measureAllocatedBytes(List<String> options, String kernelName) throws IOException {
        List<String> outputLines = runProbe(options);
        // Only the scalar fallback may print anything before the probe's two lines.
        if (!kernelName.equals("scalar")) assertThat(outputLines).hasSize(2);
        assertThat(outputLines.get(outputLines.size() - 2)).endsWith(kernelName);
        return Long.parseLong(outputLines.getLast());
    }

    /** Runs {@link AllocationProbe} in a new JVM, and returns its standard output and standard error. */
    private static List<String> runProbe(List<String> options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(ProcessHandle.current().info().command().orElseThrow());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), AllocationProbe.class.getName()));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .start()
                .inputReader()
                .readAllLines();
    }

    /** Prints the kernel name, and the number of bytes that a second warm-up allocates. */
    static final class AllocationProbe {
        private AllocationProbe() {}

        public static void main(String[] arguments) {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            System.out.println(ComputeKernels.PREFERRED.getName());
            KernelWarmUp.run();
            long before = threads.getCurrentThreadAllocatedBytes();
            KernelWarmUp.run();
            System.out.println(threads.getCurrentThreadAllocatedBytes() - before);
        }
    }
}

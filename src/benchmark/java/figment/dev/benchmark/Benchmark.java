package figment.dev.benchmark;

import figment.format.Disk;
import figment.kernel.ComputeKernels;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Prints Markdown tables of each operation's time and its ratio to a baseline: {@code Benchmark DATA [SECTION...]}.
 *
 * <p>Each table runs in its own process, which enforces its heap limit and isolates its failures.
 */
public final class Benchmark {
    private static final List<String> OPT_IN_SECTIONS = List.of("accuracy", "corrections", "strokes", "loop");
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private static final List<SectionRun> SECTION_RUNS = List.of(
            new SectionRun("kernels", new KernelSection(), 1, "-Xbatch"),
            new SectionRun("kernels", new KernelSection(), 1, "-Xbatch", "-XX:UseAVX=2"),
            new SectionRun("kernels", new KernelSection(), 1, "-Xbatch", "-XX:MaxVectorSize=16"),
            new SectionRun("commands", new CommandSection(), 1),
            new SectionRun("standard", new StandardSection(), 1),
            new SectionRun("growth", ScalingSection::measureCounts, 1),
            new SectionRun(
                    "growth",
                    context -> ScalingSection.measureImageSizes(context, SyntheticData.SMALL_MEGAPIXELS, 1, 24),
                    1),
            new SectionRun("growth", context -> ScalingSection.measureImageSizes(context, 24, 100), 3),
            new SectionRun("papers", new PapersSection(), 1),
            new SectionRun("start", WindowSection::measureStartup, 1),
            new SectionRun("window", WindowSection::measureProjects, 1),
            new SectionRun("window", context -> WindowSection.measureImageSizes(context, 1, 24), 1),
            new SectionRun("window", context -> WindowSection.measureImageSizes(context, 100), 3),
            new SectionRun("events", WindowSection::measureEvents, 4),
            new SectionRun("export", new ExportSection(), 1),
            new SectionRun("import", new ImportSection(), 1),
            new SectionRun("accuracy", new AccuracySection(), 1),
            new SectionRun("strokes", new StrokesSection(), 1),
            new SectionRun("corrections", new CorrectionsSection(), 1),
            new SectionRun("loop", new LabelingLoopSection(), 3));

    private Benchmark() {}

    /** Measures and prints the rows of one table. */
    interface Section {
        void run(BenchmarkContext context) throws Exception;
    }

    /** The part of a section that runs in one process, with that process's heap limit and JVM options. */
    private record SectionRun(String name, Section section, int heapGigabytes, String... jvmOptions) {}

    public static void main(String... arguments) throws IOException {
        List<String> names =
                SECTION_RUNS.stream().map(SectionRun::name).distinct().toList();
        List<String> selectedNames = Stream.of(arguments).skip(1).toList();
        if (arguments.length == 0 || !names.containsAll(selectedNames)) {
            System.err.println("Usage: benchmark.Benchmark DATA [SECTION...], with sections from " + names);
            System.exit(2);
        }
        System.out.printf(
                "%d cores, %s%n", Runtime.getRuntime().availableProcessors(), ComputeKernels.PREFERRED.getName());
        // Triggers the launcher's build before any timing starts.
        ChildProcess.runFigment(1, "--version");
        Path scratchDirectory = Files.createTempDirectory("figment-benchmark");
        boolean failed = false;
        for (SectionRun sectionRun : SECTION_RUNS) {
            if (selectedNames.isEmpty()
                    ? !OPT_IN_SECTIONS.contains(sectionRun.name)
                    : selectedNames.contains(sectionRun.name))
                failed |= !runInChildProcess(sectionRun, arguments[0], scratchDirectory);
        }
        try (Stream<Path> files = Files.walk(scratchDirectory)) {
            files.sorted(Comparator.reverseOrder()).forEach(Disk::deleteIfExists);
        }
        System.exit(failed ? 1 : 0);
    }

    private static boolean runInChildProcess(SectionRun sectionRun, String dataDirectory, Path scratchDirectory) {
        List<String> command = new ArrayList<>();
        command.add(ProcessHandle.current().info().command().orElseThrow());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // Keeps the heap from shrinking in the garbage collection that precedes each row.
        command.addAll(List.of("-Xmx" + sectionRun.heapGigabytes + "g", "-XX:MaxHeapFreeRatio=100"));
        command.addAll(List.of(sectionRun.jvmOptions));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), SectionProcess.class.getName()));
        command.addAll(
                List.of(dataDirectory, scratchDirectory.toString(), String.valueOf(SECTION_RUNS.indexOf(sectionRun))));
        try {
            Duration timeout = OPT_IN_SECTIONS.contains(sectionRun.name) ? Duration.ofDays(1) : TIMEOUT;
            Timing totalTiming = ChildProcess.run(new ProcessBuilder(command).inheritIO(), timeout);
            System.out.printf("%n%.0f s in all, %s.%n", totalTiming.computeMedian() / 1000, totalTiming.formatMemory());
            return true;
        } catch (IllegalStateException e) {
            System.out.printf("%n**`%s` failed**: %s%n", sectionRun.name, e.getMessage());
            return false;
        }
    }

    /** Entry point of the child process: {@code DATA SCRATCH INDEX}. */
    static final class SectionProcess {
        private SectionProcess() {}

        public static void main(String... arguments) throws Exception {
            // Halts, because JavaFX threads would keep a failed process alive and log errors on a normal exit.
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
                failure.printStackTrace();
                Runtime.getRuntime().halt(1);
            });
            SectionRun sectionRun = SECTION_RUNS.get(Integer.parseInt(arguments[2]));
            BenchmarkContext context = new BenchmarkContext(
                    sectionRun.name, sectionRun.heapGigabytes, Path.of(arguments[0]), Path.of(arguments[1]));
            sectionRun.section.run(context);
            Runtime.getRuntime().halt(context.hasFailed() ? 1 : 0);
        }
    }
}

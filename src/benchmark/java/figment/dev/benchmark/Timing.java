package figment.dev.benchmark;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The run times of an operation, in milliseconds, and the peak memory over those runs. */
final class Timing {
    private static final int MAX_RUNS_WITH_GC = 5;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final List<MemoryPoolMXBean> HEAP = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();

    private final double[] sortedMilliseconds;
    private final long peakBytes;
    private final String memoryKind;

    Timing(double... milliseconds) {
        this(milliseconds, 0, "");
    }

    private Timing(double[] milliseconds, long peakBytes, String memoryKind) {
        sortedMilliseconds = Arrays.stream(milliseconds).sorted().toArray();
        this.peakBytes = peakBytes;
        this.memoryKind = memoryKind;
    }

    /** Times an operation once for each input, after warm-up runs. */
    static <T> Timing of(List<T> inputs, int warmUpCount, Consumer<T> operation) {
        for (int i = 0; i < warmUpCount; i++) operation.accept(inputs.get(i % inputs.size()));
        return merge(inputs.stream().map(input -> {
            // A run that collects earlier garbage under-reports its memory. With many runs, some do not collect.
            if (inputs.size() <= MAX_RUNS_WITH_GC) System.gc();
            return measureOnce(() -> operation.accept(input));
        }));
    }

    static Timing of(int runs, int warmUpCount, Runnable operation) {
        return of(Collections.nCopies(runs, operation), warmUpCount, Runnable::run);
    }

    static Timing repeat(int runs, Supplier<Timing> run) {
        return merge(Stream.generate(run).limit(runs));
    }

    /** Times one run. Its memory is the peak heap growth, garbage included. */
    static Timing measureOnce(Runnable operation) {
        HEAP.forEach(MemoryPoolMXBean::resetPeakUsage);
        long initialHeapBytes = getPeakHeapBytes();
        long start = System.nanoTime();
        operation.run();
        double milliseconds = (System.nanoTime() - start) / 1e6;
        return new Timing(milliseconds).withMemory(Math.max(1, getPeakHeapBytes() - initialHeapBytes), "more heap");
    }

    static Timing merge(Stream<Timing> runs) {
        List<Timing> all = runs.toList();
        Timing largest = Collections.max(all, Comparator.comparingLong(run -> run.peakBytes));
        return new Timing(
                all.stream()
                        .flatMapToDouble(run -> Arrays.stream(run.sortedMilliseconds))
                        .toArray(),
                largest.peakBytes,
                largest.memoryKind);
    }

    private static long getPeakHeapBytes() {
        return HEAP.stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
    }

    static long getThreadCpuNanoseconds() {
        return THREADS.getCurrentThreadCpuTime();
    }

    Timing withMemory(long peakBytes, String kind) {
        return new Timing(sortedMilliseconds, peakBytes, kind);
    }

    /** Divides each run time by the number of items that a run processed. */
    Timing divideByItemCount(int itemCount) {
        return new Timing(
                Arrays.stream(sortedMilliseconds).map(time -> time / itemCount).toArray(), peakBytes, memoryKind);
    }

    int runCount() {
        return sortedMilliseconds.length;
    }

    double computeMedian() {
        return (sortedMilliseconds[(sortedMilliseconds.length - 1) / 2]
                        + sortedMilliseconds[sortedMilliseconds.length / 2])
                / 2;
    }

    double computePercentile(int rank) {
        return rank == 50
                ? computeMedian()
                : sortedMilliseconds[Math.ceilDiv(rank * sortedMilliseconds.length, 100) - 1];
    }

    String formatMemory() {
        return peakBytes == 0 ? "" : Math.ceilDiv(peakBytes, 1 << 20) + " MB " + memoryKind;
    }
}

package figment.job;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The execution context of a long-running operation: parallel loops, cancellation and progress reporting.
 *
 * <p>A loop whose items write only their own outputs gives the same result for any thread count.
 */
public final class Job {
    private final int threadCount;
    private final @Nullable PriorityGate priorityGate;
    private final ProgressListener progress;
    private final AtomicBoolean cancelled;

    private Job(
            int threadCount, @Nullable PriorityGate priorityGate, ProgressListener progress, AtomicBoolean cancelled) {
        this.threadCount = threadCount;
        this.priorityGate = priorityGate;
        this.progress = progress;
        this.cancelled = cancelled;
    }

    /** Creates a job that runs only on the calling thread. */
    public static Job serial() {
        return new Job(1, null, ProgressListener.NONE, new AtomicBoolean());
    }

    /** Creates a job that uses all processors. */
    public static Job parallel() {
        return new Job(WorkerPool.getProcessorCount(), null, ProgressListener.NONE, new AtomicBoolean());
    }

    /**
     * Creates a job that uses all processors, and pauses at checkpoints while {@code priorityGate} runs a priority
     * task.
     */
    public static Job background(PriorityGate priorityGate) {
        return new Job(WorkerPool.getProcessorCount(), priorityGate, ProgressListener.NONE, new AtomicBoolean());
    }

    /** Returns a view of this job that reports progress to {@code listener}. Both share one cancellation flag. */
    public Job reportingTo(ProgressListener listener) {
        return new Job(threadCount, priorityGate, listener, cancelled);
    }

    /**
     * Returns a view of this job whose progress from 0 to 1 maps to [{@code from}, {@code to}] of this job's progress.
     */
    public Job withProgressRange(double from, double to) {
        return reportingTo((activity, fraction) -> progress.onProgress(activity, from + fraction * (to - from)));
    }

    /** Calls {@link #checkpoint}, then reports the current activity and the completed fraction, in [0, 1]. */
    public void reportProgress(String activity, double fraction) {
        checkpoint();
        progress.onProgress(activity, fraction);
    }

    /** Makes the operation throw {@link CancellationException} at its next checkpoint. */
    public void cancel() {
        cancelled.set(true);
    }

    public boolean isCancelled() {
        return cancelled.get();
    }

    /**
     * Pauses a background job while a priority task runs. Long loops should call this every few milliseconds.
     *
     * @throws CancellationException if the job was cancelled
     */
    public void checkpoint() {
        if (priorityGate != null) priorityGate.awaitIdle(this::isCancelled);
        if (isCancelled()) throw new CancellationException();
    }

    /** Runs {@code body} for each index in [0, {@code count}), in any order, with a checkpoint before each. */
    public void forEach(int count, IntConsumer body) {
        ParallelLoop loop = new ParallelLoop(count, item -> {
            checkpoint();
            body.accept(item);
        });
        WorkerPool pool = priorityGate == null ? WorkerPool.FOREGROUND : WorkerPool.BACKGROUND;
        pool.execute(loop, Math.min(threadCount, count) - 1);
    }

    /** Runs {@code body} over [0, {@code count}) in ranges of {@code rangeLength}; the last range may be shorter. */
    public void forRanges(int count, int rangeLength, Range body) {
        forEach(
                Math.ceilDiv(count, rangeLength),
                i -> body.accept(i * rangeLength, Math.min(count, (i + 1) * rangeLength)));
    }

    /**
     * Computes {@code item} for each index in [0, {@code count}) in parallel, and returns the results in index order.
     */
    public <T> List<T> map(int count, IntFunction<T> item) {
        if (count == 0) return Collections.emptyList();
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        forEach(count, i -> results.set(i, item.apply(i)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }

    /** An operation on the index range [{@code from}, {@code to}). */
    @FunctionalInterface
    public interface Range {
        void accept(int from, int to);
    }
}

package figment.job;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Worker threads of one priority. The pools are separate so that a paused background job never occupies a foreground
 * thread.
 */
enum WorkerPool {
    FOREGROUND,
    BACKGROUND;

    @SuppressWarnings("ImmutableEnumChecker")
    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            Math.max(1, getProcessorCount() - 1),
            Math.max(1, getProcessorCount() - 1),
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().daemon().name("figment-worker-", 0).factory());

    static int getProcessorCount() {
        return Runtime.getRuntime().availableProcessors();
    }

    /**
     * Runs {@code loop} to completion on the calling thread, and on up to {@code workerCount} workers as they become
     * idle.
     */
    void execute(ParallelLoop loop, int workerCount) {
        for (int worker = 0; worker < workerCount; worker++) executor.execute(loop);
        try {
            loop.runAndAwait();
        } finally {
            // A task left in the queue would keep the loop's data reachable for as long as the workers are busy.
            for (int worker = 0; worker < workerCount; worker++) executor.remove(loop);
        }
    }
}

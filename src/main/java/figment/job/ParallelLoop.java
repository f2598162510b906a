package figment.job;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A parallel loop with dynamic scheduling: each thread claims the next unprocessed item.
 *
 * <p>The calling thread participates, and waits only for items that a worker has already claimed. Loops can therefore
 * nest without deadlock, even when all workers are busy.
 */
final class ParallelLoop implements Runnable {
    private final int itemCount;
    private final IntConsumer body;
    private final AtomicInteger nextItem = new AtomicInteger();
    private final Semaphore completedItems = new Semaphore(0);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    ParallelLoop(int itemCount, IntConsumer body) {
        this.itemCount = itemCount;
        this.body = body;
    }

    @Override
    public void run() {
        int claimedCount = 0;
        for (int item = nextItem.getAndIncrement();
                item < itemCount;
                item = nextItem.getAndIncrement(), claimedCount++) {
            try {
                if (failure.get() == null) body.accept(item);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        }
        completedItems.release(claimedCount);
    }

    /** Processes items until none remain, waits for the workers, and rethrows the first failure. */
    void runAndAwait() {
        run();
        completedItems.acquireUninterruptibly(itemCount);
        Throwable firstFailure = failure.get();
        if (firstFailure instanceof RuntimeException e) throw e;
        if (firstFailure instanceof Error e) throw e;
    }
}

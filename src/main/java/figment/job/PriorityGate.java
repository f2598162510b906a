package figment.job;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Pauses background jobs while a priority task runs, because Linux ignores Java thread priorities. */
public final class PriorityGate {
    private static final long CANCEL_POLL_MILLIS = 20;

    private final Object lock = new Object();
    private int priorityTaskCount;

    /** Runs {@code task} on the calling thread. Background jobs block at their next checkpoint until it returns. */
    public <T> T runWithPriority(Supplier<T> task) {
        addToTaskCount(1);
        try {
            return task.get();
        } finally {
            addToTaskCount(-1);
        }
    }

    private void addToTaskCount(int delta) {
        synchronized (lock) {
            priorityTaskCount += delta;
            lock.notifyAll();
        }
    }

    void awaitIdle(BooleanSupplier cancelled) {
        synchronized (lock) {
            try {
                while (priorityTaskCount > 0 && !cancelled.getAsBoolean()) lock.wait(CANCEL_POLL_MILLIS);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

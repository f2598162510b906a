package figment.project.storage;

import figment.format.FileException;
import figment.project.SaveListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs debounced writes on a background thread. A failed write stays queued and is retried. */
final class WriteBehindQueue implements AutoCloseable {
    private static final long DEBOUNCE_MILLIS = 200;
    private static final long RETRY_MILLIS = 2000;

    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("figment-saver").factory());
    private final List<SaveListener> listeners = new CopyOnWriteArrayList<>();
    private final Map<Object, Runnable> pendingWrites = new LinkedHashMap<>();
    private final Object writeLock = new Object();
    private final Runnable prepare;
    private final Supplier<Path> directory;
    private boolean isScheduled;

    /** The messages of the last batch's failures, so that a retry does not report them again. */
    private Set<String> reportedMessages = Set.of();

    /** Creates a queue that runs {@code prepare} before each batch of writes to {@code directory}. */
    WriteBehindQueue(Runnable prepare, Supplier<Path> directory) {
        this.directory = directory;
        this.prepare = prepare;
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    void addListener(SaveListener listener) {
        listeners.add(listener);
    }

    void notifyListeners(Consumer<SaveListener> event) {
        listeners.forEach(event);
    }

    /** Queues a write, replacing any pending write with the same key. */
    synchronized void submit(Object key, Runnable write) {
        if (executor.isShutdown()) throw new IllegalStateException("the project is closed");
        pendingWrites.put(key, write);
        schedule(DEBOUNCE_MILLIS);
    }

    private synchronized void schedule(long millis) {
        if (isScheduled || executor.isShutdown()) return;
        isScheduled = true;
        var _ = executor.schedule(this::saveInBackground, millis, TimeUnit.MILLISECONDS);
    }

    private void saveInBackground() {
        synchronized (this) {
            isScheduled = false;
        }
        try {
            flush();
        } catch (FileException _) {
            return; // flush has notified the listeners.
        }
    }

    /** Runs all pending writes on the calling thread, reports each new failure, and throws the first failure. */
    void flush() {
        synchronized (writeLock) {
            List<FileException> failures = writeAll();
            Set<String> previousMessages = reportedMessages;
            reportedMessages = failures.stream().map(FileException::getMessage).collect(Collectors.toSet());
            if (failures.isEmpty()) {
                if (!previousMessages.isEmpty()) notifyListeners(SaveListener::onRecovery);
                return;
            }
            schedule(RETRY_MILLIS);
            for (FileException failure : failures) {
                if (!previousMessages.contains(failure.getMessage()))
                    notifyListeners(listener -> listener.onFailure(failure));
            }
            throw failures.getFirst();
        }
    }

    private List<FileException> writeAll() {
        Map<Object, Runnable> writes;
        synchronized (this) {
            writes = new LinkedHashMap<>(pendingWrites);
        }
        List<FileException> failures = new ArrayList<>();
        if (writes.isEmpty() || !tryRun(prepare, failures)) return failures;
        writes.forEach((key, write) -> {
            if (!tryRun(write, failures)) return;
            synchronized (this) {
                pendingWrites.remove(key, write);
            }
        });
        return failures;
    }

    /** Returns whether {@code action} succeeded. Adds whatever it throws to {@code failures}. */
    private boolean tryRun(Runnable action, List<FileException> failures) {
        try {
            action.run();
            return true;
        } catch (FileException e) {
            failures.add(e);
        } catch (OutOfMemoryError e) {
            failures.add(new FileException(directory.get(), "saving " + FileException.describeOutOfMemory(), e));
        } catch (RuntimeException | Error e) {
            failures.add(new FileException(directory.get(), "saving failed with an internal error (" + e + ")", e));
        }
        return false;
    }

    /** Runs {@code action} with no concurrent writes. */
    void runExclusively(Runnable action) {
        synchronized (writeLock) {
            action.run();
        }
    }

    @Override
    public synchronized void close() {
        executor.shutdown();
    }
}

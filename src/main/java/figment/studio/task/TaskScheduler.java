package figment.studio.task;

import figment.job.Job;
import figment.job.PriorityGate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Creates the studio's {@link SerialTaskQueue}s and tracks their running tasks. Confined to the JavaFX thread. */
public final class TaskScheduler {
    final Executor uiExecutor;
    final Consumer<Throwable> defaultFailureHandler;
    final ObservableList<TaskProgress> runningTasks = FXCollections.observableArrayList();

    private final ObservableList<TaskProgress> readOnlyRunningTasks =
            FXCollections.unmodifiableObservableList(runningTasks);
    private final Executor workerExecutor;
    private final PausableExecutor deferrableExecutor;
    private final PriorityGate priorityGate = new PriorityGate();
    private final Set<SerialTaskQueue> busyQueues = new HashSet<>();
    private final List<Runnable> idleCallbacks = new ArrayList<>();

    /** Creates a scheduler that runs tasks on {@code workerExecutor}, and callbacks on {@code uiExecutor}. */
    public TaskScheduler(Executor uiExecutor, Executor workerExecutor, Consumer<Throwable> defaultFailureHandler) {
        this.uiExecutor = uiExecutor;
        this.workerExecutor = workerExecutor;
        deferrableExecutor = new PausableExecutor(workerExecutor);
        this.defaultFailureHandler = defaultFailureHandler;
    }

    /** Creates a queue for results that the user is waiting for. Background tasks pause while its tasks run. */
    public SerialTaskQueue createInteractiveQueue() {
        return createInteractiveQueue("");
    }

    /**
     * Creates an interactive queue whose tasks are displayed under {@code title}, with progress and a cancel button.
     */
    public SerialTaskQueue createInteractiveQueue(String title) {
        return new SerialTaskQueue(this, workerExecutor, title, Job::parallel, true, false);
    }

    /** Creates an interactive queue whose tasks wait while the deferrable executor is paused. */
    public SerialTaskQueue createDeferrableInteractiveQueue() {
        return new SerialTaskQueue(this, deferrableExecutor, "", Job::parallel, true, false);
    }

    /** Returns the executor of all tasks that the window's first frame does not need. Startup pauses it. */
    public PausableExecutor getDeferrableExecutor() {
        return deferrableExecutor;
    }

    /** Creates a queue whose tasks yield to interactive tasks and display no progress. */
    public SerialTaskQueue createBackgroundQueue() {
        return createBackgroundQueue("");
    }

    /** Creates a background queue whose tasks are displayed under {@code title}, with progress and a cancel button. */
    public SerialTaskQueue createBackgroundQueue(String title) {
        return new SerialTaskQueue(this, deferrableExecutor, title, () -> Job.background(priorityGate), false, false);
    }

    /** Creates a queue for file operations, which {@link #shutdown} does not cancel. */
    public SerialTaskQueue createSaveQueue() {
        return new SerialTaskQueue(this, workerExecutor, "", Job::serial, false, true);
    }

    /** Returns the running tasks that have a title, oldest first. */
    public ObservableList<TaskProgress> getRunningTasks() {
        return readOnlyRunningTasks;
    }

    /** Runs {@code action} on the JavaFX thread. Unlike the other methods, this one is thread-safe. */
    public void runOnUiThread(Runnable action) {
        uiExecutor.execute(action);
    }

    public boolean isIdle() {
        return busyQueues.isEmpty();
    }

    /** Cancels all queues except the save queues, and runs {@code onIdle} when no task is running. */
    public void shutdown(Runnable onIdle) {
        List.copyOf(busyQueues).stream()
                .filter(queue -> !queue.survivesShutdown)
                .forEach(SerialTaskQueue::cancel);
        idleCallbacks.add(onIdle);
        notifyIfIdle();
    }

    <T> T runWithPriority(Task<T> task, Job job) {
        return priorityGate.runWithPriority(() -> {
            try {
                return task.run(job);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void setBusy(SerialTaskQueue queue, boolean isBusy) {
        if (isBusy) busyQueues.add(queue);
        else busyQueues.remove(queue);
        notifyIfIdle();
    }

    private void notifyIfIdle() {
        while (isIdle() && !idleCallbacks.isEmpty()) idleCallbacks.removeFirst().run();
    }
}

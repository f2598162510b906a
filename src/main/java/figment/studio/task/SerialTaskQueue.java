package figment.studio.task;

import figment.job.Job;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time on a worker thread, and delivers each result on the JavaFX thread. Confined to the JavaFX
 * thread.
 *
 * <p>Cancellation and delivery both happen on that thread, so a cancelled request never delivers a result, even if its
 * task has already finished.
 */
public final class SerialTaskQueue {
    final boolean survivesShutdown;

    private final TaskScheduler scheduler;
    private final Executor workerExecutor;
    private final String title;
    private final Supplier<Job> jobFactory;
    private final boolean interactive;
    private final Deque<Request<?>> pendingRequests = new ArrayDeque<>();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private @Nullable Job runningJob;

    SerialTaskQueue(
            TaskScheduler scheduler,
            Executor workerExecutor,
            String title,
            Supplier<Job> jobFactory,
            boolean interactive,
            boolean survivesShutdown) {
        this.scheduler = scheduler;
        this.workerExecutor = workerExecutor;
        this.title = title;
        this.jobFactory = jobFactory;
        this.interactive = interactive;
        this.survivesShutdown = survivesShutdown;
    }

    /** Cancels the running request and all pending ones, then submits {@code task}. */
    public <T> void replaceAll(Task<T> task, Consumer<T> onSuccess) {
        cancel();
        submit(task, onSuccess);
    }

    /**
     * Replaces the pending requests but lets the running one finish, so that continuous input still produces results.
     */
    public <T> void replacePending(Task<T> task, Consumer<T> onSuccess) {
        pendingRequests.clear();
        submit(task, onSuccess);
    }

    /** Appends {@code task} to the queue. A failure goes to the scheduler's default handler. */
    public <T> void submit(Task<T> task, Consumer<T> onSuccess) {
        submit(task, onSuccess, scheduler.defaultFailureHandler);
    }

    /**
     * Appends {@code task} to the queue.
     *
     * @param onFailure receives the task's exception, or a {@link CancellationException} if the user cancels it
     */
    public <T> void submit(Task<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {
        pendingRequests.add(new Request<>(task, onSuccess, onFailure));
        if (runningJob == null) startNextRequest();
    }

    /** Discards the pending requests and cancels the running one, without calling their callbacks. */
    public void cancel() {
        pendingRequests.clear();
        if (runningJob != null) runningJob.cancel();
    }

    /** Whether a request is running or its result has yet to be delivered. */
    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    private void startNextRequest() {
        runningJob = null;
        if (!pendingRequests.isEmpty()) startRequest(pendingRequests.remove());
        busy.set(runningJob != null);
        scheduler.setBusy(this, runningJob != null);
    }

    private <T> void startRequest(Request<T> request) {
        AtomicBoolean cancelledByUser = new AtomicBoolean();
        TaskProgress progress = new TaskProgress(title, scheduler.uiExecutor, () -> {
            cancelledByUser.set(true);
            cancel();
        });
        Job job = title.isEmpty() ? jobFactory.get() : jobFactory.get().reportingTo(progress::reportProgress);
        runningJob = job;
        if (!title.isEmpty()) scheduler.runningTasks.add(progress);
        workerExecutor.execute(() -> {
            Runnable callback = runRequest(request, job);
            scheduler.uiExecutor.execute(() -> {
                scheduler.runningTasks.remove(progress);
                try {
                    if (!job.isCancelled()) callback.run();
                    else if (cancelledByUser.get()) request.onFailure.accept(new CancellationException());
                } finally {
                    startNextRequest();
                }
            });
        });
    }

    private <T> Runnable runRequest(Request<T> request, Job job) {
        try {
            job.checkpoint();
            T result = interactive ? scheduler.runWithPriority(request.task, job) : request.task.run(job);
            return () -> request.onSuccess.accept(result);
        } catch (IOException | RuntimeException | Error failure) {
            return () -> request.onFailure.accept(failure);
        }
    }

    private record Request<T>(Task<T> task, Consumer<T> onSuccess, Consumer<Throwable> onFailure) {}
}

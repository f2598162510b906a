package figment.studio.controller;

import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** The composition root of the studio without its window: the read-only model, the scheduler and the controllers. */
public record Controllers(
        StudioModel model,
        TaskScheduler scheduler,
        NotificationController notificationController,
        EditController editController,
        NavigationController navigationController,
        TrainingController trainingController,
        ModelFileController modelFileController,
        ReviewController reviewController,
        UndoController undoController,
        BulkReviewController bulkReviewController,
        CrossValidationController crossValidationController,
        ProjectController projectController,
        IterationPlaybackController playbackController,
        CellInspectionController inspectionController) {
    private static final long TRAINING_DEBOUNCE_MILLIS = 1500;

    /**
     * Creates and connects all controllers.
     *
     * @param uiExecutor the single thread on which controllers are called and results are delivered
     * @param workerExecutor runs all computation and I/O
     */
    public static Controllers create(Executor uiExecutor, Executor workerExecutor) {
        return create(
                uiExecutor,
                workerExecutor,
                CompletableFuture.delayedExecutor(TRAINING_DEBOUNCE_MILLIS, TimeUnit.MILLISECONDS, uiExecutor));
    }

    /** {@code debounceExecutor} runs its tasks on the UI thread, after the pause in painting that precedes training. */
    static Controllers create(Executor uiExecutor, Executor workerExecutor, Executor debounceExecutor) {
        return new ControllerFactory(uiExecutor, workerExecutor).createControllers(debounceExecutor);
    }
}

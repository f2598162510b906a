package figment.studio.controller;

import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.concurrent.Executor;

/**
 * Requests training after a pause in painting, if the strokes change the training set. When a model that was trained
 * on strokes alone arrives, it replaces the open image's draft with that model's prediction.
 */
final class StrokeTrainingController {
    private final ProjectState projectState;
    private final NavigationState navigationState;
    private final EditorState editorState;
    private final TrainingController trainingController;
    private final EditController editController;
    private final Executor debounceExecutor;
    private final SerialTaskQueue checkQueue;

    /** Counts the edits, so that only the timer of the last one has an effect. */
    private long editCount;

    StrokeTrainingController(
            ProjectState projectState,
            NavigationState navigationState,
            EditorState editorState,
            TrainingController trainingController,
            EditController editController,
            Executor debounceExecutor,
            TaskScheduler scheduler) {
        this.projectState = projectState;
        this.navigationState = navigationState;
        this.editorState = editorState;
        this.trainingController = trainingController;
        this.editController = editController;
        this.debounceExecutor = debounceExecutor;
        checkQueue = scheduler.createBackgroundQueue();
        projectState.projectProperty().subscribe((_, _) -> {
            editCount++;
            checkQueue.cancel();
        });
    }

    /** Restarts the debounce timer. */
    void onEditSaved() {
        long editIndex = ++editCount;
        debounceExecutor.execute(() -> {
            if (editIndex != editCount) return;
            if (editorState.isStrokeActive()) onEditSaved();
            else requestTrainingIfOutdated();
        });
    }

    /** The check has its own queue because a busy training queue interrupts batch prediction. */
    private void requestTrainingIfOutdated() {
        projectState
                .findProject()
                .ifPresent(project ->
                        checkQueue.replacePending(project.models()::haveTrainingStrokesChanged, haveChanged -> {
                            if (haveChanged) trainingController.requestTraining();
                        }));
    }

    /**
     * Replaces the open image's draft with the latest model's prediction, as an undoable edit. Does nothing if that
     * would interrupt a stroke, discard the redo history, or discard a mask that the strokes do not determine.
     */
    void refreshDraft() {
        navigationState
                .findSession()
                .filter(session ->
                        !editorState.isStrokeActive() && !session.getHistory().canRedo() && session.isDraftPredicted())
                .ifPresent(_ -> editController.applyLatestPrediction());
    }
}

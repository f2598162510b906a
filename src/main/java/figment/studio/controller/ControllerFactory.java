package figment.studio.controller;

import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import java.util.concurrent.Executor;

/** Creates the state objects and the controllers in dependency order, passing each only what it uses. */
final class ControllerFactory {
    private final ProjectState projectState = new ProjectState();
    private final TrainingState trainingState = new TrainingState();
    private final NavigationState navigationState = new NavigationState();
    private final EditorState editorState = new EditorState();
    private final ImageStatusTracker statusTracker = new ImageStatusTracker();
    private final PredictionStore predictionStore = new PredictionStore();
    private final UndoTracker undoTracker = new UndoTracker();
    private final NotificationController notificationController = new NotificationController();
    private final StudioModel model = new CompositeStudioModel(
            projectState,
            trainingState,
            navigationState,
            editorState,
            statusTracker,
            predictionStore,
            undoTracker,
            notificationController);

    private final TaskScheduler scheduler;
    private final SegmentationController segmentationController;
    private final EditRecorder editRecorder;
    private final ActionSequencer sequencer;
    private final NavigationController navigationController;
    private final TrainingController trainingController;
    private final BulkReviewController bulkReviewController;

    /** Creates the controllers that several others depend on. */
    ControllerFactory(Executor uiExecutor, Executor workerExecutor) {
        UndoHistoryCache historyCache = new UndoHistoryCache();
        scheduler = new TaskScheduler(uiExecutor, workerExecutor, notificationController::showFailure);
        segmentationController = new SegmentationController(
                editorState,
                navigationState,
                trainingState,
                statusTracker,
                undoTracker,
                notificationController,
                scheduler);
        editRecorder =
                new EditRecorder(navigationState, editorState, historyCache, undoTracker, segmentationController);
        sequencer = new ActionSequencer(editRecorder);
        segmentationController.setOnMaskDelivered(sequencer::onMaskDelivered);
        navigationController = new NavigationController(
                navigationState,
                projectState,
                trainingState,
                statusTracker,
                model,
                predictionStore,
                historyCache,
                undoTracker,
                sequencer,
                segmentationController,
                notificationController,
                scheduler);
        trainingController = new TrainingController(
                trainingState, projectState, segmentationController, notificationController, scheduler);
        bulkReviewController = new BulkReviewController(
                projectState,
                navigationState,
                statusTracker,
                model,
                predictionStore,
                undoTracker,
                sequencer,
                navigationController,
                notificationController,
                scheduler);
    }

    Controllers createControllers(Executor debounceExecutor) {
        EditController editController = new EditController(
                navigationState,
                editorState,
                sequencer,
                editRecorder,
                segmentationController,
                notificationController,
                scheduler);
        StrokeTrainingController strokeTrainingController = new StrokeTrainingController(
                projectState,
                navigationState,
                editorState,
                trainingController,
                editController,
                debounceExecutor,
                scheduler);
        segmentationController.setOnAnnotationSaved(strokeTrainingController::onEditSaved);
        trainingController.setOnStrokeModelChanged(strokeTrainingController::refreshDraft);
        IterationPlaybackController playbackController = new IterationPlaybackController(
                editorState, projectState, trainingState, segmentationController, trainingController, scheduler);
        return new Controllers(
                model,
                scheduler,
                notificationController,
                editController,
                navigationController,
                trainingController,
                new ModelFileController(
                        projectState, trainingState, trainingController, notificationController, scheduler),
                createReviewController(),
                createUndoController(),
                bulkReviewController,
                new CrossValidationController(projectState, scheduler),
                createProjectController(),
                playbackController,
                new CellInspectionController(
                        navigationState.imageProperty(),
                        editorState.constraintsProperty(),
                        playbackController,
                        editController,
                        scheduler));
    }

    private ReviewController createReviewController() {
        return new ReviewController(
                navigationState,
                editorState,
                statusTracker,
                undoTracker,
                sequencer,
                editRecorder,
                segmentationController,
                navigationController,
                trainingController,
                bulkReviewController,
                notificationController);
    }

    private UndoController createUndoController() {
        return new UndoController(
                navigationState,
                undoTracker,
                sequencer,
                editRecorder,
                segmentationController,
                navigationController,
                trainingController,
                bulkReviewController);
    }

    private ProjectController createProjectController() {
        PredictionController predictionController = new PredictionController(
                predictionStore,
                projectState,
                trainingState,
                navigationState,
                statusTracker,
                model,
                trainingController.busyProperty(),
                navigationController,
                bulkReviewController,
                notificationController,
                scheduler);
        return new ProjectController(
                projectState,
                navigationState,
                statusTracker,
                undoTracker,
                sequencer,
                navigationController,
                trainingController,
                predictionController,
                bulkReviewController,
                notificationController,
                scheduler);
    }
}

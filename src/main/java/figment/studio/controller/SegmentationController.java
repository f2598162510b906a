package figment.studio.controller;

import figment.engine.Model;
import figment.engine.Segmenter;
import figment.format.ImagePreparation;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Size;
import figment.image.Trimap;
import figment.project.AnnotationStatus;
import figment.project.ImageAnnotation;
import figment.project.ProjectOptions;
import figment.project.workflow.CachedPrediction;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs inference whenever the open image's strokes, constraints or model change, publishes the result in {@link
 * EditorState}, and saves each edit together with the mask computed for it.
 */
final class SegmentationController {
    private static final int WARMUP_RUN_COUNT = 3;

    private final EditorState editorState;
    private final NavigationState navigationState;
    private final TrainingState trainingState;
    private final ImageStatusTracker statusTracker;
    private final UndoTracker undoTracker;
    private final NotificationController notificationController;
    private final SerialTaskQueue preparationQueue;
    private final SerialTaskQueue inferenceQueue;
    private final SerialTaskQueue previewQueue;
    private final SerialTaskQueue materializationQueue;
    private final SerialTaskQueue warmupQueue;
    private Runnable onMaskDelivered = () -> {};
    private Runnable onAnnotationSaved = () -> {};
    private boolean warmedUp;

    SegmentationController(
            EditorState editorState,
            NavigationState navigationState,
            TrainingState trainingState,
            ImageStatusTracker statusTracker,
            UndoTracker undoTracker,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.editorState = editorState;
        this.navigationState = navigationState;
        this.trainingState = trainingState;
        this.statusTracker = statusTracker;
        this.undoTracker = undoTracker;
        this.notificationController = notificationController;
        preparationQueue = scheduler.createDeferrableInteractiveQueue();
        inferenceQueue = scheduler.createInteractiveQueue();
        previewQueue = scheduler.createInteractiveQueue();
        materializationQueue = scheduler.createBackgroundQueue();
        warmupQueue = scheduler.createBackgroundQueue();
    }

    /** Sets the callback that runs after each final result has been saved and displayed. */
    void setOnMaskDelivered(Runnable callback) {
        onMaskDelivered = callback;
    }

    void setOnAnnotationSaved(Runnable callback) {
        onAnnotationSaved = callback;
    }

    /** Displays the stored mask or the cached prediction of a newly opened image, and starts inference. */
    void startSession(ImageSession session, Optional<CachedPrediction> cachedPrediction) {
        session.setModel(trainingState.findModel());
        restoreCurrentState(session);
        cachedPrediction
                .filter(trainingState::isFromLatestModel)
                .ifPresent(prediction ->
                        setFinalResult(Optional.of(new DisplayedSegmentation(prediction.mask(), Optional.empty()))));
    }

    /** Cancels all inference for the image that is being closed. Its mask stays displayed. */
    void stopSession() {
        preparationQueue.cancel();
        inferenceQueue.cancel();
        previewQueue.cancel();
        warmupQueue.cancel();
        editorState.setNewerPredictionAvailable(false);
        editorState.setInferenceTime(Optional.empty());
    }

    /** Removes the previous image's result, strokes, constraints and accepted mask from the display. */
    void clearEditor() {
        clearResult();
        editorState.setStrokes(Optional.empty());
        editorState.setConstraints(List.of());
        editorState.setAcceptedMask(Optional.empty());
    }

    void clearResult() {
        setFinalResult(Optional.empty());
    }

    /** Displays {@code strokes}, which include a stroke in progress. From its second segment on, previews its mask. */
    void previewStroke(ImageSession session, Trimap strokes) {
        boolean firstSegment = !editorState.isStrokeActive();
        editorState.setStrokeActive(true);
        editorState.setStrokes(Optional.of(strokes));
        if (firstSegment) {
            endPreview();
            return;
        }
        session.findSegmenter().ifPresent(segmenter -> {
            EditBaseline baseline = session.getBaseline();
            List<PatchConstraint> constraints = session.getCurrentState().getConstraints();
            previewQueue.replacePending(
                    job -> baseline.segment(segmenter, strokes, constraints, job), this::showPreview);
        });
    }

    /** Ends the stroke in progress, and returns the strokes including it. */
    Trimap endStroke() {
        editorState.setStrokeActive(false);
        return editorState.getStrokes();
    }

    void discardStroke(ImageSession session) {
        editorState.setStrokeActive(false);
        editorState.setStrokes(Optional.of(session.getCurrentState().getStrokes()));
        endPreview();
    }

    /** Displays {@code result} until the next final result. A preview is never accepted or saved. */
    void showPreview(DisplayedSegmentation result) {
        if (navigationState.findSession().isPresent()) editorState.setDisplayedResult(Optional.of(result));
    }

    void endPreview() {
        previewQueue.cancel();
        editorState.setDisplayedResult(editorState.findFinalResult());
    }

    /** Switches the session to the project's latest model. An edited or accepted mask is unchanged. */
    void applyLatestModel(ImageSession session) {
        // The empty mask of an untrained model must not be accepted while the first prediction is being computed.
        if (!session.hasTrainedModel() && session.getAnnotation().mask().isEmpty()) clearResult();
        session.setModel(trainingState.findModel());
        prepareSegmenter(session);
        runInference(session);
    }

    /**
     * Applies a new model to the open image, unless the user is editing it.
     *
     * @param requestedByUser whether to apply the model to an image that is being edited too
     */
    void onModelChanged(boolean requestedByUser) {
        navigationState.findSession().ifPresent(session -> {
            if (requestedByUser || !session.isModelLocked()) applyLatestModel(session);
            else updateNewerPredictionAvailable(session);
        });
    }

    private void prepareSegmenter(ImageSession session) {
        Optional<Model> model = session.findModel();
        ProjectOptions options = session.getProject().options();
        preparationQueue.cancel();
        preparationQueue.submit(
                job -> ImagePreparation.prepareSegmenter(
                        model.orElseGet(() -> createUntrainedModel(options)),
                        session.getImage(),
                        session.getEntry().file(),
                        job),
                segmenter -> {
                    session.setSegmenter(segmenter);
                    runInference(session);
                    if (!warmedUp) warmUpJit(segmenter, session.getImage().size());
                },
                failure -> onInferenceFailed(session, failure));
    }

    private static Model createUntrainedModel(ProjectOptions options) {
        return options.method().untrained(options.settings());
    }

    /** Segments a synthetic stroke and discards the result, so that the user's first stroke runs compiled code. */
    private void warmUpJit(Segmenter segmenter, Size size) {
        Capsule disc = Capsule.disc(size.width() / 2.0, size.height() / 2.0, size.diagonal() / 50);
        warmupQueue.cancel();
        for (int run = 0; run < WARMUP_RUN_COUNT; run++) {
            warmupQueue.submit(
                    job -> segmenter.segment(Trimap.blank(size).painted(disc, Label.OBJECT), List.of(), job),
                    _ -> {},
                    _ -> {});
        }
    }

    /** Publishes the current undo entry and starts inference for it, cancelling inference for any other entry. */
    void runInference(ImageSession session) {
        inferenceQueue.cancel();
        if (!editorState.isStrokeActive()) previewQueue.cancel();
        publishCurrentState(session);
        UndoState state = session.getCurrentState();
        Segmenter segmenter = session.findSegmenter().orElse(null);
        if (segmenter == null) {
            if (!preparationQueue.busyProperty().get()) prepareSegmenter(session);
            return;
        }
        EditBaseline baseline = session.getBaseline();
        long startNanos = System.nanoTime();
        inferenceQueue.submit(
                job -> baseline.segment(segmenter, state.getStrokes(), state.getConstraints(), job),
                result -> {
                    editorState.setInferenceTime(Optional.of(Duration.ofNanos(System.nanoTime() - startNanos)));
                    deliverResult(session, result);
                },
                failure -> onInferenceFailed(session, failure));
    }

    /** Like {@link #runInference}, but first displays the entry's stored mask, or no mask if it has none. */
    void restoreCurrentState(ImageSession session) {
        if (!session.getCurrentState().isPending())
            setFinalResult(
                    session.getAnnotation().mask().map(mask -> new DisplayedSegmentation(mask, Optional.empty())));
        runInference(session);
    }

    private void deliverResult(ImageSession session, DisplayedSegmentation result) {
        UndoState state = session.getCurrentState();
        if (state.isPending()) {
            warmedUp = true;
            ImageAnnotation previousAnnotation = state.getAnnotation();
            completeAndSave(
                    session,
                    result.mask(),
                    mask -> previousAnnotation.withEdit(state.getStrokes(), state.getConstraints(), mask));
        }
        Mask finalMask = state.getAnnotation().mask().orElse(result.mask());
        setFinalResult(Optional.of(new DisplayedSegmentation(finalMask, result.segmentation())));
        onMaskDelivered.run();
    }

    /** Completes a pending edit by overlaying its strokes on the last mask, so that a failure loses no strokes. */
    private void onInferenceFailed(ImageSession session, Throwable failure) {
        notificationController.showFailure(failure);
        UndoState state = session.getCurrentState();
        if (!state.isPending()) return;
        Mask lastMask = editorState
                .findFinalMask()
                .orElseGet(() -> Mask.empty(session.getImage().size()));
        Mask fallbackMask = Mask.where(state.getStrokes().overlayOn(lastMask));
        deliverResult(session, new DisplayedSegmentation(fallbackMask, Optional.empty()));
    }

    /** Completes the current undo entry with the annotation created from {@code mask}, and saves it. */
    void completeAndSave(ImageSession session, Mask mask, Function<Mask, ImageAnnotation> annotationFactory) {
        UndoState state = session.getCurrentState();
        state.complete(annotationFactory.apply(mask));
        saveAnnotation(session);
        // A lazily evaluated mask retains all of its inputs, which is too much memory for the undo history.
        materializationQueue.submit(
                mask::materialize, materializedMask -> state.complete(annotationFactory.apply(materializedMask)));
    }

    void saveAnnotation(ImageSession session) {
        ImageAnnotation annotation = session.getAnnotation();
        session.getProject().annotations().save(session.getEntry(), annotation);
        statusTracker.onAnnotationSaved(session.getEntry(), annotation.status());
        publishCurrentState(session);
        onAnnotationSaved.run();
    }

    private void setFinalResult(Optional<DisplayedSegmentation> result) {
        boolean previewingStroke = editorState.isStrokeActive() && editorState.isPreviewDisplayed();
        if (!previewingStroke) editorState.setDisplayedResult(result);
        editorState.setFinalResult(result);
    }

    private void publishCurrentState(ImageSession session) {
        UndoState state = session.getCurrentState();
        if (!editorState.isStrokeActive()) editorState.setStrokes(Optional.of(state.getStrokes()));
        editorState.setConstraints(state.getConstraints());
        editorState.setAcceptedMask(state.getAnnotation().accepted().map(accepted -> accepted.mask()));
        undoTracker.onHistoryChanged(session.getHistory());
        updateNewerPredictionAvailable(session);
    }

    private void updateNewerPredictionAvailable(ImageSession session) {
        boolean modelOutdated = !trainingState.findModel().equals(session.findModel());
        editorState.setNewerPredictionAvailable(modelOutdated
                && trainingState.hasTrainedModel()
                && session.getAnnotation().status() == AnnotationStatus.EDITED);
    }
}

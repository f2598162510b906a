package figment.studio.controller;

import figment.project.ImageAnnotation;
import figment.studio.controller.UndoTracker.ReviewDecision;
import java.util.Optional;
import java.util.function.Consumer;

/** Undoes and redoes edits and review decisions, and undoes bulk acceptances. */
public final class UndoController {
    private final NavigationState navigationState;
    private final UndoTracker undoTracker;
    private final ActionSequencer sequencer;
    private final EditRecorder editRecorder;
    private final SegmentationController segmentationController;
    private final NavigationController navigationController;
    private final TrainingController trainingController;
    private final BulkReviewController bulkReviewController;

    UndoController(
            NavigationState navigationState,
            UndoTracker undoTracker,
            ActionSequencer sequencer,
            EditRecorder editRecorder,
            SegmentationController segmentationController,
            NavigationController navigationController,
            TrainingController trainingController,
            BulkReviewController bulkReviewController) {
        this.navigationState = navigationState;
        this.undoTracker = undoTracker;
        this.sequencer = sequencer;
        this.editRecorder = editRecorder;
        this.segmentationController = segmentationController;
        this.navigationController = navigationController;
        this.trainingController = trainingController;
        this.bulkReviewController = bulkReviewController;
    }

    /** Reverts the review decision on the open image, even if it is no longer in the undo history. */
    public void reopenImage() {
        sequencer.submitAfterMask(() -> navigationState.findSession().ifPresent(session -> {
            ImageAnnotation annotation = session.getAnnotation();
            if (annotation.status().needsReview()) return;
            editRecorder.recordAnnotation(session, "reopen", annotation.reopen());
            onAnnotationChanged(session, annotation);
        }));
    }

    /** Undoes the last operation. Directly after a review decision, first reopens the image that it applied to. */
    public void undo() {
        sequencer.submitAfterStroke(() -> {
            Optional<ReviewDecision> lastDecision = undoTracker.findLastDecision();
            if (lastDecision.isPresent())
                navigationController.loadImage(lastDecision.get().entry(), Optional.empty(), this::undoInSession);
            else if (navigationState.isBulkReviewOpen()) bulkReviewController.undoLastBatch();
            else navigationState.findSession().ifPresent(this::undoInSession);
        });
    }

    private void undoInSession(ImageSession session) {
        if (session.getHistory().canUndo()) applyHistoryOperation(session, UndoHistory::undo);
    }

    public void redo() {
        sequencer.submitAfterStroke(() -> navigationState.findSession().ifPresent(session -> {
            if (session.getHistory().canRedo()) applyHistoryOperation(session, UndoHistory::redo);
        }));
    }

    private void applyHistoryOperation(ImageSession session, Consumer<UndoHistory> operation) {
        ImageAnnotation previousAnnotation = session.getAnnotation();
        session.lockModel();
        undoTracker.clearDecision();
        operation.accept(session.getHistory());
        onAnnotationChanged(session, previousAnnotation);
    }

    private void onAnnotationChanged(ImageSession session, ImageAnnotation previousAnnotation) {
        // For a pending entry this saves the preceding annotation. The entry itself is saved when its mask arrives.
        segmentationController.saveAnnotation(session);
        segmentationController.restoreCurrentState(session);
        if (previousAnnotation.status().isChecked()
                || session.getAnnotation().status().isChecked()) trainingController.requestTraining();
    }
}

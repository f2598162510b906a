package figment.studio.controller;

import figment.format.NamedFile;
import figment.format.io.MessageFormatting;
import figment.image.Mask;
import figment.project.ImageAnnotation;
import figment.studio.controller.UndoTracker.ReviewDecision;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Applies a review decision (accept, no object or skip) to the open image, requests training and opens the next image.
 * {@link ActionSequencer} defers each decision until the last edit has its mask.
 */
public final class ReviewController {
    private final NavigationState navigationState;
    private final EditorState editorState;
    private final ImageStatusTracker statusTracker;
    private final UndoTracker undoTracker;
    private final ActionSequencer sequencer;
    private final EditRecorder editRecorder;
    private final SegmentationController segmentationController;
    private final NavigationController navigationController;
    private final TrainingController trainingController;
    private final BulkReviewController bulkReviewController;
    private final NotificationController notificationController;
    private boolean suggestedOrderExplained;

    ReviewController(
            NavigationState navigationState,
            EditorState editorState,
            ImageStatusTracker statusTracker,
            UndoTracker undoTracker,
            ActionSequencer sequencer,
            EditRecorder editRecorder,
            SegmentationController segmentationController,
            NavigationController navigationController,
            TrainingController trainingController,
            BulkReviewController bulkReviewController,
            NotificationController notificationController) {
        this.navigationState = navigationState;
        this.editorState = editorState;
        this.statusTracker = statusTracker;
        this.undoTracker = undoTracker;
        this.sequencer = sequencer;
        this.editRecorder = editRecorder;
        this.segmentationController = segmentationController;
        this.navigationController = navigationController;
        this.trainingController = trainingController;
        this.bulkReviewController = bulkReviewController;
        this.notificationController = notificationController;
    }

    /** Accepts the final mask of the last edit. Does nothing if the image has no mask yet. */
    public void acceptMask() {
        submitDecision(session -> {
            ImageAnnotation annotation = session.getAnnotation();
            if (annotation.mask().isEmpty() && !session.hasTrainedModel()) {
                notificationController.showInfo(
                        "There is no mask to accept yet. Paint on the object, or press N if there is none.");
                return;
            }
            editorState.findFinalMask().ifPresent(mask -> applyDecision(session, "accept", mask, annotation::check));
        });
    }

    /** Accepts the image as containing no object. */
    public void markEmpty() {
        submitDecision(session ->
                applyDecision(session, "no object", session.getAnnotation().checkAsEmpty()));
    }

    public void skipImage() {
        submitDecision(session ->
                applyDecision(session, "skip", session.getAnnotation().skip()));
    }

    private void submitDecision(Consumer<ImageSession> decision) {
        sequencer.submitAfterMask(() -> navigationState.findSession().ifPresent(decision));
    }

    private void applyDecision(ImageSession session, String name, ImageAnnotation annotation) {
        applyDecision(session, name, Mask.empty(session.getImage().size()), _ -> annotation);
    }

    private void applyDecision(
            ImageSession session, String name, Mask mask, Function<Mask, ImageAnnotation> annotationFactory) {
        boolean wasUnfinished = session.getAnnotation().status().needsReview();
        editRecorder.recordAnnotation(session, name, annotationFactory.apply(mask));
        segmentationController.completeAndSave(session, mask, annotationFactory);
        // A single-image project has no other image that a model could be applied to.
        if (statusTracker.getStatuses().size() > 1) trainingController.requestTraining();
        advanceToNextImage(session, new ReviewDecision(session.getEntry(), name), wasUnfinished);
    }

    private void advanceToNextImage(ImageSession session, ReviewDecision decision, boolean wasUnfinished) {
        // From a finished image, advance by one row, so that finished masks can be checked in sequence.
        Optional<NamedFile> nextEntry = wasUnfinished
                ? navigationController.findNextUnfinishedEntry()
                : navigationController.findEntryAtOffset(1);
        if (bulkReviewController.isUnderCorrection(decision.entry())) {
            bulkReviewController.switchToReview();
            undoTracker.recordDecision(decision);
        } else if (nextEntry.isPresent()) {
            if (wasUnfinished && navigationController.isSuggested(nextEntry.get())) explainSuggestedOrder();
            navigationController.loadImage(nextEntry.get());
            undoTracker.recordDecision(decision);
        } else {
            session.unlockModel();
            segmentationController.restoreCurrentState(session);
            notificationController.showInfo(wasUnfinished ? describeRemainingImages() : "That was the last image.");
        }
    }

    private String describeRemainingImages() {
        int hiddenCount = (int) statusTracker.getStatuses().keySet().stream()
                .filter(statusTracker::needsAnnotation)
                .count();
        if (hiddenCount > 0)
            return "The list's filter hides " + MessageFormatting.formatCount(hiddenCount, "image") + " still to do.";
        return (statusTracker.getReadErrors().isEmpty() ? "Every image" : "Every readable image")
                + " is done. File > Export writes the masks.";
    }

    private void explainSuggestedOrder() {
        if (suggestedOrderExplained) return;
        suggestedOrderExplained = true;
        notificationController.showInfo(
                "Figment opened the most informative image for training. The list's menu has other orders.");
    }
}

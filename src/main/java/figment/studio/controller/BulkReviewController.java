package figment.studio.controller;

import figment.format.FileException;
import figment.format.NamedFile;
import figment.format.io.MessageFormatting;
import figment.project.AnnotationStatus;
import figment.project.workflow.CachedPrediction;
import figment.project.workflow.PredictionCache;
import figment.studio.controller.UndoTracker.ReviewDecision;
import figment.studio.model.ImageListQuery;
import figment.studio.model.ImageStatusLookup;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Maintains the order and selection of the predictions in bulk review, and accepts the selected ones. */
public final class BulkReviewController {
    private static final String PROGRESS_TITLE = "Updating masks";
    private static final String EMPTY_SELECTION_MESSAGE =
            "No prediction reaches that confidence. Lower the threshold, or click the correct predictions.";

    private final ProjectState projectState;
    private final NavigationState navigationState;
    private final ImageStatusTracker statusTracker;
    private final ImageStatusLookup statusLookup;
    private final PredictionStore predictionStore;
    private final UndoTracker undoTracker;
    private final ActionSequencer sequencer;
    private final NavigationController navigationController;
    private final NotificationController notificationController;
    private final SerialTaskQueue updateQueue;
    private final ObjectProperty<List<NamedFile>> displayedEntries = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Set<NamedFile>> selectedEntries = new SimpleObjectProperty<>(Set.of());

    /** The undo stack of bulk acceptances. */
    private final Deque<List<NamedFile>> acceptedBatches = new ArrayDeque<>();

    /** New predictions that are not displayed, because the user manually selected or bulk-accepted the old ones. */
    private final Map<NamedFile, CachedPrediction> deferredPredictions = new HashMap<>();

    /** The predicate of the selection, which also applies to new predictions. Null after a manual selection. */
    private @Nullable Predicate<NamedFile> selectionRule;

    /** The image opened from bulk review. A review decision on it returns to bulk review. */
    private @Nullable NamedFile entryUnderCorrection;

    /** The decision made directly before bulk review opened. It becomes undoable again when bulk review closes. */
    private Optional<ReviewDecision> suspendedDecision = Optional.empty();

    BulkReviewController(
            ProjectState projectState,
            NavigationState navigationState,
            ImageStatusTracker statusTracker,
            ImageStatusLookup statusLookup,
            PredictionStore predictionStore,
            UndoTracker undoTracker,
            ActionSequencer sequencer,
            NavigationController navigationController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.projectState = projectState;
        this.navigationState = navigationState;
        this.statusTracker = statusTracker;
        this.statusLookup = statusLookup;
        this.predictionStore = predictionStore;
        this.undoTracker = undoTracker;
        this.sequencer = sequencer;
        this.navigationController = navigationController;
        this.notificationController = notificationController;
        updateQueue = scheduler.createInteractiveQueue(PROGRESS_TITLE);
        navigationState.bulkReviewOpenProperty().subscribe((_, _) -> {
            if (entryUnderCorrection == null) clearSelection();
        });
        statusTracker.getReadErrors().subscribe(() -> {
            if (navigationState.isBulkReviewOpen()) displayEntries(displayedEntries.get());
        });
        navigationState.selectedEntryProperty().subscribe((_, entry) -> {
            if (entryUnderCorrection == null || entry.equals(Optional.of(entryUnderCorrection))) return;
            entryUnderCorrection = null;
            clearSelection();
        });
    }

    /** The images whose masks are unedited predictions, ordered by their confidence at the last sort. */
    public ObservableValue<List<NamedFile>> displayedEntriesProperty() {
        return displayedEntries;
    }

    public ObservableValue<Set<NamedFile>> selectedEntriesProperty() {
        return selectedEntries;
    }

    /** Displays bulk review instead of the open image. */
    public void openReview() {
        sequencer.submitAfterMask(() -> {
            if (projectState.findProject().isEmpty()) return;
            Optional<ReviewDecision> lastDecision = undoTracker.findLastDecision();
            switchToReview();
            suspendedDecision = lastDecision;
        });
    }

    /** Closes the open image, which must have no pending edit, and displays bulk review. */
    void switchToReview() {
        suspendedDecision = Optional.empty();
        navigationController.closeImage();
        // After a correction, the remaining thumbnails keep their order.
        if (entryUnderCorrection == null) sortByConfidence();
        else displayEntries(displayedEntries.get());
        navigationController.setBulkReviewOpen(true);
        entryUnderCorrection = null;
    }

    /** Opens {@code entry} in the editor until its review decision. The other selected images stay selected. */
    public void openForCorrection(NamedFile entry) {
        entryUnderCorrection = entry;
        selectMatching(other -> selectedEntries.get().contains(other) && !other.equals(entry));
        navigationController.openImage(entry);
    }

    boolean isUnderCorrection(NamedFile entry) {
        return entry.equals(entryUnderCorrection);
    }

    /** Reopens the previous image or, if it has been bulk-accepted, opens the next unfinished one. */
    public void closeReview() {
        sequencer.submitAfterMask(() -> {
            Optional<ReviewDecision> lastDecision =
                    undoTracker.findLastDecision().or(() -> suspendedDecision);
            navigationController.setBulkReviewOpen(false);
            Optional<NamedFile> previousEntry = navigationState.findSelectedEntry();
            previousEntry
                    .filter(entry -> statusTracker.getStatus(entry) != AnnotationStatus.BULK)
                    .or(navigationController::findNextUnfinishedEntry)
                    .or(() -> previousEntry)
                    .ifPresent(navigationController::loadImage);
            lastDecision.ifPresent(undoTracker::recordDecision);
        });
    }

    /** Sorts by descending confidence. */
    public void sortByConfidence() {
        ImageListQuery query =
                new ImageListQuery("", ImageListQuery.Filter.TO_DO, ImageListQuery.Order.HIGHEST_CONFIDENCE_FIRST);
        displayEntries(query.selectEntries(projectState.getEntries(), statusLookup));
    }

    private void displayEntries(List<NamedFile> entries) {
        displayedEntries.set(entries.stream()
                .filter(entry -> statusTracker.getStatus(entry) == AnnotationStatus.PREDICTED
                        && statusTracker.needsAnnotation(entry))
                .toList());
        updateSelection(selectedEntries.get()::contains);
        undoTracker.onBulkHistoryChanged(!acceptedBatches.isEmpty());
    }

    /** Replaces the selection with a manual one: the displayed images that have a prediction and match. */
    public void selectMatching(Predicate<NamedFile> predicate) {
        selectionRule = null;
        updateSelection(predicate);
    }

    public void selectAll() {
        selectByRule(_ -> true);
    }

    /** Selects the predictions whose expected IoU is at least {@code minConfidence}, in [0, 1]. */
    public void selectByMinConfidence(double minConfidence) {
        selectByRule(entry -> statusLookup.getConfidence(entry).orElse(-1) >= minConfidence);
        if (selectedEntries.get().isEmpty() && !displayedEntries.get().isEmpty())
            notificationController.showInfo(EMPTY_SELECTION_MESSAGE);
        else notificationController.dismissMatching(EMPTY_SELECTION_MESSAGE::equals);
    }

    private void selectByRule(Predicate<NamedFile> rule) {
        clearSelection();
        selectionRule = rule;
        updateSelection(rule);
    }

    private void clearSelection() {
        selectMatching(_ -> false);
    }

    private void updateSelection(Predicate<NamedFile> predicate) {
        selectedEntries.set(displayedEntries.get().stream()
                .filter(entry -> predictionStore.getPredictions().containsKey(entry) && predicate.test(entry))
                .collect(Collectors.toUnmodifiableSet()));
        List.copyOf(deferredPredictions.keySet()).forEach(this::publishDeferredPrediction);
    }

    /** Publishes a new prediction, or defers it while the image is manually selected or bulk-accepted. */
    void onPredictionComputed(NamedFile entry, CachedPrediction prediction) {
        deferredPredictions.put(entry, prediction);
        publishDeferredPrediction(entry);
        Set<NamedFile> previousSelection = selectedEntries.get();
        if (selectionRule != null && previousSelection.contains(entry) != selectionRule.test(entry))
            updateSelection(other -> previousSelection.contains(other) != other.equals(entry));
    }

    private void publishDeferredPrediction(NamedFile entry) {
        boolean manuallySelected =
                selectionRule == null && selectedEntries.get().contains(entry);
        if (manuallySelected || statusTracker.getStatus(entry) == AnnotationStatus.BULK) return;
        CachedPrediction prediction = deferredPredictions.remove(entry);
        if (prediction != null) predictionStore.publishPrediction(entry, prediction);
    }

    /** Accepts the selected predictions as displayed. They are marked unchecked and excluded from training. */
    public void acceptSelected() {
        submitBulkAction(cache -> {
            Map<NamedFile, CachedPrediction> displayedPredictions = Map.copyOf(predictionStore.getPredictions());
            List<NamedFile> entries = displayedEntries.get().stream()
                    .filter(selectedEntries.get()::contains)
                    .toList();
            if (entries.isEmpty()) {
                notificationController.showInfo("Select the correct predictions, then accept them.");
                return;
            }
            updateAnnotations(
                    entries,
                    entry -> cache.acceptUnchecked(entry, Objects.requireNonNull(displayedPredictions.get(entry))),
                    AnnotationStatus.BULK,
                    acceptedEntries -> onBatchAccepted(acceptedEntries, entries.size()));
        });
    }

    private void onBatchAccepted(List<NamedFile> acceptedEntries, int requestedCount) {
        if (!acceptedEntries.isEmpty()) acceptedBatches.push(acceptedEntries);
        undoTracker.clearDecision();
        suspendedDecision = Optional.empty();
        selectionRule = null;
        displayEntries(displayedEntries.get());
        notificationController.showInfo("Accepted " + MessageFormatting.formatCount(acceptedEntries.size(), "mask")
                + " in bulk." + (acceptedEntries.size() < requestedCount ? " The others are still to do." : ""));
    }

    /** Reverts the last bulk acceptance, except for masks that have since been checked or edited. */
    void undoLastBatch() {
        submitBulkAction(cache -> {
            if (acceptedBatches.isEmpty()) return;
            // Since the acceptance, images may have been removed or relinked.
            Set<String> names =
                    acceptedBatches.pop().stream().map(NamedFile::name).collect(Collectors.toSet());
            List<NamedFile> batch = projectState.getEntries().stream()
                    .filter(entry -> names.contains(entry.name()))
                    .toList();
            updateAnnotations(
                    batch,
                    cache::retractUnchecked,
                    AnnotationStatus.PREDICTED,
                    revertedEntries -> onBatchReverted(batch, revertedEntries));
        });
    }

    private void onBatchReverted(List<NamedFile> batch, List<NamedFile> revertedEntries) {
        List<NamedFile> remainingEntries = batch.stream()
                .filter(entry -> statusTracker.getStatus(entry) == AnnotationStatus.BULK)
                .toList();
        if (!remainingEntries.isEmpty()) acceptedBatches.push(remainingEntries);
        sortByConfidence();
        selectMatching(Set.copyOf(revertedEntries)::contains);
        notificationController.showInfo(
                "Reverted " + MessageFormatting.formatCount(revertedEntries.size(), "mask") + ".");
    }

    private void submitBulkAction(Consumer<PredictionCache> action) {
        sequencer.submit(() -> {
            if (navigationState.isBulkReviewOpen()) predictionStore.findCache().ifPresent(action);
        });
    }

    /**
     * Applies {@code update} to each entry on a worker thread.
     *
     * @param update returns whether it changed the image's status to {@code newStatus}
     * @param onFinished receives the changed entries, also after cancellation or a failure
     */
    private void updateAnnotations(
            List<NamedFile> entries,
            Predicate<NamedFile> update,
            AnnotationStatus newStatus,
            Consumer<List<NamedFile>> onFinished) {
        List<NamedFile> updatedEntries = new ArrayList<>();
        List<FileException> failures = new ArrayList<>();
        Runnable publishUpdates = () -> {
            updatedEntries.forEach(entry -> statusTracker.onAnnotationSaved(entry, newStatus));
            failures.stream().findFirst().ifPresent(notificationController::showFailure);
            onFinished.accept(updatedEntries);
        };
        sequencer.awaitTask(
                updateQueue,
                job -> {
                    for (int i = 0; i < entries.size(); i++) {
                        job.reportProgress(PROGRESS_TITLE, (double) i / entries.size());
                        try {
                            if (update.test(entries.get(i))) updatedEntries.add(entries.get(i));
                        } catch (FileException e) {
                            failures.add(e);
                        }
                    }
                    return updatedEntries;
                },
                _ -> publishUpdates.run(),
                failure -> {
                    notificationController.showFailure(failure);
                    publishUpdates.run();
                });
    }

    void reset() {
        acceptedBatches.clear();
        clearPredictions();
    }

    /** Clears the displayed, selected and deferred predictions. Bulk acceptances stay undoable. */
    void clearPredictions() {
        deferredPredictions.clear();
        clearSelection();
        displayEntries(List.of());
    }
}

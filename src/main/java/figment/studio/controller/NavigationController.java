package figment.studio.controller;

import figment.engine.Model;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.SourceRegion;
import figment.job.Job;
import figment.project.ImageAnnotation;
import figment.project.Project;
import figment.project.workflow.CachedPrediction;
import figment.project.workflow.PredictionCache;
import figment.studio.model.ImageListQuery;
import figment.studio.model.ImageStatusLookup;
import figment.studio.model.OpenImage;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Filters and sorts the image list, selects the next image, and opens and closes image sessions. */
public final class NavigationController {
    /** Pyramid levels are built on the worker thread down to this pixel count, which is enough for any screen. */
    private static final int COARSEST_LEVEL_AREA = 500_000;

    private static final String SOURCE_REGION_MESSAGE = "The source region is highlighted in its training image.";

    private final NavigationState navigationState;
    private final ProjectState projectState;
    private final TrainingState trainingState;
    private final ImageStatusTracker statusTracker;
    private final ImageStatusLookup statusLookup;
    private final PredictionStore predictionStore;
    private final UndoHistoryCache historyCache;
    private final UndoTracker undoTracker;
    private final ActionSequencer sequencer;
    private final SegmentationController segmentationController;
    private final NotificationController notificationController;
    private final SerialTaskQueue loadQueue;
    private final SerialTaskQueue searchQueue;

    /** The unfinished images that active learning suggests, best first. */
    private List<NamedFile> suggestedEntries = List.of();

    NavigationController(
            NavigationState navigationState,
            ProjectState projectState,
            TrainingState trainingState,
            ImageStatusTracker statusTracker,
            ImageStatusLookup statusLookup,
            PredictionStore predictionStore,
            UndoHistoryCache historyCache,
            UndoTracker undoTracker,
            ActionSequencer sequencer,
            SegmentationController segmentationController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.navigationState = navigationState;
        this.projectState = projectState;
        this.trainingState = trainingState;
        this.statusTracker = statusTracker;
        this.statusLookup = statusLookup;
        this.predictionStore = predictionStore;
        this.historyCache = historyCache;
        this.undoTracker = undoTracker;
        this.sequencer = sequencer;
        this.segmentationController = segmentationController;
        this.notificationController = notificationController;
        loadQueue = scheduler.createInteractiveQueue("Opening the image");
        searchQueue = scheduler.createInteractiveQueue();
    }

    /** Rebuilds the image list from the current statuses and confidences. */
    public void applyQuery(ImageListQuery query) {
        navigationState.setQuery(query);
        suggestedEntries = List.of();
        navigationState.setListedEntries(query.selectEntries(projectState.getEntries(), statusLookup));
    }

    /** Opens {@code entry} once all pending edits have their masks. */
    public void openImage(NamedFile entry) {
        sequencer.submitAfterMask(() -> {
            if (navigationState.isBulkReviewOpen()
                    || !navigationState.findSelectedEntry().equals(Optional.of(entry))) loadImage(entry);
        });
    }

    /** Opens the training image that {@code source} refers to, focused on its region. */
    public void openSourceRegion(SourceRegion source) {
        projectState
                .findProject()
                .ifPresent(project -> searchQueue.replaceAll(
                        _ -> findSourceImage(project, source),
                        entry -> sequencer.submitAfterMask(() -> loadSourceImage(entry, source.area()))));
    }

    private static Optional<NamedFile> findSourceImage(Project project, SourceRegion source) {
        return project.examples().stream()
                .filter(example -> example.id().equals(source.image()))
                .findFirst()
                .map(NamedExample::imageFile);
    }

    private void loadSourceImage(Optional<NamedFile> sourceEntry, BoundingBox region) {
        NamedFile entry = sourceEntry.filter(statusTracker::containsImage).orElse(null);
        if (entry == null) {
            notificationController.showInfo("That training image is not among this project's accepted images.");
            return;
        }
        Optional<NamedFile> previousEntry = navigationState.findSelectedEntry().filter(other -> !other.equals(entry));
        loadImage(entry, Optional.of(region), _ -> previousEntry.ifPresent(this::showGoBackAction));
    }

    private void showGoBackAction(NamedFile previousEntry) {
        notificationController.showInfoWithAction(SOURCE_REGION_MESSAGE, "Go back", () -> openImage(previousEntry));
    }

    /** Opens the image {@code offset} rows below the selected one. A negative offset moves up. */
    public void moveSelection(int offset) {
        sequencer.submitAfterMask(() -> findEntryAtOffset(offset).ifPresent(this::loadImage));
    }

    /** Returns the entry {@code offset} rows from the selected one, or the first row if no listed entry is selected. */
    Optional<NamedFile> findEntryAtOffset(int offset) {
        List<NamedFile> entries = navigationState.getListedEntries();
        int selectedIndex = getSelectedIndex();
        int index = selectedIndex < 0 ? 0 : selectedIndex + offset;
        return index >= 0 && index < entries.size() ? Optional.of(entries.get(index)) : Optional.empty();
    }

    /** Returns the best suggested image or, if there is none, the first unfinished one after the selected image. */
    Optional<NamedFile> findNextUnfinishedEntry() {
        return Stream.concat(suggestedEntries.stream(), getFollowingEntries().stream())
                .filter(statusTracker::needsAnnotation)
                .findFirst();
    }

    /** Returns the image list, rotated to start after the selected image. */
    List<NamedFile> getFollowingEntries() {
        List<NamedFile> entries = new ArrayList<>(navigationState.getListedEntries());
        Collections.rotate(entries, -1 - getSelectedIndex());
        return entries;
    }

    private int getSelectedIndex() {
        return navigationState
                .findSelectedEntry()
                .map(navigationState.getListedEntries()::indexOf)
                .orElse(-1);
    }

    boolean isSuggested(NamedFile entry) {
        return suggestedEntries.contains(entry);
    }

    void setSuggestedEntries(List<NamedFile> entries) {
        suggestedEntries = entries;
    }

    void setBulkReviewOpen(boolean open) {
        navigationState.setBulkReviewOpen(open);
    }

    void loadImage(NamedFile entry) {
        loadImage(entry, Optional.empty(), _ -> {});
    }

    /**
     * Ends the current session, which must have no pending edit, and loads {@code entry} on a worker thread.
     *
     * @param onOpened called with the new session, unless loading fails or is cancelled
     */
    void loadImage(NamedFile entry, Optional<BoundingBox> focusRegion, Consumer<ImageSession> onOpened) {
        Project project = projectState.findProject().orElseThrow();
        endSession();
        navigationState.setBulkReviewOpen(false);
        navigationState.setSelectedEntry(Optional.of(entry));
        Optional<PredictionCache> cache = predictionStore.findCache();
        Optional<Model> model = trainingState.findModel();
        loadQueue.submit(
                job -> readImage(project, entry, cache, model, job),
                loadedImage -> onOpened.accept(startSession(project, entry, loadedImage, focusRegion)),
                failure -> {
                    clearImage();
                    statusTracker.onReadFailed(entry, failure);
                    notificationController.showFailure(failure);
                    // Clearing the selection lets a click on the same row retry.
                    if (failure instanceof CancellationException) navigationState.setSelectedEntry(Optional.empty());
                });
    }

    private static LoadedImage readImage(
            Project project, NamedFile entry, Optional<PredictionCache> cache, Optional<Model> model, Job job) {
        Photo image = project.images().read(entry, job);
        Photo level = image;
        while (level.size().area() > COARSEST_LEVEL_AREA) level = level.getHalfResolution();
        ImageAnnotation annotation = project.annotations().read(entry);
        Optional<CachedPrediction> cachedPrediction = cache.isPresent() && model.isPresent()
                ? cache.get().findCached(entry, annotation, model.get())
                : Optional.empty();
        return new LoadedImage(image, annotation, cachedPrediction);
    }

    private ImageSession startSession(
            Project project, NamedFile entry, LoadedImage loadedImage, Optional<BoundingBox> focusRegion) {
        UndoHistory history = historyCache.openHistory(entry, loadedImage.annotation());
        ImageSession session = new ImageSession(project, entry, loadedImage.image(), history);
        statusTracker.onReadSucceeded(entry);
        segmentationController.clearEditor();
        navigationState.setImage(Optional.of(new OpenImage(entry, loadedImage.image())), focusRegion);
        navigationState.setSession(Optional.of(session));
        segmentationController.startSession(session, loadedImage.cachedPrediction());
        return session;
    }

    private void endSession() {
        loadQueue.cancel();
        notificationController.dismissMatching(SOURCE_REGION_MESSAGE::equals);
        navigationState.setSession(Optional.empty());
        segmentationController.stopSession();
        undoTracker.reset();
    }

    /** Ends the current session, which must have no pending edit, and displays no image. */
    void closeImage() {
        endSession();
        clearImage();
    }

    /** Closes the image and bulk review, and clears the selection. */
    void clearSelection() {
        closeImage();
        navigationState.setBulkReviewOpen(false);
        navigationState.setSelectedEntry(Optional.empty());
    }

    /** Clears the selection and all undo histories. */
    void reset() {
        clearSelection();
        historyCache.clear();
    }

    void clearList() {
        navigationState.setListedEntries(List.of());
    }

    private void clearImage() {
        segmentationController.clearEditor();
        navigationState.setImage(Optional.empty(), Optional.empty());
    }

    private record LoadedImage(Photo image, ImageAnnotation annotation, Optional<CachedPrediction> cachedPrediction) {}
}

package figment.studio.controller;

import figment.engine.Model;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.job.Job;
import figment.project.Project;
import figment.project.workflow.CachedPrediction;
import figment.project.workflow.PredictionCache;
import figment.studio.model.ImageListQuery;
import figment.studio.model.ImageStatusLookup;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Updates the cached predictions in the background after the model changes. It first prefetches the next {@value
 * #PREFETCH_COUNT} images. A full pass over the others follows when training is idle or bulk review is open.
 */
final class PredictionController {
    private static final int PREFETCH_COUNT = 20;
    private static final String PROGRESS_TITLE = "Predicting masks";
    private static final String SUGGESTION_SUFFIX = " predictions have high confidence. You can accept them in bulk.";

    /** From this many high-confidence predictions, bulk review is faster than accepting them individually. */
    private static final int MIN_BULK_SUGGESTION_COUNT = 10;

    private final PredictionStore predictionStore;
    private final ProjectState projectState;
    private final TrainingState trainingState;
    private final NavigationState navigationState;
    private final ImageStatusTracker statusTracker;
    private final ImageStatusLookup statusLookup;
    private final ObservableValue<Boolean> trainingBusy;
    private final NavigationController navigationController;
    private final BulkReviewController bulkReviewController;
    private final NotificationController notificationController;
    private final TaskScheduler scheduler;
    private final SerialTaskQueue prefetchQueue;
    private final SerialTaskQueue fullPassQueue;

    /** The model whose full pass is running or complete. */
    private @Nullable Model fullPassModel;

    private boolean bulkReviewSuggested;

    PredictionController(
            PredictionStore predictionStore,
            ProjectState projectState,
            TrainingState trainingState,
            NavigationState navigationState,
            ImageStatusTracker statusTracker,
            ImageStatusLookup statusLookup,
            ObservableValue<Boolean> trainingBusy,
            NavigationController navigationController,
            BulkReviewController bulkReviewController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.predictionStore = predictionStore;
        this.projectState = projectState;
        this.trainingState = trainingState;
        this.navigationState = navigationState;
        this.statusTracker = statusTracker;
        this.statusLookup = statusLookup;
        this.trainingBusy = trainingBusy;
        this.navigationController = navigationController;
        this.bulkReviewController = bulkReviewController;
        this.notificationController = notificationController;
        this.scheduler = scheduler;
        prefetchQueue = scheduler.createBackgroundQueue(PROGRESS_TITLE);
        fullPassQueue = scheduler.createBackgroundQueue(PROGRESS_TITLE);
        Stream.of(
                        navigationState.selectedEntryProperty(),
                        navigationState.queryProperty(),
                        navigationState.listedEntriesProperty(),
                        navigationState.bulkReviewOpenProperty())
                .forEach(property -> property.subscribe((_, _) -> startPrefetch()));
        trainingState.modelProperty().subscribe((_, _) -> {
            if (!trainingState.hasTrainedModel()) predictionStore.clearPredictions();
            restartPrediction();
        });
        trainingBusy.subscribe((_, _) -> restartPrediction());
        navigationState.bulkReviewOpenProperty().subscribe((_, _) -> dismissSuggestion());
    }

    /** Discards all in-memory predictions and read errors. Called when the project or its image set changes. */
    void reset(Optional<Project> project) {
        prefetchQueue.cancel();
        fullPassQueue.cancel();
        fullPassModel = null;
        dismissSuggestion();
        navigationController.setSuggestedEntries(List.of());
        predictionStore.reset(project);
        statusTracker.clearReadErrors();
    }

    private void restartPrediction() {
        fullPassQueue.cancel();
        fullPassModel = null;
        startPrefetch();
    }

    private void startPrefetch() {
        PredictionCache cache = predictionStore.findCache().orElse(null);
        Model model = trainingState.findModel().orElse(null);
        Project project = projectState.findProject().orElse(null);
        if (cache == null || model == null || project == null) return;
        PredictionPass pass = new PredictionPass(project, cache, model);
        Optional<NamedFile> selectedEntry = navigationState.findSelectedEntry();
        List<NamedFile> followingEntries = navigationController.getFollowingEntries();
        boolean activeLearning = navigationState.getQuery().order() == ImageListQuery.Order.SUGGESTED;
        prefetchQueue.replaceAll(
                job -> pass.prefetchPredictions(selectedEntry, followingEntries, activeLearning, job),
                suggestedEntries -> {
                    navigationController.setSuggestedEntries(suggestedEntries);
                    boolean fullPassAllowed = navigationState.isBulkReviewOpen() || !trainingBusy.getValue();
                    if (fullPassAllowed && !model.equals(fullPassModel)) startFullPass(pass);
                });
    }

    private void startFullPass(PredictionPass pass) {
        fullPassModel = pass.model;
        fullPassQueue.replaceAll(pass::predictStaleImages, _ -> {
            startPrefetch();
            suggestBulkReview();
        });
    }

    private void suggestBulkReview() {
        // A dismissed suggestion is not repeated. A visible one is recomputed, because the count depends on the model.
        if (bulkReviewSuggested && !notificationController.hasMatching(PredictionController::isSuggestion)) return;
        dismissSuggestion();
        int confidentCount = new ImageListQuery("", ImageListQuery.Filter.HIGH_CONFIDENCE, ImageListQuery.Order.NAME)
                .selectEntries(navigationState.getListedEntries(), statusLookup)
                .size();
        bulkReviewSuggested = confidentCount >= MIN_BULK_SUGGESTION_COUNT;
        if (bulkReviewSuggested && !navigationState.isBulkReviewOpen())
            notificationController.showInfoWithAction(
                    confidentCount + SUGGESTION_SUFFIX, "Review them", bulkReviewController::openReview);
    }

    private void dismissSuggestion() {
        notificationController.dismissMatching(PredictionController::isSuggestion);
    }

    private static boolean isSuggestion(String text) {
        return text.endsWith(SUGGESTION_SUFFIX);
    }

    /** Predicts masks with one model on a worker thread, and posts each result to the JavaFX thread. */
    private final class PredictionPass {
        private final Project project;
        private final PredictionCache cache;
        private final Model model;

        PredictionPass(Project project, PredictionCache cache, Model model) {
            this.project = project;
            this.cache = cache;
            this.model = model;
        }

        /**
         * Predicts the selected image and the images most likely to be opened next.
         *
         * @return the suggested images, best first and preferably with current predictions; empty unless {@code
         *     activeLearning} is set
         */
        List<NamedFile> prefetchPredictions(
                Optional<NamedFile> selectedEntry, List<NamedFile> followingEntries, boolean activeLearning, Job job) {
            selectedEntry.ifPresent(entry -> predictImage(entry, job));
            List<NamedFile> unfinishedEntries = followingEntries.stream()
                    .filter(entry -> project.annotations().getStatus(entry).needsReview()
                            && !selectedEntry.equals(Optional.of(entry)))
                    .toList();
            List<NamedFile> candidates =
                    activeLearning ? cache.suggestNext(unfinishedEntries, selectedEntry, PREFETCH_COUNT) : List.of();
            predictImages(
                    Stream.concat(candidates.stream(), unfinishedEntries.stream())
                            .distinct()
                            .limit(PREFETCH_COUNT)
                            .toList(),
                    job);
            if (!activeLearning) return List.of();
            List<NamedFile> predictedEntries = unfinishedEntries.stream()
                    .filter(entry -> cache.isCurrent(entry, model))
                    .toList();
            return cache.suggestNext(
                    predictedEntries.isEmpty() ? unfinishedEntries : predictedEntries, selectedEntry, PREFETCH_COUNT);
        }

        List<NamedFile> predictStaleImages(Job job) {
            List<NamedFile> staleEntries = project.images().list().stream()
                    .filter(entry -> !cache.isCurrent(entry, model))
                    .toList();
            predictImages(staleEntries, job);
            return staleEntries;
        }

        private void predictImages(List<NamedFile> entries, Job job) {
            String progressText = model.exampleCount() == 0 ? "Indexing images" : PROGRESS_TITLE;
            for (int i = 0; i < entries.size(); i++) {
                job.reportProgress(progressText, (double) i / entries.size());
                predictImage(entries.get(i), job);
            }
        }

        private void predictImage(NamedFile entry, Job job) {
            try {
                cache.update(entry, model, job)
                        .ifPresent(prediction -> scheduler.runOnUiThread(() -> deliverPrediction(entry, prediction)));
            } catch (FileException e) {
                scheduler.runOnUiThread(() -> {
                    if (usesCurrentCache()) statusTracker.onReadFailed(entry, e);
                });
            }
        }

        /** Runs on the JavaFX thread. Drops the prediction if the project or the model has changed. */
        private void deliverPrediction(NamedFile entry, CachedPrediction prediction) {
            if (!usesCurrentCache()) return;
            statusTracker.onReadSucceeded(entry);
            if (trainingState.isFromLatestModel(prediction))
                bulkReviewController.onPredictionComputed(entry, prediction);
        }

        private boolean usesCurrentCache() {
            return predictionStore.findCache().equals(Optional.of(cache));
        }
    }
}

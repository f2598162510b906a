package figment.studio.controller;

import figment.format.NamedFile;
import figment.project.Project;
import figment.project.workflow.CachedPrediction;
import figment.project.workflow.PredictionCache;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Maintains the project's prediction cache, and the observable subset of predictions that the views display. */
final class PredictionStore {
    private final ObservableMap<NamedFile, CachedPrediction> predictions = FXCollections.observableHashMap();
    private final ObservableMap<NamedFile, CachedPrediction> readOnlyPredictions =
            FXCollections.unmodifiableObservableMap(predictions);
    private Optional<PredictionCache> cache = Optional.empty();

    ObservableMap<NamedFile, CachedPrediction> getPredictions() {
        return readOnlyPredictions;
    }

    /** Returns the cache, which is present while a project is open. */
    Optional<PredictionCache> findCache() {
        return cache;
    }

    /** Replaces the cache with a new one for {@code project}, and clears the displayed predictions. */
    void reset(Optional<Project> project) {
        cache = project.map(Project::createPredictionCache);
        predictions.clear();
    }

    void publishPrediction(NamedFile entry, CachedPrediction prediction) {
        predictions.put(entry, prediction);
    }

    void clearPredictions() {
        predictions.clear();
    }
}

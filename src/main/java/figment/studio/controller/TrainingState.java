package figment.studio.controller;

import figment.engine.Model;
import figment.project.ProjectOptions;
import figment.project.workflow.CachedPrediction;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The project's options and its latest model. Written only by {@link TrainingController}. */
final class TrainingState {
    private final ObjectProperty<Optional<ProjectOptions>> options = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Model>> model = new SimpleObjectProperty<>(Optional.empty());

    ObservableValue<Optional<ProjectOptions>> optionsProperty() {
        return options;
    }

    ObservableValue<Optional<Model>> modelProperty() {
        return model;
    }

    Optional<Model> findModel() {
        return model.get();
    }

    /** Whether the latest model was trained on at least one example. */
    boolean hasTrainedModel() {
        return model.get().filter(latest -> latest.exampleCount() > 0).isPresent();
    }

    /** Whether the latest model made {@code prediction}. */
    boolean isFromLatestModel(CachedPrediction prediction) {
        return model.get().filter(prediction::isPredictedBy).isPresent();
    }

    void setOptions(Optional<ProjectOptions> newOptions) {
        options.set(newOptions);
    }

    void setModel(Optional<Model> newModel) {
        model.set(newModel);
    }
}

package figment.studio.controller;

import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.studio.model.DisplayedSegmentation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The strokes, constraints and masks of the open image. Written only by {@link SegmentationController}. */
final class EditorState {
    private final ObjectProperty<Optional<Trimap>> strokes = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<List<PatchConstraint>> constraints = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Boolean> strokeActive = new SimpleObjectProperty<>(false);
    private final ObjectProperty<Optional<DisplayedSegmentation>> finalResult =
            new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<DisplayedSegmentation>> displayedResult =
            new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Mask>> acceptedMask = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Boolean> newerPredictionAvailable = new SimpleObjectProperty<>(false);
    private final ObjectProperty<Optional<Duration>> inferenceTime = new SimpleObjectProperty<>(Optional.empty());

    ObservableValue<Optional<Trimap>> strokesProperty() {
        return strokes;
    }

    ObservableValue<List<PatchConstraint>> constraintsProperty() {
        return constraints;
    }

    ObservableValue<Boolean> strokeActiveProperty() {
        return strokeActive;
    }

    ObservableValue<Optional<DisplayedSegmentation>> finalResultProperty() {
        return finalResult;
    }

    ObservableValue<Optional<DisplayedSegmentation>> displayedResultProperty() {
        return displayedResult;
    }

    ObservableValue<Optional<Mask>> acceptedMaskProperty() {
        return acceptedMask;
    }

    ObservableValue<Boolean> newerPredictionAvailableProperty() {
        return newerPredictionAvailable;
    }

    ObservableValue<Optional<Duration>> inferenceTimeProperty() {
        return inferenceTime;
    }

    /** Returns the strokes, including the one in progress. Requires an open image. */
    Trimap getStrokes() {
        return strokes.get().orElseThrow();
    }

    boolean isStrokeActive() {
        return strokeActive.get();
    }

    boolean isPreviewDisplayed() {
        return !displayedResult.get().equals(finalResult.get());
    }

    Optional<DisplayedSegmentation> findFinalResult() {
        return finalResult.get();
    }

    Optional<Mask> findFinalMask() {
        return finalResult.get().map(DisplayedSegmentation::mask);
    }

    void setStrokes(Optional<Trimap> newStrokes) {
        strokes.set(newStrokes);
    }

    void setConstraints(List<PatchConstraint> newConstraints) {
        constraints.set(newConstraints);
    }

    void setStrokeActive(boolean active) {
        strokeActive.set(active);
    }

    void setFinalResult(Optional<DisplayedSegmentation> result) {
        finalResult.set(result);
    }

    void setDisplayedResult(Optional<DisplayedSegmentation> result) {
        displayedResult.set(result);
    }

    void setAcceptedMask(Optional<Mask> mask) {
        acceptedMask.set(mask);
    }

    void setNewerPredictionAvailable(boolean available) {
        newerPredictionAvailable.set(available);
    }

    void setInferenceTime(Optional<Duration> duration) {
        inferenceTime.set(duration);
    }
}

package figment.studio.model;

import figment.engine.Model;
import figment.format.NamedFile;
import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.project.AnnotationStatus;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.project.workflow.CachedPrediction;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;

/** The read-only observable state that the views render. No value is ever null. */
public interface StudioModel extends ImageStatusLookup {
    ObservableValue<Optional<Project>> projectProperty();

    default ObservableValue<Boolean> hasProjectProperty() {
        return projectProperty().map(Optional::isPresent);
    }

    /** The project directory. A project opened from a plain image directory has none until its first edit. */
    ObservableValue<Optional<Path>> projectDirectoryProperty();

    ObservableValue<Optional<ProjectOptions>> optionsProperty();

    /** The project's latest model. An image that is being edited keeps the model it started with. */
    ObservableValue<Optional<Model>> modelProperty();

    /** The latest model, if it was trained on at least one example. */
    default ObservableValue<Optional<Model>> trainedModelProperty() {
        return modelProperty().map(latest -> latest.filter(model -> model.exampleCount() > 0));
    }

    default ObservableValue<Boolean> hasTrainedModelProperty() {
        return trainedModelProperty().map(Optional::isPresent);
    }

    /** Returns the annotation status of every image in the project. */
    ObservableMap<NamedFile, AnnotationStatus> getStatuses();

    @Override
    default AnnotationStatus getStatus(NamedFile entry) {
        return getStatuses().getOrDefault(entry, AnnotationStatus.PREDICTED);
    }

    /** Returns the error message of each image that failed to load. Review decisions do not advance to these images. */
    ObservableMap<NamedFile, String> getReadErrors();

    /** Returns the latest prediction for each image. It may come from an older model, or be superseded by an edit. */
    ObservableMap<NamedFile, CachedPrediction> getPredictions();

    /** Returns the image's prediction if that is its current mask, either unreviewed or bulk-accepted. */
    default Optional<CachedPrediction> findPrediction(NamedFile entry) {
        AnnotationStatus status = getStatus(entry);
        return Optional.ofNullable(getPredictions().get(entry))
                .filter(_ -> status == AnnotationStatus.PREDICTED || status == AnnotationStatus.BULK);
    }

    @Override
    default OptionalDouble getConfidence(NamedFile entry) {
        Optional<OptionalDouble> confidence = getStatus(entry) == AnnotationStatus.BULK
                ? projectProperty()
                        .getValue()
                        .map(project -> project.annotations().getBulkConfidence(entry))
                : findPrediction(entry).map(CachedPrediction::confidence);
        return confidence.orElse(OptionalDouble.empty()).stream()
                .map(iou -> Math.round(100 * iou) / 100.0)
                .findAny();
    }

    /** Whether the image's prediction comes from a model other than the latest. */
    default boolean isPredictionStale(NamedFile entry) {
        return getStatus(entry) == AnnotationStatus.PREDICTED
                && findPrediction(entry)
                        .filter(prediction -> modelProperty()
                                .getValue()
                                .filter(prediction::isPredictedBy)
                                .isEmpty())
                        .isPresent();
    }

    /** Whether bulk review is displayed instead of an image. */
    ObservableValue<Boolean> bulkReviewOpenProperty();

    ObservableValue<ImageListQuery> queryProperty();

    /** The result of the last query. A later status change neither moves nor removes an entry. */
    ObservableValue<List<NamedFile>> listedEntriesProperty();

    /** The image that is open or loading. */
    ObservableValue<Optional<NamedFile>> selectedEntryProperty();

    ObservableValue<Optional<OpenImage>> imageProperty();

    default ObservableValue<Boolean> hasImageProperty() {
        return imageProperty().map(Optional::isPresent);
    }

    /** The region to focus on when the image opens. Empty for the whole image. */
    ObservableValue<Optional<BoundingBox>> focusRegionProperty();

    /** The open image's strokes, including the one in progress. */
    ObservableValue<Optional<Trimap>> strokesProperty();

    ObservableValue<List<PatchConstraint>> constraintsProperty();

    ObservableValue<Boolean> strokeActiveProperty();

    /** The final result, which is the only one that can be accepted or saved. */
    ObservableValue<Optional<DisplayedSegmentation>> finalResultProperty();

    /** The result on the canvas: a preview if there is one, otherwise the final result. */
    ObservableValue<Optional<DisplayedSegmentation>> displayedResultProperty();

    /** The open image's accepted or imported mask. */
    ObservableValue<Optional<Mask>> acceptedMaskProperty();

    /** Whether the edited mask comes from an older model than the project's latest. */
    ObservableValue<Boolean> newerPredictionAvailableProperty();

    /** The latency of the final result. */
    ObservableValue<Optional<Duration>> inferenceTimeProperty();

    /** The name of the operation that Undo would revert. */
    ObservableValue<Optional<String>> undoNameProperty();

    ObservableValue<Optional<String>> redoNameProperty();

    ObservableList<Notification> getNotifications();
}

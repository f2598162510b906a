package figment.studio.controller;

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
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.ImageListQuery;
import figment.studio.model.Notification;
import figment.studio.model.OpenImage;
import figment.studio.model.StudioModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;

/** Presents the controllers' separate state objects to the views as one read-only {@link StudioModel}. */
record CompositeStudioModel(
        ProjectState projectState,
        TrainingState trainingState,
        NavigationState navigationState,
        EditorState editorState,
        ImageStatusTracker statusTracker,
        PredictionStore predictionStore,
        UndoTracker undoTracker,
        NotificationController notificationController)
        implements StudioModel {

    @Override
    public ObservableValue<Optional<Project>> projectProperty() {
        return projectState.projectProperty();
    }

    @Override
    public ObservableValue<Optional<Path>> projectDirectoryProperty() {
        return projectState.directoryProperty();
    }

    @Override
    public ObservableValue<Optional<ProjectOptions>> optionsProperty() {
        return trainingState.optionsProperty();
    }

    @Override
    public ObservableValue<Optional<Model>> modelProperty() {
        return trainingState.modelProperty();
    }

    @Override
    public ObservableMap<NamedFile, AnnotationStatus> getStatuses() {
        return statusTracker.getStatuses();
    }

    @Override
    public ObservableMap<NamedFile, String> getReadErrors() {
        return statusTracker.getReadErrors();
    }

    @Override
    public ObservableMap<NamedFile, CachedPrediction> getPredictions() {
        return predictionStore.getPredictions();
    }

    @Override
    public ObservableValue<Boolean> bulkReviewOpenProperty() {
        return navigationState.bulkReviewOpenProperty();
    }

    @Override
    public ObservableValue<ImageListQuery> queryProperty() {
        return navigationState.queryProperty();
    }

    @Override
    public ObservableValue<List<NamedFile>> listedEntriesProperty() {
        return navigationState.listedEntriesProperty();
    }

    @Override
    public ObservableValue<Optional<NamedFile>> selectedEntryProperty() {
        return navigationState.selectedEntryProperty();
    }

    @Override
    public ObservableValue<Optional<OpenImage>> imageProperty() {
        return navigationState.imageProperty();
    }

    @Override
    public ObservableValue<Optional<BoundingBox>> focusRegionProperty() {
        return navigationState.focusRegionProperty();
    }

    @Override
    public ObservableValue<Optional<Trimap>> strokesProperty() {
        return editorState.strokesProperty();
    }

    @Override
    public ObservableValue<List<PatchConstraint>> constraintsProperty() {
        return editorState.constraintsProperty();
    }

    @Override
    public ObservableValue<Boolean> strokeActiveProperty() {
        return editorState.strokeActiveProperty();
    }

    @Override
    public ObservableValue<Optional<DisplayedSegmentation>> finalResultProperty() {
        return editorState.finalResultProperty();
    }

    @Override
    public ObservableValue<Optional<DisplayedSegmentation>> displayedResultProperty() {
        return editorState.displayedResultProperty();
    }

    @Override
    public ObservableValue<Optional<Mask>> acceptedMaskProperty() {
        return editorState.acceptedMaskProperty();
    }

    @Override
    public ObservableValue<Boolean> newerPredictionAvailableProperty() {
        return editorState.newerPredictionAvailableProperty();
    }

    @Override
    public ObservableValue<Optional<Duration>> inferenceTimeProperty() {
        return editorState.inferenceTimeProperty();
    }

    @Override
    public ObservableValue<Optional<String>> undoNameProperty() {
        return undoTracker.undoNameProperty();
    }

    @Override
    public ObservableValue<Optional<String>> redoNameProperty() {
        return undoTracker.redoNameProperty();
    }

    @Override
    public ObservableList<Notification> getNotifications() {
        return notificationController.getNotifications();
    }
}

package figment.studio.controller;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Settings;
import figment.format.io.MessageFormatting;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.project.StrokeScope;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** Retrains the project's model in the background when its training set or its options change. */
public final class TrainingController {
    private static final String SCOPE_NOTIFICATION =
            "The strokes lie on several objects, so Figment trained on them to find similar ones.";

    private final TrainingState trainingState;
    private final ProjectState projectState;
    private final SegmentationController segmentationController;
    private final NotificationController notificationController;
    private final SerialTaskQueue trainingQueue;
    private final SerialTaskQueue frozenCheckQueue;
    private final BooleanProperty frozen = new SimpleBooleanProperty();
    private List<String> reportedReadErrors = List.of();
    private Optional<String> requirementWarning = Optional.empty();

    /** Whether the next model applies to the open image even if it is being edited. */
    private boolean requestedByUser;

    private boolean trainedOnStrokesAlone;
    private Runnable onStrokeModelChanged = () -> {};

    TrainingController(
            TrainingState trainingState,
            ProjectState projectState,
            SegmentationController segmentationController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.trainingState = trainingState;
        this.projectState = projectState;
        this.segmentationController = segmentationController;
        this.notificationController = notificationController;
        frozenCheckQueue = scheduler.createBackgroundQueue();
        trainingQueue = scheduler.createBackgroundQueue("Training");
    }

    /** Brings the model up to date. All requests made during a training run coalesce into one further run. */
    public void requestTraining() {
        projectState.findProject().ifPresent(project -> {
            frozenCheckQueue.replaceAll(_ -> project.models().isFrozen(), frozen::set);
            trainingQueue.replacePending(project::model, this::publishModel);
        });
    }

    /** Changes the project's method and settings. The open image is segmented again when the model is ready. */
    public void configureMethod(Method method, Settings settings) {
        projectState.findProject().ifPresent(project -> {
            ProjectOptions options = project.options().withMethod(method).withSettings(settings);
            project.setOptions(options);
            trainingState.setOptions(Optional.of(options));
            restartTraining();
        });
    }

    /** Changes what the strokes on unaccepted images apply to, and brings the model up to date. */
    public void setStrokeScope(StrokeScope scope) {
        projectState.findProject().ifPresent(project -> {
            project.setOptions(project.options().withStrokeScope(scope));
            reloadOptions();
            notificationController.dismissMatching(SCOPE_NOTIFICATION::equals);
            trainingQueue.cancel();
            requestTraining();
        });
    }

    /** Sets the callback that runs when the model changes, to one that was trained on strokes alone, or from such a model to none. */
    void setOnStrokeModelChanged(Runnable callback) {
        onStrokeModelChanged = callback;
    }

    /** Whether a model is being trained or loaded. */
    public ObservableValue<Boolean> busyProperty() {
        return trainingQueue.busyProperty();
    }

    /** Whether the project uses a fixed model and ignores newly accepted masks. */
    public ObservableValue<Boolean> frozenProperty() {
        return frozen;
    }

    /** Publishes the options of the open project, or none if no project is open. */
    void reloadOptions() {
        trainingState.setOptions(projectState.findProject().map(Project::options));
    }

    /** Cancels the current run and starts another, whose model applies even to an image that is being edited. */
    void restartTraining() {
        requestedByUser = true;
        trainingQueue.cancel();
        requestTraining();
    }

    void reset() {
        trainingQueue.cancel();
        frozenCheckQueue.cancel();
        frozen.set(false);
        reportedReadErrors = List.of();
        updateRequirementWarning(Optional.empty());
        requestedByUser = false;
        trainedOnStrokesAlone = false;
        trainingState.setModel(Optional.empty());
    }

    private void publishModel(Model model) {
        warnAboutUnreadableExamples();
        updateRequirementWarning(
                projectState.findProject().flatMap(opened -> opened.models().getTrainingFailure()));
        boolean wasRequestedByUser = requestedByUser;
        requestedByUser = false;
        if (trainingState.findModel().equals(Optional.of(model))) return;
        trainingState.setModel(Optional.of(model));
        segmentationController.onModelChanged(wasRequestedByUser);
        projectState.findProject().ifPresent(project -> reportStrokeModel(project, model));
    }

    private void reportStrokeModel(Project project, Model model) {
        boolean wasTrainedOnStrokesAlone = trainedOnStrokesAlone;
        trainedOnStrokesAlone = project.models().isTrainedOnStrokesAlone();
        if (trainedOnStrokesAlone || (wasTrainedOnStrokesAlone && model.exampleCount() == 0))
            onStrokeModelChanged.run();
        if (!trainedOnStrokesAlone) notificationController.dismissMatching(SCOPE_NOTIFICATION::equals);
        else if (!wasTrainedOnStrokesAlone && project.options().strokeScope() == StrokeScope.AUTOMATIC)
            notificationController.showInfoWithAction(
                    SCOPE_NOTIFICATION, "Only the painted object", () -> setStrokeScope(StrokeScope.PAINTED_OBJECT));
    }

    /** Replaces the warning about a training requirement that the examples do not meet. */
    private void updateRequirementWarning(Optional<String> warning) {
        requirementWarning.ifPresent(
                previousWarning -> notificationController.dismissMatching(previousWarning::equals));
        warning.ifPresent(notificationController::showWarning);
        requirementWarning = warning;
    }

    private void warnAboutUnreadableExamples() {
        List<String> readErrors = projectState.findProject().stream()
                .flatMap(project -> project.models().getUnreadableExamples().stream())
                .map(NotificationController::describeFailure)
                .toList();
        if (!readErrors.isEmpty() && !readErrors.equals(reportedReadErrors)) {
            notificationController.showWarning("The model was trained without "
                    + MessageFormatting.formatCount(readErrors.size(), "annotated image") + ". "
                    + readErrors.getFirst());
        }
        reportedReadErrors = readErrors;
    }
}

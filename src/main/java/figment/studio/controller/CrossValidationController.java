package figment.studio.controller;

import figment.evaluation.CrossValidation;
import figment.evaluation.LearningCurve;
import figment.format.NamedExample;
import figment.job.Job;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Cross-validates the checked masks on request, which gives the learning curve and the lowest held-out scores. */
public final class CrossValidationController {
    private final ProjectState projectState;
    private final SerialTaskQueue validationQueue;
    private final ObjectProperty<Optional<LearningCurve<NamedExample>>> learningCurve =
            new SimpleObjectProperty<>(Optional.empty());

    CrossValidationController(ProjectState projectState, TaskScheduler scheduler) {
        this.projectState = projectState;
        validationQueue = scheduler.createBackgroundQueue("Cross-validating");
        projectState.projectProperty().subscribe((_, _) -> {
            validationQueue.cancel();
            learningCurve.set(Optional.empty());
        });
    }

    /** The last computed curve. It is not updated when masks change. */
    public ObservableValue<Optional<LearningCurve<NamedExample>>> learningCurveProperty() {
        return learningCurve;
    }

    public ObservableValue<Boolean> busyProperty() {
        return validationQueue.busyProperty();
    }

    /** Starts cross-validation in the background, cancelling any earlier run. */
    public void computeLearningCurve() {
        projectState
                .findProject()
                .ifPresent(project -> validationQueue.replaceAll(
                        job -> crossValidate(project, job), curve -> learningCurve.set(Optional.of(curve))));
    }

    private static LearningCurve<NamedExample> crossValidate(Project project, Job job) {
        ProjectOptions options = project.options();
        // TrainingController already reports unreadable examples.
        List<NamedExample> examples =
                NamedExample.filterReadable(project.examples(), _ -> {}, job.withProgressRange(0, 0));
        return LearningCurve.compute(new CrossValidation(options.method(), options.settings()), examples, job);
    }
}

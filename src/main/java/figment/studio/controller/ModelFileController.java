package figment.studio.controller;

import figment.engine.Model;
import figment.format.Disk;
import figment.format.FileException;
import figment.format.ModelFile;
import figment.format.codec.ImageExtensions;
import figment.project.Project;
import figment.project.ProjectOptions;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import figment.studio.task.TaskScheduler;
import java.nio.file.Path;
import java.util.Optional;

/** Saves the model to a file, imports a model file, and freezes or unfreezes the project's model. */
public final class ModelFileController {
    private static final String FROZEN_HINT =
            "It is not retrained on new masks until you untick Train > Freeze the model.";

    private final ProjectState projectState;
    private final TrainingState trainingState;
    private final TrainingController trainingController;
    private final NotificationController notificationController;
    private final SerialTaskQueue ioQueue;

    ModelFileController(
            ProjectState projectState,
            TrainingState trainingState,
            TrainingController trainingController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.projectState = projectState;
        this.trainingState = trainingState;
        this.trainingController = trainingController;
        this.notificationController = notificationController;
        ioQueue = scheduler.createSaveQueue();
    }

    /** Freezes the current model or, if one is frozen, deletes it and resumes training. */
    public void toggleFrozen() {
        Optional<Model> modelToFreeze = trainingState
                .findModel()
                .filter(_ -> !trainingController.frozenProperty().getValue());
        setFrozenModel(
                _ -> modelToFreeze,
                modelToFreeze.isPresent()
                        ? "The model is frozen. " + FROZEN_HINT
                        : "Figment trains on this project's masks again.");
    }

    /** Makes the model in {@code file} the project's frozen model. An unreadable file changes nothing. */
    public void importModel(Path file) {
        setFrozenModel(
                _ -> Optional.of(ModelFile.read(file).model()),
                "The model in " + Disk.getFileName(file) + " now predicts the masks. " + FROZEN_HINT);
    }

    /** Writes the current model to {@code file}, in the same format as {@code figment train}. */
    public void saveModel(Path file) {
        Project project = projectState.findProject().orElse(null);
        Model model = trainingState.findModel().orElse(null);
        if (project == null || model == null) return;
        String warning = model.containsImagePatches() ? ". " + ModelFile.IMAGE_PATCH_WARNING : "";
        ioQueue.submit(
                _ -> writeModel(project, model, file),
                savedFile -> notificationController.showInfo("The model is saved in " + savedFile + warning));
    }

    private static Path writeModel(Project project, Model model, Path file) {
        if (ImageExtensions.isImage(Disk.getFileName(file)))
            throw new FileException(file, "has an image extension; use the extension .figment");
        ProjectOptions options = project.options();
        new ModelFile(
                        model.withSettings(options.settings()),
                        options.className(),
                        project.annotations().getGrouping())
                .write(file);
        return file;
    }

    private void setFrozenModel(Task<Optional<Model>> modelLoader, String successMessage) {
        projectState
                .findProject()
                .ifPresent(project -> ioQueue.submit(
                        job -> {
                            project.models().freeze(modelLoader.run(job));
                            return project;
                        },
                        _ -> {
                            trainingController.restartTraining();
                            notificationController.showInfo(successMessage);
                        }));
    }
}

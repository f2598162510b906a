package figment.studio.controller;

import figment.format.Disk;
import figment.format.FileException;
import figment.format.NamedFile;
import figment.project.Project;
import figment.project.SaveListener;
import figment.studio.controller.UndoTracker.ReviewDecision;
import figment.studio.model.ImageListQuery;
import figment.studio.model.Notification;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import figment.studio.task.TaskScheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Opens, reloads and closes projects. A project with unsaved annotations closes only if the user confirms. */
public final class ProjectController {
    private final ProjectState projectState;
    private final NavigationState navigationState;
    private final ImageStatusTracker statusTracker;
    private final UndoTracker undoTracker;
    private final ActionSequencer sequencer;
    private final NavigationController navigationController;
    private final TrainingController trainingController;
    private final PredictionController predictionController;
    private final BulkReviewController bulkReviewController;
    private final NotificationController notificationController;
    private final TaskScheduler scheduler;
    private final SerialTaskQueue ioQueue;

    ProjectController(
            ProjectState projectState,
            NavigationState navigationState,
            ImageStatusTracker statusTracker,
            UndoTracker undoTracker,
            ActionSequencer sequencer,
            NavigationController navigationController,
            TrainingController trainingController,
            PredictionController predictionController,
            BulkReviewController bulkReviewController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.projectState = projectState;
        this.navigationState = navigationState;
        this.statusTracker = statusTracker;
        this.undoTracker = undoTracker;
        this.sequencer = sequencer;
        this.navigationController = navigationController;
        this.trainingController = trainingController;
        this.predictionController = predictionController;
        this.bulkReviewController = bulkReviewController;
        this.notificationController = notificationController;
        this.scheduler = scheduler;
        ioQueue = scheduler.createSaveQueue();
    }

    /** Whether a project is being opened or closed. */
    public ObservableValue<Boolean> busyProperty() {
        return ioQueue.busyProperty();
    }

    /** Opens a project, an image directory or a single image. On failure the current project stays open. */
    public void openProject(Path path) {
        resolveAndOpen(_ -> path);
    }

    /** Opens a dropped path or, for several paths, the parent directory of the first. */
    public void openDroppedFiles(List<Path> paths) {
        openProject(paths.size() == 1 ? paths.getFirst() : Disk.getParent(paths.getFirst()));
    }

    /** Opens the user's copy of a sample project, creating the copy on first use. */
    public void openSample(Path sampleDirectory, Path copyDirectory) {
        resolveAndOpen(_ -> Project.copy(sampleDirectory, copyDirectory));
    }

    private void resolveAndOpen(Task<Path> pathResolver) {
        sequencer.submitAfterMask(() -> {
            Project currentProject = projectState.findProject().orElse(null);
            sequencer.awaitTask(
                    ioQueue,
                    job -> {
                        Path path = pathResolver.run(job).toAbsolutePath().normalize();
                        return new OpenResult(switchProject(currentProject, path), path);
                    },
                    result -> {
                        detachProject();
                        attachProject(result.project(), result.requestedPath());
                    },
                    notificationController::showFailure);
        });
    }

    private static Project switchProject(@Nullable Project currentProject, Path path) {
        if (currentProject == null) return Project.open(path);
        currentProject.flush();
        // The open project holds its directory lock, so opening it again would fail.
        if (refersToProject(path, currentProject)) return currentProject;
        Project newProject = Project.open(path);
        currentProject.close();
        return newProject;
    }

    private static boolean refersToProject(Path path, Project project) {
        Path directory = project.directory().toAbsolutePath().normalize();
        if (Project.isProject(path)) return path.equals(directory) || directory.equals(path.getParent());
        return directory.equals(path.resolveSibling(directory.getFileName()))
                && project.images().list().stream()
                        .anyMatch(entry -> entry.file().startsWith(path));
    }

    private void attachProject(Project project, Path requestedPath) {
        project.addSaveListener(new SaveStatusListener());
        notificationController.dismissAll();
        projectState.setProject(Optional.of(project));
        publishProjectContents(project, ImageListQuery.ALL);
        project.getWarnings().forEach(notificationController::showWarning);
        findEntry(requestedPath)
                .or(navigationController::findNextUnfinishedEntry)
                .or(() -> navigationController.findEntryAtOffset(1))
                .ifPresent(navigationController::loadImage);
    }

    private Optional<NamedFile> findEntry(Path file) {
        return statusTracker.getStatuses().keySet().stream()
                .filter(entry -> entry.file().equals(file))
                .findAny();
    }

    private void publishProjectContents(Project project, ImageListQuery query) {
        predictionController.reset(Optional.of(project));
        bulkReviewController.clearPredictions();
        projectState.setDirectory(
                Optional.of(project.directory().toAbsolutePath()).filter(_ -> project.isOnDisk()));
        trainingController.reloadOptions();
        statusTracker.loadStatuses(project);
        navigationController.applyQuery(query);
        trainingController.requestTraining();
    }

    /** Republishes the project after a change such as an import. Unchanged annotations keep their undo history. */
    public void reloadProject() {
        runAfterPendingEdits(project -> {
            Optional<NamedFile> selectedEntry = navigationState.findSelectedEntry();
            Optional<ReviewDecision> lastDecision = undoTracker
                    .findLastDecision()
                    .filter(decision -> statusTracker.getStatus(decision.entry())
                            == project.annotations().getStatus(decision.entry()));
            navigationController.clearSelection();
            publishProjectContents(project, navigationState.getQuery());
            selectedEntry
                    .flatMap(projectState::findCurrentEntry)
                    .or(() -> navigationController.findEntryAtOffset(1))
                    .ifPresent(navigationController::loadImage);
            lastDecision.ifPresent(decision -> projectState
                    .findCurrentEntry(decision.entry())
                    .ifPresent(entry -> undoTracker.recordDecision(new ReviewDecision(entry, decision.name()))));
        });
    }

    /** Runs {@code action} once every earlier edit is stored in the project, as an export requires. */
    public void runAfterPendingEdits(Consumer<Project> action) {
        sequencer.submitAfterMask(() -> projectState.findProject().ifPresent(action));
    }

    /** Saves and closes the project, then runs {@code onClosed}. If saving fails, the project stays open. */
    public void closeProject(Runnable onClosed) {
        sequencer.submitAfterMask(() -> projectState
                .findProject()
                .ifPresentOrElse(project -> runCloseOperation(project, Project::close, onClosed), onClosed));
    }

    private void runCloseOperation(Project project, Consumer<Project> closeOperation, Runnable onClosed) {
        Runnable closeWithoutSaving = () -> runAfterPendingEdits(currentProject -> {
            if (currentProject.equals(project)) runCloseOperation(project, Project::abandon, onClosed);
        });
        sequencer.awaitTask(
                ioQueue,
                _ -> {
                    closeOperation.accept(project);
                    return project;
                },
                _ -> {
                    detachProject();
                    onClosed.run();
                },
                failure -> notificationController.showNotification(new Notification(
                        Notification.Severity.ERROR,
                        "The project stays open, because your latest changes could not be saved. "
                                + NotificationController.describeFailure(failure),
                        Optional.of(new Notification.Action("Close without saving", closeWithoutSaving)))));
    }

    private void detachProject() {
        predictionController.reset(Optional.empty());
        bulkReviewController.reset();
        navigationController.reset();
        trainingController.reset();
        projectState.setProject(Optional.empty());
        projectState.setDirectory(Optional.empty());
        trainingController.reloadOptions();
        navigationController.clearList();
        statusTracker.clearStatuses();
    }

    private record OpenResult(Project project, Path requestedPath) {}

    /** Forwards events from the project's writer thread to the JavaFX thread as notifications. */
    private final class SaveStatusListener implements SaveListener {
        private static final String SAVE_FAILURE_PREFIX =
                "Your changes cannot be saved at the moment. Figment keeps them in memory and retries. ";

        @Override
        public void onCreated(Path directory) {
            scheduler.runOnUiThread(() -> {
                projectState.setDirectory(Optional.of(directory.toAbsolutePath()));
                notificationController.showInfo("Your changes are saved automatically in " + directory);
            });
        }

        @Override
        public void onFailure(FileException failure) {
            scheduler.runOnUiThread(() -> notificationController.showNotification(new Notification(
                    Notification.Severity.ERROR, SAVE_FAILURE_PREFIX + failure.getMessage(), Optional.empty())));
        }

        @Override
        public void onRecovery() {
            scheduler.runOnUiThread(() -> {
                notificationController.dismissMatching(text -> text.startsWith(SAVE_FAILURE_PREFIX));
                notificationController.showInfo("All your changes are now saved.");
            });
        }
    }
}

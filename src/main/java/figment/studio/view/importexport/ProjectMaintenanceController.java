package figment.studio.view.importexport;

import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.format.io.MessageFormatting;
import figment.job.Job;
import figment.project.Project;
import figment.studio.controller.NotificationController;
import figment.studio.controller.ProjectController;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Changes the open project's image sources, page and channel selection, pixel calibration and directory. */
final class ProjectMaintenanceController {
    private final ProjectController projectController;
    private final NotificationController notificationController;
    private final SerialTaskQueue queue;

    ProjectMaintenanceController(
            TaskScheduler scheduler,
            ProjectController projectController,
            NotificationController notificationController) {
        this.projectController = projectController;
        this.notificationController = notificationController;
        queue = scheduler.createBackgroundQueue("Updating the project");
    }

    void addImages(Path path) {
        modifyProject((project, _) -> project.images().add(List.of(path)), imageCount -> {
            if (imageCount == 0) notificationController.showWarning("There is no new image in " + path + ".");
            else notificationController.showInfo("Added " + MessageFormatting.formatCount(imageCount, "image") + ".");
        });
    }

    void removeImage(NamedFile entry) {
        modifyProject(
                (project, _) -> {
                    project.images().remove(List.of(entry));
                    return Files.exists(entry.file());
                },
                exists -> {
                    String message = "Removed " + entry.name()
                            + " from the project. Its annotations are kept, and no file is deleted.";
                    if (exists)
                        notificationController.showInfoWithAction(message, "Restore", () -> addImages(entry.file()));
                    else notificationController.showInfo(message);
                });
    }

    void relocateImages(Path directory) {
        modifyProject((project, job) -> project.images().relinkMissing(directory, job), imageCount -> {
            if (imageCount == 0)
                notificationController.showWarning("No missing or changed image is in " + directory + ".");
            else
                notificationController.showInfo(
                        "Found " + MessageFormatting.formatCount(imageCount, "image") + " again.");
        });
    }

    void saveAs(Path directory) {
        modifyProject(
                (project, _) -> {
                    project.saveAs(directory);
                    return directory;
                },
                _ -> notificationController.showInfo(
                        "Annotations are now saved in " + directory + ". The images stay where they are."));
    }

    void setSlice(PageChannelSelection slice) {
        modifyProject(
                (project, _) -> {
                    project.setOptions(project.options().withSelection(slice));
                    return slice;
                },
                _ -> {});
    }

    /**
     * Sets the pixel calibration. For {@code measuredEntry} it always overrides the calibration in the file's metadata.
     */
    void setScale(NamedFile measuredEntry, PixelCalibration scale, boolean applyToAll) {
        projectController.runAfterPendingEdits(project -> queue.submit(
                _ -> {
                    if (applyToAll) project.images().setDefaultCalibration(Optional.of(scale));
                    project.images().setCalibration(measuredEntry, Optional.empty());
                    if (!applyToAll
                            || !project.images().getCalibration(measuredEntry).equals(Optional.of(scale)))
                        project.images().setCalibration(measuredEntry, Optional.of(scale));
                    return scale;
                },
                _ -> notificationController.showInfo(String.format(
                        Locale.ROOT,
                        "A pixel is %.4g %s. Exported measurements use this scale.",
                        scale.pixelWidth(),
                        scale.unit()))));
    }

    /** Runs {@code operation} in the background, then updates the project's warnings and reloads it. */
    private <T> void modifyProject(BiFunction<Project, Job, T> operation, Consumer<T> onSuccess) {
        projectController.runAfterPendingEdits(project -> {
            List<String> oldWarnings = project.getWarnings();
            queue.submit(job -> operation.apply(project, job), result -> {
                List<String> newWarnings = project.getWarnings();
                notificationController.dismissMatching(
                        text -> oldWarnings.contains(text) && !newWarnings.contains(text));
                newWarnings.stream()
                        .filter(text -> !oldWarnings.contains(text))
                        .forEach(notificationController::showWarning);
                projectController.reloadProject();
                onSuccess.accept(result);
            });
        });
    }
}

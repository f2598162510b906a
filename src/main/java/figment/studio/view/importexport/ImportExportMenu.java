package figment.studio.view.importexport;

import figment.engine.Model;
import figment.format.NamedFile;
import figment.project.Project;
import figment.studio.controller.NotificationController;
import figment.studio.controller.ProjectController;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.Window;

/** Commands for adding images, import, export, pixel calibration and batch prediction on a directory. */
public final class ImportExportMenu {
    private final CommandRegistry commands;
    private final StudioModel model;
    private final UserPreferences preferences;
    private final ProjectController projectController;
    private final NotificationController notificationController;
    private final DialogContext context;
    private final ProjectMaintenanceController maintenanceController;
    private final ExportController exportController;

    public ImportExportMenu(
            Window owner,
            CommandRegistry commands,
            StudioModel model,
            TaskScheduler scheduler,
            FileDialogs fileDialogs,
            UserPreferences preferences,
            ProjectController projectController,
            NotificationController notificationController) {
        this.commands = commands;
        this.model = model;
        this.preferences = preferences;
        this.projectController = projectController;
        this.notificationController = notificationController;
        context = new DialogContext(owner, fileDialogs, scheduler);
        maintenanceController = new ProjectMaintenanceController(scheduler, projectController, notificationController);
        exportController = new ExportController(scheduler, notificationController);
    }

    /** Adds the commands to their menus. The calibration command selects a ruler tool on {@code canvas}. */
    public void install(ImageCanvas canvas) {
        addImageCommands();
        addImportExportCommands();
        Runnable predict = () -> context.fileDialogs()
                .chooseDirectory("Run the model on the images in")
                .ifPresent(this::predictDirectory);
        commands.add(
                MenuName.TRAIN,
                Command.of("Run the model _on a directory…", predict).enabledWhen(model.hasTrainedModelProperty()));
        Tool ruler = new RulerTool(canvas, this::showScaleDialog);
        addProjectCommands(
                MenuName.TOOLS,
                Command.of("Set the _scale", () -> canvas.toolProperty().set(ruler))
                        .withIcon(Icon.RULER)
                        .selectedWhen(canvas.toolProperty().isEqualTo(ruler)));
    }

    private void addImageCommands() {
        FileDialogs fileDialogs = context.fileDialogs();
        SliceDialog sliceDialog = new SliceDialog(
                context.owner(), model, context.scheduler(), notificationController, maintenanceController);
        addProjectCommands(
                MenuName.FILE,
                Command.of(
                        "_Add a directory of images…",
                        () -> fileDialogs
                                .chooseDirectory("Add a directory of images")
                                .ifPresent(maintenanceController::addImages)),
                Command.of(
                        "A_dd one image…",
                        () -> fileDialogs.chooseFileToOpen("Add an image").ifPresent(maintenanceController::addImages)),
                Command.of(
                        "Re_move this image", () -> getSelectedEntry().ifPresent(maintenanceController::removeImage)),
                Command.of(
                        "_Find missing images…",
                        () -> fileDialogs
                                .chooseDirectory("Look for the missing images in")
                                .ifPresent(maintenanceController::relocateImages)),
                Command.of("Choose _page or channel…", sliceDialog::showForSelectedImage));
    }

    private void addImportExportCommands() {
        Runnable saveAs = () -> context.fileDialogs()
                .chooseFileToSave("Name the project's new directory", "project-figment")
                .ifPresent(maintenanceController::saveAs);
        addProjectCommands(
                MenuName.FILE,
                Command.of("Import mas_ks…", () -> showImportDialog(PendingImport.Kind.MASKS)),
                Command.of("Import _trimaps…", () -> showImportDialog(PendingImport.Kind.TRIMAPS)),
                Command.of("_Export…", () -> projectController.runAfterPendingEdits(this::exportProject))
                        .withShortcuts("Shortcut+E"),
                Command.of("Sa_ve project as…", saveAs));
    }

    private void addProjectCommands(MenuName menu, Command... group) {
        for (Command command : group) command.enabledWhen(model.hasProjectProperty());
        commands.add(menu, group);
    }

    private void showImportDialog(PendingImport.Kind kind) {
        projectController.runAfterPendingEdits(
                project -> new ImportDialog(context, projectController, notificationController, project, kind).show());
    }

    private void exportProject(Project project) {
        List<ExportSelection> selections = ExportSelection.listForProject(project, getSelectedEntry());
        if (selections.isEmpty()) notificationController.showInfo("There is no image to export.");
        else showExportDialog(project, selections, project.directory());
    }

    private void predictDirectory(Path directory) {
        Project project = model.projectProperty().getValue().orElseThrow();
        Model trainedModel = model.trainedModelProperty().getValue().orElseThrow();
        context.scheduler()
                .createInteractiveQueue("Listing the images")
                .submit(
                        _ -> ExportSelection.ofDirectory(directory, project, trainedModel),
                        selection -> showExportDialog(project, List.of(selection), directory));
    }

    private void showExportDialog(Project project, List<ExportSelection> selections, Path sourceDirectory) {
        new ExportDialog(context, preferences, project, exportController, selections, sourceDirectory)
                .show(getSelectedEntry());
    }

    private void showScaleDialog(double lengthPixels) {
        getSelectedEntry()
                .ifPresent(
                        entry -> new ScaleDialog(context.owner(), maintenanceController, entry, lengthPixels).show());
    }

    private Optional<NamedFile> getSelectedEntry() {
        return model.selectedEntryProperty().getValue();
    }
}

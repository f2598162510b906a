package figment.studio.view.menu;

import figment.format.Disk;
import figment.studio.controller.ProjectController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.UserPreferences;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.TransferMode;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** Opens and closes projects, from the File menu, the welcome page or drag and drop. */
public final class FileMenu {
    private final CommandRegistry commands;
    private final StudioModel model;
    private final ProjectController projectController;
    private final UserPreferences preferences;

    public FileMenu(
            CommandRegistry commands,
            StudioModel model,
            ProjectController projectController,
            UserPreferences preferences) {
        this.commands = commands;
        this.model = model;
        this.projectController = projectController;
        this.preferences = preferences;
    }

    /** Adds the open commands and the recent projects, and returns the open commands for the welcome page. */
    public List<Command> addOpenCommands(FileDialogs fileDialogs) {
        Command openDirectory = Command.of(
                        "_Open a directory or project…",
                        () -> fileDialogs
                                .chooseDirectory("Open an image directory or a project")
                                .ifPresent(projectController::openProject))
                .withIcon(Icon.DIRECTORY)
                .withShortcuts("Shortcut+O");
        Command openImage = Command.of(
                        "Open one _image…",
                        () -> fileDialogs.chooseFileToOpen("Open an image").ifPresent(projectController::openProject))
                .withIcon(Icon.IMAGE)
                .withShortcuts("Shortcut+Shift+O");
        commands.add(MenuName.FILE, openDirectory, openImage);
        commands.addItems(MenuName.FILE, List.of(createRecentMenu()));
        return List.of(openDirectory, openImage);
    }

    /** Adds the Close and Quit commands. Call after all other File menu items have been added. */
    public void addCloseCommands(Window window) {
        commands.add(
                MenuName.FILE,
                Command.of("_Close project", () -> projectController.closeProject(() -> {}))
                        .withShortcuts("Shortcut+W")
                        .enabledWhen(model.hasProjectProperty()),
                Command.of("_Quit", () -> window.fireEvent(new WindowEvent(window, WindowEvent.WINDOW_CLOSE_REQUEST)))
                        .withShortcuts("Shortcut+Q"));
    }

    private Menu createRecentMenu() {
        Menu menu = new Menu("Open _recent");
        model.projectDirectoryProperty().subscribe(projectDirectory -> {
            projectDirectory.ifPresent(preferences::addRecentProject);
            menu.getItems()
                    .setAll(preferences.getRecentProjects().stream()
                            .map(this::createRecentItem)
                            .toList());
            menu.setDisable(menu.getItems().isEmpty());
        });
        return menu;
    }

    private MenuItem createRecentItem(Path project) {
        MenuItem item = new MenuItem(Disk.getFileName(project) + "   " + Disk.getParent(project));
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> projectController.openProject(project));
        return item;
    }

    public void installDropHandler(Scene scene) {
        scene.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) drag.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
        });
        scene.setOnDragDropped(drop -> {
            List<Path> paths =
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList();
            if (!paths.isEmpty()) projectController.openDroppedFiles(paths);
            drop.setDropCompleted(!paths.isEmpty());
        });
    }
}

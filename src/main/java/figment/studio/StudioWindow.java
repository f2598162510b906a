package figment.studio;

import figment.format.Disk;
import figment.format.io.MemoizedSupplier;
import figment.studio.controller.Controllers;
import figment.studio.controller.EditController;
import figment.studio.controller.ProjectController;
import figment.studio.controller.TrainingController;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.importexport.ImportExportMenu;
import figment.studio.view.menu.EditMenu;
import figment.studio.view.menu.FileMenu;
import figment.studio.view.menu.HelpMenu;
import figment.studio.view.menu.ToolMenu;
import figment.studio.view.menu.TrainingMenu;
import figment.studio.view.menu.ViewMenu;
import figment.studio.view.review.BulkReviewPane;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.Theme;
import figment.studio.view.window.Toolbar;
import figment.studio.view.window.UserPreferences;
import figment.studio.view.window.WelcomePage;
import figment.studio.view.window.WindowBounds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javafx.scene.image.Image;
import javafx.stage.Stage;

/** Composition root of the window: creates the views, and passes each one the controllers and services that it uses. */
public final class StudioWindow {
    private static final Executor WORKER_EXECUTOR = Executors.newCachedThreadPool(
            Thread.ofPlatform().daemon().name("figment-task-", 0).factory());

    private final Stage stage;
    private final Controllers controllers;
    private final StudioModel model;
    private final TaskScheduler scheduler;
    private final ProjectController projectController;
    private final UserPreferences preferences;
    private final FileDialogs fileDialogs;
    private final MainWindow mainWindow;
    private final CommandRegistry commands;

    private StudioWindow(Stage stage, Controllers controllers, UserPreferences preferences, FileDialogs fileDialogs) {
        this.stage = stage;
        this.controllers = controllers;
        this.preferences = preferences;
        this.fileDialogs = fileDialogs;
        model = controllers.model();
        scheduler = controllers.scheduler();
        projectController = controllers.projectController();
        mainWindow = new MainWindow(stage, controllers, preferences);
        commands = mainWindow.getCommands();
    }

    /** Creates the controllers for a window. They can start opening a project before the window is built. */
    public static Controllers createControllers(Executor uiExecutor) {
        return Controllers.create(uiExecutor, WORKER_EXECUTOR);
    }

    /** Builds the window on {@code stage}, without showing it. */
    public static MainWindow build(
            Stage stage,
            Controllers controllers,
            UserPreferences preferences,
            Optional<Path> samplesDirectory,
            FileDialogs fileDialogs) {
        Theme.load(preferences);
        WindowBounds.restore(stage, preferences);
        StudioWindow window = new StudioWindow(stage, controllers, preferences, fileDialogs);
        window.installViews(samplesDirectory);
        window.installTitleAndIcons();
        window.installCloseHandler();
        return window.mainWindow;
    }

    /** The order of the calls determines the order of the menu items. */
    private void installViews(Optional<Path> samplesDirectory) {
        FileMenu fileMenu = new FileMenu(commands, model, projectController, preferences);
        List<Command> openCommands = fileMenu.addOpenCommands(fileDialogs);
        mainWindow.installWelcomePage(
                new MemoizedSupplier<>(() ->
                        new WelcomePage(projectController, scheduler, preferences, samplesDirectory, openCommands)),
                projectController.busyProperty());
        fileMenu.installDropHandler(stage.getScene());
        installEditorMenus();
        installTrainingMenu();
        new ImportExportMenu(
                        stage,
                        commands,
                        model,
                        scheduler,
                        fileDialogs,
                        preferences,
                        projectController,
                        controllers.notificationController())
                .install(mainWindow.getCanvas());
        BulkReviewPane.install(
                commands,
                model,
                scheduler,
                controllers.bulkReviewController(),
                controllers.undoController(),
                mainWindow::showPage);
        new DiagnosticPanelInstaller(mainWindow, controllers).install(fileDialogs);
        fileMenu.addCloseCommands(stage);
        HelpMenu.install(stage, commands);
        Tour tour = new Tour(model, controllers.playbackController(), controllers.inspectionController());
        mainWindow.addBanner(tour);
        tour.install(commands, scheduler, preferences, samplesDirectory);
    }

    private void installEditorMenus() {
        Toolbar toolbar = mainWindow.getToolbar();
        ImageCanvas canvas = mainWindow.getCanvas();
        EditController editController = controllers.editController();
        EditMenu.install(stage, commands, toolbar, canvas, model, editController, controllers.undoController());
        ToolMenu.install(commands, toolbar, canvas, model, editController);
        ViewMenu viewMenu =
                new ViewMenu(commands, toolbar, mainWindow.getDisplaySettings(), model.hasProjectProperty());
        viewMenu.addNavigationCommands(stage.getScene(), canvas, controllers.navigationController());
        viewMenu.addPanelCommands(mainWindow);
    }

    private void installTrainingMenu() {
        TrainingController trainingController = controllers.trainingController();
        TrainingMenu.installReviewCommands(
                commands, mainWindow.getToolbar(), model, controllers.reviewController(), controllers.undoController());
        TrainingMenu.installTrainingCommands(commands, model, controllers.editController(), trainingController);
        TrainingMenu.installModelFileCommands(
                commands, model, fileDialogs, controllers.modelFileController(), trainingController.frozenProperty());
    }

    private void installTitleAndIcons() {
        stage.titleProperty()
                .bind(model.projectProperty()
                        .map(openProject ->
                                openProject
                                                .map(project -> Disk.getFileName(project.directory()) + " – ")
                                                .orElse("") + "Figment"));
        scheduler.createBackgroundQueue().submit(_ -> List.of(loadIcon(32), loadIcon(128)), stage.getIcons()::setAll);
    }

    private static Image loadIcon(int size) {
        return new Image("/figment/icons/figment-" + size + ".png");
    }

    /** Defers closing the window until the project and the preferences are saved. */
    private void installCloseHandler() {
        SerialTaskQueue saveQueue = scheduler.createSaveQueue();
        // Write failures are ignored: losing the layout is minor, and must not prevent the window from closing.
        Runnable savePreferences = () -> saveQueue.submit(
                _ -> {
                    preferences.write();
                    return preferences;
                },
                _ -> {},
                _ -> {});
        model.projectDirectoryProperty().subscribe((_, directory) -> directory.ifPresent(_ -> savePreferences.run()));
        stage.setOnCloseRequest(request -> {
            request.consume();
            mainWindow.getCanvas().cancelGesture();
            WindowBounds.save(stage, preferences);
            projectController.closeProject(() -> {
                savePreferences.run();
                scheduler.shutdown(stage::close);
            });
        });
    }
}

package figment.studio;

import figment.studio.controller.CellInspectionController;
import figment.studio.controller.Controllers;
import figment.studio.controller.CrossValidationController;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.CellOverlay;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.control.SourceRegionPane;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.layer.CellLayer;
import figment.studio.view.editor.layer.IterationLayer;
import figment.studio.view.editor.tool.InspectTool;
import figment.studio.view.inference.cover.CoverLayer;
import figment.studio.view.inference.cover.CoverPanel;
import figment.studio.view.inference.cover.CoverPlayback;
import figment.studio.view.inference.explorer.ModelExplorerPanel;
import figment.studio.view.inference.explorer.SettingsPanel;
import figment.studio.view.inference.inspector.CellInspectorPanel;
import figment.studio.view.inference.iteration.IterationCaption;
import figment.studio.view.inference.iteration.IterationCommands;
import figment.studio.view.inference.iteration.IterationPanel;
import figment.studio.view.inference.iteration.MessagePassingDemoPanel;
import figment.studio.view.inference.matching.MatchWindow;
import figment.studio.view.review.LearningCurvePanel;
import figment.studio.view.window.FileDialogs;
import figment.studio.view.window.MainWindow;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;

/** Adds the diagnostic panels and their overlays. Each panel is built when first shown, to reduce startup time. */
final class DiagnosticPanelInstaller {
    private final MainWindow mainWindow;
    private final ImageCanvas canvas;
    private final Controllers controllers;
    private final StudioModel model;
    private final TaskScheduler scheduler;
    private final IterationPlaybackController playbackController;
    private final CellInspectionController inspectionController;

    DiagnosticPanelInstaller(MainWindow mainWindow, Controllers controllers) {
        this.mainWindow = mainWindow;
        this.controllers = controllers;
        canvas = mainWindow.getCanvas();
        model = controllers.model();
        scheduler = controllers.scheduler();
        playbackController = controllers.playbackController();
        inspectionController = controllers.inspectionController();
    }

    void install(FileDialogs fileDialogs) {
        addIterationPanel(fileDialogs);
        CoverPlayback coverPlayback = new CoverPlayback(model, scheduler);
        Tab cellTab = addInspectorTab(coverPlayback);
        MatchWindow.install(mainWindow.getStage(), mainWindow.getCommands(), model, scheduler);
        Tab demoTab = addTab("Demo", _ -> new MessagePassingDemoPanel(inspectionController));
        addTab("Model", visible -> new ModelExplorerPanel(model.modelProperty(), this::createRegionPane, visible));
        addLearningCurveTab();
        addTab("Settings", _ -> new SettingsPanel(model, controllers.trainingController()));
        ObservableValue<Boolean> inspectToolSelected = addInspectTool(coverPlayback, cellTab, demoTab);
        addOverlays(inspectToolSelected);
        bindViewerState(inspectToolSelected, cellTab, demoTab);
    }

    private void addIterationPanel(FileDialogs fileDialogs) {
        BooleanProperty panelOpen = mainWindow.bottomPanelOpenProperty();
        IterationCommands commands = new IterationCommands(
                mainWindow.getCommands(),
                model,
                scheduler,
                mainWindow.getDisplaySettings(),
                panelOpen,
                fileDialogs,
                playbackController,
                controllers.notificationController());
        runOnceWhen(
                panelOpen, () -> mainWindow.setBottomPanel(new IterationPanel(model, playbackController, commands)));
    }

    private void addLearningCurveTab() {
        CrossValidationController crossValidationController = controllers.crossValidationController();
        Tab tab = addTab(
                "Progress",
                _ -> new LearningCurvePanel(
                        model, scheduler, crossValidationController, controllers.navigationController()));
        Command compute = Command.of("Learning _curve and suspected label errors", () -> {
            mainWindow.showSideTab(tab);
            crossValidationController.computeLearningCurve();
        });
        mainWindow.getCommands().add(MenuName.TRAIN, compute.enabledWhen(model.hasImageProperty()));
    }

    /** Adds the inspect tool, and returns whether it is the selected tool. */
    private ObservableValue<Boolean> addInspectTool(CoverPlayback coverPlayback, Tab cellTab, Tab demoTab) {
        Tool tool = new InspectTool(inspectionController, coverPlayback::inspectPoint);
        mainWindow.addTool(
                Command.of("_Inspect", () -> {
                            canvas.toolProperty().set(tool);
                            mainWindow.showSideTab(demoTab.isSelected() ? demoTab : cellTab);
                            canvas.requestFocus();
                        })
                        .withIcon(Icon.GRID)
                        .withShortcuts("I")
                        .withHelp("Show a grid cell's hypotheses and beliefs."),
                tool);

        return canvas.toolProperty().isEqualTo(tool);
    }

    private void addOverlays(ObservableValue<Boolean> inspectToolSelected) {
        ObservableValue<Set<CellOverlay>> cellOverlays = mainWindow
                .bottomPanelOpenProperty()
                .flatMap(open -> mainWindow
                        .getDisplaySettings()
                        .cellOverlaysProperty()
                        .map(overlays -> open ? overlays : Set.of()));

        canvas.addOverlay(new IterationLayer(canvas, playbackController, cellOverlays, scheduler));
        canvas.addOverlay(new CellLayer(canvas, model, playbackController, inspectionController, inspectToolSelected));
        mainWindow.addCaption(new IterationCaption(playbackController, cellOverlays));

        inspectionController
                .selectedCellsProperty()
                .subscribe((_, cells) -> playbackController
                        .snapshotProperty()
                        .getValue()
                        .filter(_ -> !cells.isEmpty())
                        .ifPresent(snapshot ->
                                canvas.scrollIntoView(snapshot.cells().grid().getCellBounds(cells.getLast()))));
    }

    /** Tells the controllers which viewers are visible, so that they compute only what is displayed. */
    private void bindViewerState(ObservableValue<Boolean> inspectToolSelected, Tab cellTab, Tab demoTab) {
        Runnable updateViewerState = () -> {
            boolean sidePanelOpen = mainWindow.sidePanelOpenProperty().get();
            playbackController.setViewerOpen(
                    mainWindow.bottomPanelOpenProperty().get()
                            || inspectToolSelected.getValue()
                            || (sidePanelOpen && (cellTab.isSelected() || demoTab.isSelected())));
            inspectionController.setDemoVisible(sidePanelOpen && demoTab.isSelected());
        };
        Stream.of(
                        mainWindow.bottomPanelOpenProperty(),
                        mainWindow.sidePanelOpenProperty(),
                        inspectToolSelected,
                        cellTab.selectedProperty(),
                        demoTab.selectedProperty())
                .forEach(value -> value.subscribe(_ -> updateViewerState.run()));
        mainWindow.bottomPanelOpenProperty().subscribe((_, open) -> {
            if (!open) playbackController.showFinalResult();
        });
    }

    /**
     * Adds the tab that shows the selected grid cell or, if the result is a fragment cover, the fragments at a point.
     */
    private Tab addInspectorTab(CoverPlayback coverPlayback) {
        ObservableValue<Boolean> hasCover = coverPlayback.hasCoverProperty();
        Tab tab = addTab("Cell", visible -> {
            Node cellPanel = new CellInspectorPanel(
                    model, scheduler, playbackController, inspectionController, this::createRegionPane, visible);
            Node coverPanel = new CoverPanel(model, this::createRegionPane, coverPlayback, visible);
            canvas.addOverlay(new CoverLayer(canvas, coverPlayback, visible));
            BorderPane container = new BorderPane();
            hasCover.subscribe(isCover -> container.setCenter(isCover ? coverPanel : cellPanel));
            return container;
        });
        hasCover.subscribe(isCover -> tab.setText(isCover ? "Cover" : "Cell"));
        return tab;
    }

    private SourceRegionPane createRegionPane() {
        return new SourceRegionPane(model, scheduler, controllers.navigationController());
    }

    private Tab addTab(String title, Function<ObservableValue<Boolean>, Node> panelFactory) {
        Tab tab = mainWindow.addSideTab(title, new Region());
        tab.setId(title.toLowerCase(Locale.ROOT) + "-tab");
        ObservableValue<Boolean> visible = mainWindow
                .sidePanelOpenProperty()
                .flatMap(open -> tab.selectedProperty().map(selected -> open && selected));
        runOnceWhen(visible, () -> tab.setContent(panelFactory.apply(visible)));
        return tab;
    }

    private static void runOnceWhen(ObservableValue<Boolean> condition, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        condition.subscribe(isTrue -> {
            if (isTrue && !done.getAndSet(true)) action.run();
        });
    }
}

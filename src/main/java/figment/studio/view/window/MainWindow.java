package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import figment.studio.controller.Controllers;
import figment.studio.model.DisplaySettings;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.LayoutBoundary;
import figment.studio.view.control.MenuName;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.layer.ImageLayer;
import figment.studio.view.editor.layer.MaskViewLegend;
import figment.studio.view.editor.layer.SegmentationLayer;
import figment.studio.view.editor.layer.StrokeLayer;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/**
 * Builds the window's layout: menu bar, toolbar, canvas, collapsible panels and status bar. Other views
 * are attached to it by the composition root; it gives no access to the model or the controllers.
 */
public final class MainWindow {
    private static final String SIDE_TAB_KEY = "side.tab";

    private final Stage stage;
    private final StudioModel model;
    private final UserPreferences preferences;

    private final DisplaySettings display = new DisplaySettings();
    private final CommandRegistry commands = new CommandRegistry();
    private final Toolbar toolbar = new Toolbar();
    private final VBox header = new VBox();
    private final HBox cornerButtons = new HBox();
    private final TabPane sideTabs = new TabPane();
    private final BorderPane rootPane = new BorderPane();
    private final StackPane canvasStack = new StackPane();
    private final ImageCanvas canvas;
    private final ImageLayer imageLayer;
    private final CollapsiblePane listPanel;
    private final CollapsiblePane sidePanel;
    private final CollapsiblePane bottomPanel;
    private final Node workspace;
    private final Scene scene;

    public MainWindow(Stage stage, Controllers controllers, UserPreferences preferences) {
        this.stage = stage;
        model = controllers.model();
        TaskScheduler scheduler = controllers.scheduler();
        this.preferences = preferences;

        canvas = new ImageCanvas(model, display);
        imageLayer = new ImageLayer(canvas, model, display, scheduler);
        canvas.addImageLayer(imageLayer);
        canvas.addOverlay(new SegmentationLayer(canvas, model, display, scheduler));
        canvas.addOverlay(new StrokeLayer(canvas, model, display, scheduler));
        listPanel = new CollapsiblePane("list", Side.LEFT, true, 232, preferences);
        listPanel.setCenter(new ImageList(
                model, scheduler, controllers.navigationController(), controllers.bulkReviewController()));
        sidePanel = new CollapsiblePane("side", Side.RIGHT, false, 360, preferences);
        bottomPanel = new CollapsiblePane("bottom", Side.BOTTOM, false, 180, preferences);
        sideTabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        // The tabs are attached on first opening, because CSS is applied even to hidden controls and slows startup.
        sidePanel.open.subscribe(open -> {
            if (open) sidePanel.setCenter(sideTabs);
        });
        workspace = createWorkspace(new ImageHeader(
                model,
                controllers.trainingController().busyProperty(),
                canvas.toolProperty(),
                controllers.editController()));
        HBox menuRow = new HBox(
                commands.getMenuBar(),
                new Spacer(),
                new InlineNotificationBar(model.getNotifications(), controllers.notificationController()),
                cornerButtons);
        commands.getMenuBar().setMinWidth(Region.USE_PREF_SIZE);
        menuRow.getStyleClass().add("menu-row");
        cornerButtons.setAlignment(Pos.CENTER);
        header.getChildren().add(menuRow);
        rootPane.setTop(header);
        rootPane.setBottom(new StatusBar(model, controllers.trainingController().frozenProperty(), scheduler, canvas));
        rootPane.setMinSize(0, 0);
        scene = new Scene(
                new StackPane(rootPane, new NotificationStack(model, controllers.notificationController())),
                stage.getWidth(),
                stage.getHeight());
        commands.install(scene, canvas::isGestureActive);
        Theme.apply(scene, display, preferences);
        stage.setScene(scene);
        // By default JavaFX moves the focus to the next control. A text field would then consume single-key shortcuts.
        scene.focusOwnerProperty().subscribe((oldOwner, _) -> {
            if (oldOwner != null && cannotHoldFocus(oldOwner)) scheduler.runOnUiThread(canvas::requestFocus);
        });
    }

    private static boolean cannotHoldFocus(Node node) {
        return node.getScene() == null
                || node.isDisabled()
                || Stream.iterate(node, Objects::nonNull, Node::getParent).anyMatch(ancestor -> !ancestor.isVisible());
    }

    private Node createWorkspace(Node imageHeader) {
        MaskViewLegend legend = new MaskViewLegend(model, display);
        StackPane.setAlignment(legend, Pos.BOTTOM_CENTER);
        canvasStack.getChildren().addAll(canvas, legend);
        BorderPane editorPane = new BorderPane(canvasStack, imageHeader, null, bottomPanel, null);
        editorPane.setMinSize(0, 0);
        return new BorderPane(editorPane, toolbar, sidePanel, null, listPanel);
    }

    /** Replaces the workspace with {@code page}, or restores the workspace if {@code page} is empty. */
    public void showPage(Optional<Node> page) {
        if (model.projectProperty().getValue().isEmpty()) return;
        rootPane.setCenter(page.orElse(workspace));
        cornerButtons.setVisible(page.isEmpty());
        page.orElse(canvas).requestFocus();
    }

    /** Shows the workspace while a project is open, and the welcome page while none is open or loading. */
    public void installWelcomePage(Supplier<WelcomePage> welcomePage, ObservableValue<Boolean> projectLoading) {
        model.hasProjectProperty().subscribe(open -> {
            if (open || rootPane.getCenter() != null) rootPane.setCenter(open ? workspace : welcomePage.get());
            cornerButtons.setVisible(open);
            if (open) canvas.requestFocus();
        });
        projectLoading.subscribe(busy -> {
            if (!busy && rootPane.getCenter() == null) rootPane.setCenter(welcomePage.get());
        });
    }

    public DisplaySettings getDisplaySettings() {
        return display;
    }

    public ImageCanvas getCanvas() {
        return canvas;
    }

    /** Whether the open image has been painted on the canvas. */
    public ObservableValue<Boolean> imageVisibleProperty() {
        return imageLayer.displayedPainterProperty().isNotNull();
    }

    public CommandRegistry getCommands() {
        return commands;
    }

    public Toolbar getToolbar() {
        return toolbar;
    }

    public Stage getStage() {
        return stage;
    }

    public BooleanProperty listPanelOpenProperty() {
        return listPanel.open;
    }

    public BooleanProperty sidePanelOpenProperty() {
        return sidePanel.open;
    }

    public BooleanProperty bottomPanelOpenProperty() {
        return bottomPanel.open;
    }

    public Tab addSideTab(String title, Node content) {
        Tab tab = new Tab(title, content);
        sideTabs.getTabs().add(tab);
        if (preferences.getString(SIDE_TAB_KEY).equals(Optional.of(title)))
            sideTabs.getSelectionModel().select(tab);
        tab.selectedProperty().subscribe((_, selected) -> {
            if (selected) preferences.put(SIDE_TAB_KEY, title);
        });

        return tab;
    }

    public void showSideTab(Tab tab) {
        sideTabs.getSelectionModel().select(tab);
        sidePanel.open.set(true);
    }

    /** Overlays {@code caption} at the top center of the canvas. */
    public void addCaption(Node caption) {
        StackPane.setAlignment(caption, Pos.TOP_CENTER);
        StackPane container = new StackPane(caption);
        container.setPickOnBounds(false);
        container.setMinHeight(0);
        container.setPrefHeight(0);
        canvasStack.getChildren().add(new LayoutBoundary(container));
    }

    /** Adds a full-width banner below the menu bar. */
    public void addBanner(Node banner) {
        header.getChildren().add(banner);
    }

    public void setBottomPanel(Node content) {
        bottomPanel.setCenter(content);
    }

    /** Adds {@code selectCommand}, which must select {@code tool}, to the toolbar and the Tools menu. */
    public void addTool(Command selectCommand, Tool tool) {
        selectCommand.selectedWhen(canvas.toolProperty().isEqualTo(tool)).enabledWhen(model.hasProjectProperty());
        commands.add(MenuName.TOOLS, selectCommand);
        toolbar.add(Toolbar.Section.OTHER_TOOLS, CommandControls.createIconButton(selectCommand));
    }

    /** Adds an icon button at the end of the menu bar. */
    public void addCornerButton(Command command) {
        cornerButtons.getChildren().add(CommandControls.createIconButton(command));
    }
}

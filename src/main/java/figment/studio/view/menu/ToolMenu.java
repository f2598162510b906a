package figment.studio.view.menu;

import figment.image.Label;
import figment.studio.controller.EditController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Tool;
import figment.studio.view.editor.tool.BoxTool;
import figment.studio.view.editor.tool.BrushSettings;
import figment.studio.view.editor.tool.BrushTool;
import figment.studio.view.editor.tool.FillTool;
import figment.studio.view.editor.tool.LassoTool;
import figment.studio.view.window.Toolbar;
import figment.studio.view.window.Toolbar.Section;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.ScrollEvent;

/** Adds the painting tools to the toolbar and the Tools menu. */
public final class ToolMenu {
    private static final double SCROLL_PER_NOTCH = 40;

    private final CommandRegistry commands;
    private final Toolbar toolbar;
    private final ImageCanvas canvas;
    private final StudioModel model;
    private final EditController editController;
    private final BrushSettings brushSettings = new BrushSettings();
    private final ObservableValue<Boolean> hasProject;
    private double scrollRemainder;

    private ToolMenu(
            CommandRegistry commands,
            Toolbar toolbar,
            ImageCanvas canvas,
            StudioModel model,
            EditController editController) {
        this.commands = commands;
        this.toolbar = toolbar;
        this.canvas = canvas;
        this.model = model;
        this.editController = editController;
        hasProject = model.hasProjectProperty();
    }

    public static void install(
            CommandRegistry commands,
            Toolbar toolbar,
            ImageCanvas canvas,
            StudioModel model,
            EditController editController) {
        ToolMenu menu = new ToolMenu(commands, toolbar, canvas, model, editController);
        menu.addBrushes();
        menu.addAreaTools();
        menu.addBrushCommands();
    }

    private void addBrushes() {
        Tool brush = new BrushTool(canvas, model, editController, brushSettings, false);
        Command object = createBrushCommand("_Object", brush, Label.OBJECT)
                .withShortcuts("F")
                .withHelp("Label pixels as object.");
        Command background = createBrushCommand("_Background", brush, Label.BACKGROUND)
                .withShortcuts("B")
                .withHelp("Label pixels as background.");
        Command eraser = createToolCommand("_Eraser", new BrushTool(canvas, model, editController, brushSettings, true))
                .withIcon(Icon.ERASER)
                .withShortcuts("E")
                .withHelp("Remove strokes, so that the model predicts those pixels again.");
        commands.add(MenuName.TOOLS, object, background, eraser);
        toolbar.add(
                Section.BRUSHES,
                CommandControls.createButton(object),
                CommandControls.createButton(background),
                CommandControls.createButton(eraser));
        model.projectProperty().subscribe(_ -> {
            brushSettings.labelProperty().set(Label.OBJECT);
            canvas.toolProperty().set(brush);
        });
    }

    private void addAreaTools() {
        Tool fillTool = new FillTool(editController, brushSettings);
        Command box = createToolCommand("Bo_x", new BoxTool(canvas, editController))
                .withIcon(Icon.BOX)
                .withShortcuts("R")
                .withHelp("Everything outside all boxes and lassos is background.");
        Command lasso = createToolCommand("_Lasso", new LassoTool(canvas, editController, brushSettings))
                .withIcon(Icon.LASSO)
                .withShortcuts("L")
                .withHelp("A freehand box. With Alt, it paints its interior.");
        Command fill = createToolCommand("_Fill", fillTool)
                .withIcon(Icon.FILL)
                .withShortcuts("G")
                .withHelp("Flood-fill a region up to its edges.");
        commands.add(MenuName.TOOLS, box, lasso, fill);
        Node fillButton = CommandControls.createIconButton(fill);
        brushSettings.labelProperty().subscribe(label -> {
            fillButton.getStyleClass().removeAll("object-paint", "background-paint");
            fillButton.getStyleClass().add(label == Label.OBJECT ? "object-paint" : "background-paint");
        });
        toolbar.add(
                Section.AREA_TOOLS,
                CommandControls.createIconButton(box),
                CommandControls.createIconButton(lasso),
                fillButton);
        toolbar.add(
                Section.TOOL_OPTIONS,
                new ToolOptions(brushSettings, canvas.toolProperty().isEqualTo(fillTool)));
    }

    private void addBrushCommands() {
        commands.add(
                MenuName.TOOLS,
                Command.of("_Swap object and background", brushSettings::swapLabel)
                        .withShortcuts("X")
                        .enabledWhen(hasProject),
                Command.of("S_maller brush", () -> brushSettings.resizeBrush(-1))
                        .withShortcuts("Open Bracket")
                        .withCharacter("[")
                        .enabledWhen(hasProject),
                Command.of("L_arger brush", () -> brushSettings.resizeBrush(1))
                        .withShortcuts("Close Bracket")
                        .withCharacter("]")
                        .enabledWhen(hasProject));
        model.imageProperty()
                .subscribe(image -> image.ifPresent(openImage ->
                        brushSettings.scaleToImage(openImage.image().size())));
        canvas.viewportProperty()
                .subscribe(viewport -> brushSettings.setMagnification(viewport.computeMagnification()));
        canvas.addEventHandler(ScrollEvent.SCROLL, scroll -> {
            if (!scroll.isAltDown()) return;
            scrollRemainder += scroll.getDeltaY();
            int notches = (int) (scrollRemainder / SCROLL_PER_NOTCH);
            scrollRemainder -= notches * SCROLL_PER_NOTCH;
            brushSettings.resizeBrush(notches);
        });
    }

    private Command createBrushCommand(String name, Tool brush, Label label) {
        Runnable selectBrush = () -> {
            brushSettings.labelProperty().set(label);
            canvas.toolProperty().set(brush);
        };
        return Command.of(name, selectBrush)
                .withIcon(Icon.BRUSH)
                .enabledWhen(hasProject)
                .selectedWhen(canvas.toolProperty()
                        .isEqualTo(brush)
                        .and(brushSettings.labelProperty().isEqualTo(label)));
    }

    private Command createToolCommand(String name, Tool tool) {
        return Command.of(name, () -> canvas.toolProperty().set(tool))
                .enabledWhen(hasProject)
                .selectedWhen(canvas.toolProperty().isEqualTo(tool));
    }
}

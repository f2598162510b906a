package figment.studio.view.menu;

import atlantafx.base.controls.Popover;
import figment.studio.controller.NavigationController;
import figment.studio.model.DisplaySettings;
import figment.studio.model.MaskView;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.window.MainWindow;
import figment.studio.view.window.Toolbar;
import figment.studio.view.window.Toolbar.Section;
import java.util.Arrays;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** Commands for the mask view, zoom, image navigation, panel visibility and theme. */
public final class ViewMenu {
    private static final double ZOOM_STEP = 1.5;

    private final CommandRegistry commands;
    private final DisplaySettings display;
    private final ObservableValue<Boolean> hasProject;
    private final ButtonBase optionsButton;
    private @Nullable Popover optionsPopover;

    /** Adds the commands that select and configure the mask view. */
    public ViewMenu(
            CommandRegistry commands, Toolbar toolbar, DisplaySettings display, ObservableValue<Boolean> hasProject) {
        this.commands = commands;
        this.display = display;
        this.hasProject = hasProject;
        Command optionsCommand = Command.of("View _options…", this::toggleOptions)
                .withIcon(Icon.EYE)
                .withShortcuts("V")
                .withHelp("How the mask is shown, its opacity, and the image's brightness and contrast.")
                .enabledWhen(hasProject);
        optionsButton = CommandControls.createButton(optionsCommand);
        optionsButton
                .textProperty()
                .bind(display.maskViewProperty()
                        .map(view -> (view == MaskView.APPEARANCE ? "Appearance" : view.title()) + "  ▾"));
        toolbar.add(Section.VIEW, optionsButton);
        commands.add(
                MenuName.VIEW,
                Arrays.stream(MaskView.values()).map(this::createViewCommand).toArray(Command[]::new));
        commands.add(
                MenuName.VIEW,
                Command.createToggle("Show _strokes", display.strokesVisibleProperty())
                        .withShortcuts("T")
                        .enabledWhen(hasProject),
                optionsCommand);
    }

    private Command createViewCommand(MaskView view) {
        int digit = view.ordinal() + 1;
        return Command.of(view.title(), () -> display.maskViewProperty().set(view))
                .withShortcuts(String.valueOf(digit), "Numpad " + digit)
                .selectedWhen(display.maskViewProperty().isEqualTo(view))
                .enabledWhen(hasProject);
    }

    private void toggleOptions() {
        if (optionsPopover == null) {
            optionsPopover = new Popover(new ViewOptions(display));
            optionsPopover.setArrowLocation(Popover.ArrowLocation.TOP_CENTER);
            optionsPopover.setArrowSize(0);
            optionsPopover.setCornerRadius(0);
            optionsPopover.setDetachable(false);
            optionsPopover.setAnimated(false);
        }
        if (optionsPopover.isShowing()) optionsPopover.hide();
        else optionsPopover.show(optionsButton);
    }

    public void addNavigationCommands(Scene scene, ImageCanvas canvas, NavigationController navigationController) {
        commands.add(
                MenuName.VIEW,
                Command.of("Zoom _in", () -> canvas.zoomBy(ZOOM_STEP))
                        .withShortcuts("Shortcut+Equals", "Shortcut+Shift+Equals", "Shortcut+Plus", "Shortcut+Add")
                        .enabledWhen(hasProject),
                Command.of("Zoom o_ut", () -> canvas.zoomBy(1 / ZOOM_STEP))
                        .withShortcuts("Shortcut+Minus", "Shortcut+Subtract")
                        .enabledWhen(hasProject),
                Command.of("_Fit", canvas::zoomToFit)
                        .withShortcuts("Shortcut+0", "Shortcut+Numpad 0")
                        .enabledWhen(hasProject),
                Command.of("_Actual pixels", canvas::zoomToActualPixels)
                        .withShortcuts("Shortcut+1", "Shortcut+Numpad 1")
                        .enabledWhen(hasProject));
        commands.add(
                MenuName.EDIT,
                Command.of("_Previous image", () -> navigationController.moveSelection(-1))
                        .withShortcuts("A")
                        .enabledWhen(hasProject),
                Command.of("_Next image", () -> navigationController.moveSelection(1))
                        .withShortcuts("D")
                        .enabledWhen(hasProject));
        commands.bindHeldKey(KeyCode.H, display.overlaysHiddenProperty(), hasProject::getValue);
        // Space must still activate a button that was focused with the keyboard.
        commands.bindHeldKey(KeyCode.SPACE, canvas.panModeProperty(), () -> {
            Node focusOwner = scene.getFocusOwner();
            return canvas.getScene() != null
                    && (canvas.isFocused() || focusOwner == null || !focusOwner.isFocusVisible());
        });
    }

    public void addPanelCommands(MainWindow mainWindow) {
        Command toggleList = Command.createToggle("Image _list", mainWindow.listPanelOpenProperty())
                .withIcon(Icon.LEFT_PANEL)
                .withShortcuts("F2");
        Command toggleBottom = Command.createToggle(
                        "_Belief propagation iterations", mainWindow.bottomPanelOpenProperty())
                .withIcon(Icon.BOTTOM_PANEL)
                .withShortcuts("F3");
        Command toggleSide = Command.createToggle("_Cell, model and settings", mainWindow.sidePanelOpenProperty())
                .withIcon(Icon.RIGHT_PANEL)
                .withShortcuts("F4");
        for (Command toggle : new Command[] {toggleList, toggleBottom, toggleSide})
            mainWindow.addCornerButton(toggle.enabledWhen(hasProject));
        commands.add(
                MenuName.VIEW,
                toggleList,
                toggleBottom,
                toggleSide,
                Command.createToggle("_Dark theme", display.darkThemeProperty()));
    }
}

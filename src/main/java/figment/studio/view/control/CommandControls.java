package figment.studio.view.control;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Control;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.util.Duration;

/** Creates buttons and menu items for commands. A button's id is the command name in lower case, with hyphens. */
public final class CommandControls {
    private static final Duration TOOLTIP_DELAY = Duration.millis(450);

    private CommandControls() {}

    /** Creates a flat button that shows only the icon. */
    public static ButtonBase createIconButton(Command command) {
        ButtonBase button = createButton(command);
        button.setText(null);
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT);
        return button;
    }

    public static ButtonBase createButton(Command command) {
        ObservableValue<Boolean> selected = command.selected;
        ButtonBase button;
        if (selected == null) {
            button = new Button();
            button.setOnAction(_ -> command.run());
        } else {
            ToggleButton toggle = new ToggleButton();
            toggle.setOnAction(_ -> runAndSyncSelection(command, selected, toggle.selectedProperty()));
            selected.subscribe(toggle::setSelected);
            button = toggle;
        }
        button.setText(command.name);
        button.setId(command.name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-"));
        button.setMinWidth(Region.USE_PREF_SIZE);
        if (command.icon != null) button.setGraphic(command.icon.createNode());
        button.disableProperty().bind(command.enabled.map(enabled -> !enabled));
        String heading =
                command.shortcuts.isEmpty() ? command.name : command.name + "  (" + command.getShortcutText() + ")";
        return withDescription(button, command.name, command.help.isEmpty() ? heading : heading + "\n" + command.help);
    }

    public static MenuItem createMenuItem(Command command) {
        ObservableValue<Boolean> selected = command.selected;
        MenuItem item;
        if (selected == null) {
            item = new MenuItem();
            item.setOnAction(_ -> command.run());
        } else {
            CheckMenuItem checkItem = new CheckMenuItem();
            checkItem.setOnAction(_ -> runAndSyncSelection(command, selected, checkItem.selectedProperty()));
            selected.subscribe(checkItem::setSelected);
            item = checkItem;
        }
        item.textProperty().bind(command.title);
        item.disableProperty().bind(command.enabled.map(enabled -> !enabled));
        if (!command.shortcuts.isEmpty()) item.setAccelerator(command.shortcuts.getFirst());
        return item;
    }

    /** Sets the accessible text and tooltip of {@code control}, and returns it. */
    public static <C extends Control> C withDescription(C control, String name, String help) {
        control.setAccessibleText(name);
        control.setAccessibleHelp(help);
        // Created on first hover: each tooltip is a window, too expensive to create for every control at startup.
        control.hoverProperty().subscribe((_, _) -> {
            if (control.getTooltip() == null) control.setTooltip(createTooltip(help));
        });
        return control;
    }

    private static Tooltip createTooltip(String help) {
        Tooltip tooltip = new Tooltip(help);
        tooltip.setShowDelay(TOOLTIP_DELAY);
        tooltip.setShowDuration(Duration.INDEFINITE);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(340);
        return tooltip;
    }

    /** A click toggles the control even if the command changes nothing, so its state is reset from the command's. */
    private static void runAndSyncSelection(
            Command command, ObservableValue<Boolean> selected, BooleanProperty controlSelected) {
        command.run();
        controlSelected.set(selected.getValue());
    }
}

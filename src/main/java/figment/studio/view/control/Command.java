package figment.studio.view.control;

import java.util.Arrays;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/**
 * A user action, defined once for its menu item, button and keyboard shortcuts. The {@code with} and {@code When}
 * methods modify and return this command.
 */
public final class Command {
    final String name;
    ObservableValue<String> title;
    ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);

    @Nullable
    ObservableValue<Boolean> selected;

    @Nullable
    Icon icon;

    List<KeyCombination> shortcuts = List.of();
    String character = "";
    String help = "";

    private final Runnable action;

    private Command(String name, Runnable action) {
        this.name = name.replace("_", "").replace("…", "");
        this.title = new SimpleStringProperty(name);
        this.action = action;
    }

    /** Creates a command. In {@code name}, an underscore precedes the mnemonic. */
    public static Command of(String name, Runnable action) {
        return new Command(name, action);
    }

    public static Command createToggle(String name, BooleanProperty property) {
        return of(name, () -> property.set(!property.get())).selectedWhen(property);
    }

    public Command withIcon(Icon newIcon) {
        icon = newIcon;
        return this;
    }

    /** Sets the shortcuts, in {@link KeyCombination#valueOf} syntax. Menus and tooltips show the first. */
    public Command withShortcuts(String... combinations) {
        shortcuts = Arrays.stream(combinations).map(KeyCombination::valueOf).toList();
        return this;
    }

    /** Also runs the command when this character is typed, on any keyboard layout. */
    public Command withCharacter(String typedCharacter) {
        character = typedCharacter;
        return this;
    }

    /** Sets the tooltip's description. */
    public Command withHelp(String text) {
        help = text;
        return this;
    }

    /** Sets a dynamic menu item title, such as "Undo stroke". */
    public Command withTitle(ObservableValue<String> text) {
        title = text;
        return this;
    }

    public Command enabledWhen(ObservableValue<Boolean> condition) {
        enabled = condition;
        return this;
    }

    /** Makes the command a toggle whose selected state follows {@code condition}. */
    public Command selectedWhen(ObservableValue<Boolean> condition) {
        selected = condition;
        return this;
    }

    public String getName() {
        return name;
    }

    /** Returns the display text of the first shortcut, or an empty string. */
    public String getShortcutText() {
        return shortcuts.isEmpty() ? "" : shortcuts.getFirst().getDisplayText();
    }

    public void run() {
        if (enabled.getValue()) action.run();
    }
}

package figment.studio.view.menu;

import atlantafx.base.theme.Styles;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.MenuName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.stage.Modality;
import javafx.stage.Window;

/** The shortcut reference dialog. It is generated from the registered commands, so it stays up to date. */
public final class HelpMenu {
    private static final int COLUMN_COUNT = 3;
    private static final List<Map.Entry<String, String>> GESTURES = List.of(
            Map.entry("Paint the other label", "Right-drag"),
            Map.entry("Straight line", "Shift-click"),
            Map.entry("Brush size", "Alt+wheel"),
            Map.entry("Zoom at the pointer", "Wheel, pinch"),
            Map.entry("Pan", "Space-drag"),
            Map.entry("Hide all overlays", "Hold H"));

    private HelpMenu() {}

    public static void install(Window owner, CommandRegistry commands) {
        commands.add(
                MenuName.HELP,
                Command.of("_Keys and gestures", () -> showShortcuts(owner, commands))
                        .withShortcuts("F1"));
    }

    private static void showShortcuts(Window owner, CommandRegistry commands) {
        List<Map.Entry<String, String>> entries = Stream.concat(
                        GESTURES.stream(),
                        commands.getCommandsWithShortcuts().stream()
                                .map(command -> Map.entry(command.getName(), command.getShortcutText())))
                .toList();
        GridPane grid = new GridPane(12, 5);
        grid.getStyleClass().add("shortcut-table");
        int rowCount = Math.ceilDiv(entries.size(), COLUMN_COUNT);
        for (int i = 0; i < entries.size(); i++) {
            Label key = new Label(entries.get(i).getValue());
            key.getStyleClass().addAll("key", Styles.TEXT_MUTED);
            Label name = new Label(entries.get(i).getKey());
            Stream.of(name, key).forEach(label -> label.setMinWidth(Region.USE_PREF_SIZE));
            grid.add(name, 2 * (i / rowCount), i % rowCount);
            grid.add(key, 2 * (i / rowCount) + 1, i % rowCount);
        }
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.initModality(Modality.NONE);
        dialog.setTitle("Keys and gestures");
        dialog.getDialogPane().setContent(grid);
        dialog.getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        dialog.show();
    }
}

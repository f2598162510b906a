package figment.studio.view.control;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * Holds the window's commands, adds them to the menus, and dispatches their shortcuts regardless of the focus owner.
 */
public final class CommandRegistry {
    private final MenuBar menuBar = new MenuBar();
    private final Map<MenuName, Menu> menus = new EnumMap<>(MenuName.class);
    private final Map<MenuName, List<Command>> commandsByMenu = new EnumMap<>(MenuName.class);
    private final Map<KeyCode, HeldKeyBinding> heldKeyBindings = new EnumMap<>(KeyCode.class);

    private boolean lastPressRanCommand;

    /** The Escape press that closes a menu also reaches the scene, where it must not run a command. */
    private boolean menuJustClosed;

    public CommandRegistry() {
        for (MenuName name : MenuName.values()) {
            Menu menu = new Menu(name.title);
            menu.setOnHidden(_ -> {
                menuJustClosed = true;
                Platform.runLater(() -> menuJustClosed = false);
            });
            menus.put(name, menu);
            menuBar.getMenus().add(menu);
        }
    }

    public MenuBar getMenuBar() {
        return menuBar;
    }

    /** Appends a group of commands to a menu, after a separator. */
    public void add(MenuName menu, Command... group) {
        addItems(
                menu,
                List.of(group).stream().map(CommandControls::createMenuItem).toList());
        commandsByMenu.computeIfAbsent(menu, _ -> new ArrayList<>()).addAll(List.of(group));
    }

    /** Appends a group of items without shortcuts, such as a submenu. */
    public void addItems(MenuName menu, List<? extends MenuItem> group) {
        List<MenuItem> items = menus.computeIfAbsent(menu, _ -> new Menu()).getItems();
        if (!items.isEmpty()) items.add(new SeparatorMenuItem());
        items.addAll(group);
    }

    /** Returns the commands that have a shortcut, in menu order. */
    public List<Command> getCommandsWithShortcuts() {
        return commandsByMenu.values().stream()
                .flatMap(List::stream)
                .filter(command -> !command.shortcuts.isEmpty())
                .toList();
    }

    /** Sets {@code property} while {@code key} is held, provided that {@code condition} is true when it is pressed. */
    public void bindHeldKey(KeyCode key, BooleanProperty property, BooleanSupplier condition) {
        heldKeyBindings.put(key, new HeldKeyBinding(property, condition));
    }

    /** Installs the key handlers on {@code scene}. During a pointer gesture, only Escape and held keys are handled. */
    public void install(Scene scene, BooleanSupplier inGesture) {
        MnemonicModeReset mnemonicModeReset = new MnemonicModeReset();
        mnemonicModeReset.install(scene);
        scene.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (mnemonicModeReset.isSendingEscape()) return;
            lastPressRanCommand = false;
            if (isTextInput(scene.getFocusOwner()) && isTextEditingKey(event)) return;
            HeldKeyBinding binding = heldKeyBindings.get(event.getCode());
            if (binding != null && hasNoModifier(event) && binding.condition.getAsBoolean()) {
                binding.property.set(true);
                event.consume();
            } else if (menuJustClosed && event.getCode() == KeyCode.ESCAPE) {
                event.consume();
            } else if (inGesture.getAsBoolean() && event.getCode() != KeyCode.ESCAPE) {
                event.consume();
            } else {
                runMatchingCommand(event, command -> matches(command, event));
            }
        });
        scene.addEventFilter(KeyEvent.KEY_TYPED, event -> {
            if (lastPressRanCommand
                    || isTextInput(scene.getFocusOwner())
                    || event.getCharacter().isEmpty()) return;
            runMatchingCommand(event, command -> command.character.equals(event.getCharacter()));
        });
        // Keys that a text field does not consume would otherwise trigger the menu accelerators.
        scene.getRoot().addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            boolean isCommand = getCommandsWithShortcuts().stream().anyMatch(command -> matches(command, event));
            if (isCommand && isTextInput(scene.getFocusOwner())) event.consume();
        });
        scene.addEventFilter(KeyEvent.KEY_RELEASED, event -> {
            HeldKeyBinding binding = heldKeyBindings.get(event.getCode());
            if (binding != null) binding.property.set(false);
        });
        scene.windowProperty()
                .flatMap(window -> window.focusedProperty())
                .subscribe((_, _) -> heldKeyBindings.values().forEach(binding -> binding.property.set(false)));
    }

    private void runMatchingCommand(KeyEvent event, Predicate<Command> filter) {
        getCommandsWithShortcuts().stream()
                .filter(command -> filter.test(command) && command.enabled.getValue())
                .findFirst()
                .ifPresent(command -> {
                    event.consume();
                    lastPressRanCommand = true;
                    command.run();
                });
    }

    private static boolean matches(Command command, KeyEvent event) {
        return command.shortcuts.stream().anyMatch(shortcut -> shortcut.match(event));
    }

    private static boolean isTextInput(Node focusOwner) {
        return focusOwner instanceof TextInputControl
                || focusOwner instanceof Spinner<?>
                || (focusOwner instanceof ComboBoxBase<?> box && box.isEditable());
    }

    private static boolean isTextEditingKey(KeyEvent event) {
        return switch (event.getCode()) {
            case Z, Y, BACK_SPACE, DELETE -> true;
            default -> !event.isShortcutDown() && !event.getCode().isFunctionKey();
        };
    }

    private static boolean hasNoModifier(KeyEvent event) {
        return !event.isShortcutDown() && !event.isAltDown();
    }

    private record HeldKeyBinding(BooleanProperty property, BooleanSupplier condition) {}
}

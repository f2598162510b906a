package figment.studio.view.control;

import javafx.event.Event;
import javafx.event.EventDispatchChain;
import javafx.event.EventDispatcher;
import javafx.scene.Scene;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Alt from activating the menus when it served as a modifier: for the wheel, a drag, or switching windows.
 *
 * <p>JavaFX treats those as a press of Alt alone. It selects the menu bar, and on Windows stays in mnemonic mode, where
 * a plain letter opens a menu. Both precede the scene's event filters or ignore them, and only Escape ends both.
 */
final class MnemonicModeReset {
    private boolean wasAltModifier;
    private boolean isSendingEscape;

    void install(Scene scene) {
        scene.addEventFilter(InputEvent.ANY, event -> {
            switch (event) {
                case ScrollEvent scroll -> wasAltModifier |= scroll.isAltDown();
                case MouseEvent mouse -> wasAltModifier |= mouse.isAltDown() && mouse.getButton() != MouseButton.NONE;
                default -> {}
            }
        });
        scene.addEventFilter(KeyEvent.KEY_RELEASED, event -> {
            if (event.getCode() == KeyCode.ALT && wasAltModifier) sendEscape(scene);
        });
        scene.windowProperty().flatMap(Window::focusedProperty).subscribe((_, isFocused) -> {
            if (Boolean.FALSE.equals(isFocused)) sendEscape(scene);
        });
    }

    /** Whether the current key event is the synthetic Escape, which must not run a command. */
    boolean isSendingEscape() {
        return isSendingEscape;
    }

    private void sendEscape(Scene scene) {
        wasAltModifier = false;
        isSendingEscape = true;
        try {
            KeyEvent escape = new KeyEvent(
                    scene, scene, KeyEvent.KEY_PRESSED, "", "", KeyCode.ESCAPE, false, false, false, false);
            scene.getEventDispatcher().dispatchEvent(escape, new DiscardingChain());
        } finally {
            isSendingEscape = false;
        }
    }

    /** Ends dispatch after the scene's capturing phase, so that no control, popup or accelerator gets the event. */
    private static final class DiscardingChain implements EventDispatchChain {
        @Override
        public EventDispatchChain append(EventDispatcher dispatcher) {
            return this;
        }

        @Override
        public EventDispatchChain prepend(EventDispatcher dispatcher) {
            return this;
        }

        @Override
        public @Nullable Event dispatchEvent(Event event) {
            return null;
        }
    }
}

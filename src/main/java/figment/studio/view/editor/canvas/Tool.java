package figment.studio.view.editor.canvas;

import javafx.scene.Cursor;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;

/** Handles pointer gestures on the canvas. Each press is followed by exactly one release or cancel. */
public interface Tool {
    void onPress(PointerState pointer);

    default void onDrag(PointerState pointer) {}

    default void onRelease(PointerState pointer) {}

    default void onCancel() {}

    /** Called when the pointer moves relative to the image, whether or not a button is down. */
    default void onHover(PointerState pointer) {}

    /**
     * Receives key presses that no command handled while the canvas has the focus. Must consume those that it handles.
     */
    default void onKeyPressed(KeyEvent event) {}

    /**
     * Returns the node shown while the pointer is on the canvas, in canvas coordinates. Called when the tool is
     * selected.
     */
    default Node getFeedbackNode() {
        return new Group();
    }

    default Cursor getCursor() {
        return Cursor.CROSSHAIR;
    }

    /** Returns whether a drag paints a stroke, and a right-drag a stroke of the opposite label. */
    default boolean paintsStrokes() {
        return false;
    }

    /** Returns a one-line usage hint for the status bar. */
    String getHint();
}

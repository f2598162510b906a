package figment.studio;

import com.sun.javafx.scene.input.DragboardHelper;
import com.sun.javafx.tk.TKClipboard;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.input.DragEvent;
import javafx.scene.input.Dragboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.input.ZoomEvent;

/**
 * Fires input events that the headless robot cannot generate, at a point in a node's local coordinates. Must be called
 * on the JavaFX thread.
 */
public final class SyntheticEvents {
    private SyntheticEvents() {}

    /** Fires a primary-button event. {@code modifier} is {@code SHIFT}, {@code ALT}, or any other key code for none. */
    public static void fireMouseEvent(Node node, Point2D point, EventType<MouseEvent> type, KeyCode modifier) {
        Point2D scenePoint = node.localToScene(point);
        node.fireEvent(new MouseEvent(
                type,
                scenePoint.getX(),
                scenePoint.getY(),
                0,
                0,
                MouseButton.PRIMARY,
                1,
                modifier == KeyCode.SHIFT,
                false,
                modifier == KeyCode.ALT,
                false,
                true,
                false,
                false,
                false,
                false,
                false,
                null));
    }

    /** Fires the first menu item whose text starts with {@code textPrefix}. */
    public static void fireMenuItem(MenuBar menuBar, String textPrefix) {
        menuBar.getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> item.getText() != null
                        && item.getText().replace("_", "").startsWith(textPrefix))
                .findFirst()
                .orElseThrow()
                .fire();
    }

    static void fireScroll(Node node, Point2D point, double deltaY) {
        fireScroll(node, point, deltaY, false);
    }

    static void fireScroll(Node node, Point2D point, double deltaY, boolean isAltDown) {
        Point2D scenePoint = node.localToScene(point);
        node.fireEvent(new ScrollEvent(
                ScrollEvent.SCROLL,
                scenePoint.getX(),
                scenePoint.getY(),
                0,
                0,
                false,
                false,
                isAltDown,
                false,
                false,
                false,
                0,
                deltaY,
                0,
                deltaY,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null));
    }

    static void fireZoom(Node node, Point2D point, double factor) {
        Point2D scenePoint = node.localToScene(point);
        node.fireEvent(new ZoomEvent(
                ZoomEvent.ZOOM,
                scenePoint.getX(),
                scenePoint.getY(),
                0,
                0,
                false,
                false,
                false,
                false,
                false,
                false,
                factor,
                factor,
                null));
    }

    /** Drags files over the node and drops them if it accepts the drag. Returns whether it did. */
    static boolean fireFileDrop(Node node, List<Path> paths) {
        Dragboard dragboard = DragboardHelper.createDragboard(createClipboard(paths));
        DragEvent dragOver = new DragEvent(
                null, node, DragEvent.DRAG_OVER, dragboard, 0, 0, 0, 0, TransferMode.COPY, null, null, null);
        node.fireEvent(dragOver);
        if (!dragOver.isAccepted()) return false;
        node.fireEvent(new DragEvent(
                null, node, DragEvent.DRAG_DROPPED, dragboard, 0, 0, 0, 0, TransferMode.COPY, null, null, null));
        return true;
    }

    /** JavaFX has no public API for filling a dragboard outside a native drag gesture. */
    private static TKClipboard createClipboard(List<Path> paths) {
        return (TKClipboard) Proxy.newProxyInstance(
                SyntheticEvents.class.getClassLoader(),
                new Class<?>[] {TKClipboard.class},
                (_, method, _) -> switch (method.getName()) {
                    case "hasContent" -> !paths.isEmpty();
                    case "getContent" -> paths.stream().map(Path::toFile).toList();
                    case "getTransferModes" -> Set.of(TransferMode.COPY, TransferMode.MOVE);
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }
}

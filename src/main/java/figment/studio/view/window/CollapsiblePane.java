package figment.studio.view.window;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;

/**
 * A collapsible panel at one side of the canvas, resized by dragging its inner edge. Its open state and size are stored
 * in the preferences.
 */
final class CollapsiblePane extends BorderPane {
    private static final double MIN_SIZE = 140;
    private static final double MAX_SCENE_FRACTION = 0.45;

    final BooleanProperty open = new SimpleBooleanProperty();

    private final Side side;

    CollapsiblePane(
            String preferenceKey, Side side, boolean defaultOpen, double defaultSize, UserPreferences preferences) {
        this.side = side;
        setId(preferenceKey);
        getStyleClass().add("collapsible-pane");
        open.set(preferences.getBoolean(preferenceKey + ".open", defaultOpen));
        open.subscribe((_, isOpen) -> preferences.put(preferenceKey + ".open", isOpen));
        visibleProperty().bind(open.and(centerProperty().isNotNull()));
        managedProperty().bind(visibleProperty());
        setMinSize(0, 0);
        setSize(Math.max(MIN_SIZE, preferences.getDouble(preferenceKey + ".size", defaultSize)));
        Region resizeHandle = new Region();
        resizeHandle.getStyleClass().addAll("resize-handle", side.isVertical() ? "vertical" : "horizontal");
        resizeHandle.setCursor(side.isVertical() ? Cursor.H_RESIZE : Cursor.V_RESIZE);
        resizeHandle.setOnMouseDragged(drag -> {
            double requestedSize = switch (side) {
                case LEFT -> getWidth() + drag.getX();
                case RIGHT -> getWidth() - drag.getX();
                case TOP, BOTTOM -> getHeight() - drag.getY();
            };
            double sceneSize =
                    side.isVertical() ? getScene().getWidth() : getScene().getHeight();
            double size = Math.max(MIN_SIZE, Math.min(requestedSize, MAX_SCENE_FRACTION * sceneSize));
            setSize(size);
            preferences.put(preferenceKey + ".size", size);
        });
        addResizeHandle(resizeHandle);
    }

    private void addResizeHandle(Node resizeHandle) {
        switch (side) {
            case LEFT -> setRight(resizeHandle);
            case RIGHT -> setLeft(resizeHandle);
            case TOP, BOTTOM -> setTop(resizeHandle);
        }
    }

    private void setSize(double size) {
        if (side.isVertical()) setPrefWidth(size);
        else setPrefHeight(size);
    }
}

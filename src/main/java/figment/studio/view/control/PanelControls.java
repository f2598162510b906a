package figment.studio.view.control;

import figment.engine.shape.Direction;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Bounds;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Line;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Factory and layout methods for the controls that panels have in common. */
public final class PanelControls {
    private PanelControls() {}

    public static Label createHeading(String text) {
        return withStyleClasses(new Label(text), "heading");
    }

    /** Creates a muted, wrapping label. */
    public static Label createNote(String text) {
        Label note = withStyleClasses(new Label(text), "note");
        note.setWrapText(true);
        note.setMinHeight(Region.USE_PREF_SIZE);
        return note;
    }

    public static VBox createColumn(Node... children) {
        return withStyleClasses(new VBox(children), "panel-column");
    }

    public static HBox createRow(Node... children) {
        return withStyleClasses(new HBox(children), "panel-row");
    }

    /** Creates the content of a side tab, which scrolls vertically only. */
    public static ScrollPane createScrollPage(Node... children) {
        ScrollPane scrollPane = new ScrollPane(withStyleClasses(createColumn(children), "page"));
        scrollPane.setFitToWidth(true);
        scrollPane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scrollPane;
    }

    /**
     * Scrolls the enclosing {@link ScrollPane} down until the node's bottom is visible or its top reaches the top of
     * the viewport.
     */
    public static void scrollIntoView(Node node) {
        Node ancestor = node;
        while (!(ancestor instanceof ScrollPane scrollPane)) ancestor = ancestor.getParent();
        scrollPane.applyCss();
        scrollPane.layout();
        Bounds bounds = scrollPane.getContent().sceneToLocal(node.localToScene(node.getLayoutBounds()));
        double viewportHeight = scrollPane.getViewportBounds().getHeight();
        double scrollRange = scrollPane.getContent().getLayoutBounds().getHeight() - viewportHeight;
        double top = Math.min(bounds.getMinY(), bounds.getMaxY() - viewportHeight);
        if (scrollRange > 0) scrollPane.setVvalue(Math.max(scrollPane.getVvalue(), top / scrollRange));
    }

    /** Creates a 3×3 grid with {@code center} in the middle and each neighbor at the offset of its direction. */
    public static GridPane createNeighborGrid(Node center, Function<Direction, Node> neighbors) {
        GridPane grid = new GridPane(4, 4);
        ColumnConstraints column = new ColumnConstraints();
        column.setPercentWidth(100.0 / 3);
        column.setHalignment(HPos.CENTER);
        grid.getColumnConstraints().addAll(column, column, column);
        grid.add(center, 1, 1);
        for (Direction direction : Direction.ALL)
            grid.add(neighbors.apply(direction), 1 + direction.dx(), 1 + direction.dy());
        return grid;
    }

    /** Sets both {@code visible} and {@code managed}, so that a hidden node takes no space. */
    public static void setDisplayed(Node node, boolean visible) {
        node.setVisible(visible);
        node.setManaged(visible);
    }

    public static void bindDisplayed(Node node, ObservableValue<Boolean> condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
    }

    /** Creates a non-editable combo box that displays each item through {@code labelFunction}. */
    public static <T> ComboBox<T> createComboBox(List<T> items, Function<T, String> labelFunction) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(items));
        box.setVisibleRowCount(15);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : labelFunction.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("the combo box is not editable");
            }
        });
        return box;
    }

    public static void setEndpoints(Line line, double fromX, double fromY, double toX, double toY) {
        line.setStartX(fromX);
        line.setStartY(fromY);
        line.setEndX(toX);
        line.setEndY(toY);
    }

    public static <N extends Node> N withStyleClasses(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static <N extends Node> N withId(N node, String id) {
        node.setId(id);
        return node;
    }
}

package figment.studio.view.editor.tool;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Group;
import javafx.scene.shape.Shape;

/** A shape drawn as a light stroke over a wider dark stroke, so that it is visible on any image. */
public final class OutlinedShape<S extends Shape> extends Group {
    private final List<S> shapes;

    public OutlinedShape(Supplier<S> shapeFactory) {
        shapes = List.of(shapeFactory.get(), shapeFactory.get());
        shapes.getFirst().getStyleClass().add("tool-outline");
        shapes.getLast().getStyleClass().add("tool-line");
        getChildren().addAll(shapes);
    }

    public void update(Consumer<S> change) {
        shapes.forEach(change);
    }
}

package figment.studio.view.control;

import javafx.scene.layout.Region;

/**
 * A childless background node that holds the frequently changing pseudo-class state of another node. Changing a
 * pseudo-class on that node itself would make JavaFX restyle all of its descendants.
 */
public final class PseudoClassBackground extends Region {
    /**
     * Tracks the size and visibility of {@code owner}. Add it to a parent whose origin is the owner's top left corner.
     */
    public PseudoClassBackground(Region owner) {
        getStyleClass().add("state-background");
        setManaged(false);
        visibleProperty().bind(owner.visibleProperty());
        owner.layoutBoundsProperty().subscribe(bounds -> resize(bounds.getWidth(), bounds.getHeight()));
    }
}

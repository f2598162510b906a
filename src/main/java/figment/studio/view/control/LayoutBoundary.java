package figment.studio.view.control;

import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/**
 * Stops the layout requests of frequently updated content from propagating to the scene root. The parent determines the
 * content's width, and is laid out again only when the content's preferred height changes.
 */
public final class LayoutBoundary extends Region {
    private final Node content;
    private final UnmanagedContainer container;

    public LayoutBoundary(Node content) {
        this.content = content;
        container = new UnmanagedContainer();
        setPickOnBounds(false);
        getChildren().add(container);
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computeMinHeight(double width) {
        return content.minHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        return content.prefHeight(width);
    }

    @Override
    protected double computeMaxHeight(double width) {
        return content.maxHeight(width);
    }

    @Override
    protected double computePrefWidth(double height) {
        return content.prefWidth(height);
    }

    @Override
    protected void layoutChildren() {
        container.resize(getWidth(), getHeight());
    }

    /** JavaFX does not propagate layout requests beyond an unmanaged node. */
    private final class UnmanagedContainer extends Region {
        private double preferredHeight;

        UnmanagedContainer() {
            setManaged(false);
            setPickOnBounds(false);
            getChildren().add(content);
        }

        @Override
        protected void layoutChildren() {
            content.resize(getWidth(), getHeight());
            double previousHeight = preferredHeight;
            preferredHeight = content.prefHeight(getWidth());
            // Deferred: a request made during a layout pass can leave an ancestor marked dirty, which blocks all later
            // requests.
            if (preferredHeight != previousHeight) Platform.runLater(LayoutBoundary.this::requestLayout);
        }
    }
}

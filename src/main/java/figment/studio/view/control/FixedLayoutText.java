package figment.studio.view.control;

import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;

/**
 * Wrapped text for frequently updated values. Unlike a {@code Label}, which invalidates the layout of all its ancestors
 * on each change, it requests layout only when the text needs an additional line.
 */
public final class FixedLayoutText extends Region {
    private final Text textNode = PanelControls.withStyleClasses(new Text(), "text");

    public FixedLayoutText(String... styleClasses) {
        PanelControls.withStyleClasses(this, "fixed-layout-text")
                .getStyleClass()
                .addAll(styleClasses);
        setMinHeight(USE_PREF_SIZE);
        setMaxHeight(USE_PREF_SIZE);
        textNode.setManaged(false);
        textNode.setTextOrigin(VPos.TOP);
        textNode.fontProperty().subscribe(this::requestLayout);
        getChildren().add(textNode);
    }

    public String getText() {
        return textNode.getText();
    }

    public void setText(String text) {
        textNode.setText(text);
        if (textNode.getLayoutBounds().getHeight() > getHeight()) requestLayout();
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefWidth(double height) {
        return measureWrappedBounds(0).getWidth();
    }

    @Override
    protected double computePrefHeight(double width) {
        return measureWrappedBounds(Math.max(0, width)).getHeight();
    }

    private Bounds measureWrappedBounds(double width) {
        textNode.setWrappingWidth(width);
        Bounds bounds = textNode.getLayoutBounds();
        layoutChildren();
        return bounds;
    }

    @Override
    protected void layoutChildren() {
        textNode.setWrappingWidth(getWidth());
    }
}

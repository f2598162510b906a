package figment.studio.view.editor.tool;

import figment.image.Label;
import figment.image.Size;
import figment.studio.view.editor.canvas.PointerState;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Settings shared by the painting tools: label, brush diameter and fill tolerance. */
public final class BrushSettings {
    public static final double MAX_DIAMETER = 1000;

    private static final double DIAMETER_PER_DIAGONAL = 1 / 55.0;
    private static final double RESIZE_FACTOR = 1.2;

    private final ObjectProperty<Label> label = new SimpleObjectProperty<>(Label.OBJECT);
    private final DoubleProperty diameter = new SimpleDoubleProperty(1);
    private final DoubleProperty tolerance = new SimpleDoubleProperty(30);
    private double referenceDiagonal = 1 / DIAMETER_PER_DIAGONAL;
    private double magnification = 1;

    /** The diameter at a magnification of 1. It is not rounded, so that zooming in and out restores the diameter. */
    private double unmagnifiedDiameter = 1;

    /** The label to paint: object or background. */
    public ObjectProperty<Label> labelProperty() {
        return label;
    }

    /** Brush diameter in image pixels. */
    public DoubleProperty diameterProperty() {
        return diameter;
    }

    /** Contrast at which a flood fill stops, as an RGB distance. */
    public DoubleProperty toleranceProperty() {
        return tolerance;
    }

    public void swapLabel() {
        label.set(getOppositeLabel());
    }

    /**
     * Scales the diameter by {@code stepCount} steps (negative to shrink), rounding so that it changes by at least 1
     * pixel.
     */
    public void resizeBrush(int stepCount) {
        double scaled = diameter.get() * Math.pow(RESIZE_FACTOR, stepCount);
        setDiameter(stepCount > 0 ? Math.ceil(scaled) : Math.floor(scaled));
    }

    /** Scales the diameter with the image diagonal, but only if that has changed by a factor of 2 or more. */
    public void scaleToImage(Size imageSize) {
        double ratio = imageSize.diagonal() / referenceDiagonal;
        if (ratio > 0.5 && ratio < 2) return;
        referenceDiagonal = imageSize.diagonal();
        unmagnifiedDiameter = roundDiameter(unmagnifiedDiameter * ratio);
        setMagnification(magnification);
    }

    /** Keeps the brush's size on screen, so that strokes in a magnified view are thinner and change a smaller region. */
    public void setMagnification(double newMagnification) {
        magnification = newMagnification;
        diameter.set(roundDiameter(unmagnifiedDiameter / magnification));
    }

    public void setDiameter(double pixels) {
        double rounded = roundDiameter(pixels);
        if (rounded == diameter.get()) return;
        unmagnifiedDiameter = rounded * magnification;
        diameter.set(rounded);
    }

    private static double roundDiameter(double pixels) {
        return Math.clamp(Math.rint(pixels), 1, MAX_DIAMETER);
    }

    /** Returns the current label, or the opposite label for the secondary button. */
    Label getLabel(PointerState pointer) {
        return pointer.secondary() ? getOppositeLabel() : label.get();
    }

    private Label getOppositeLabel() {
        return label.get() == Label.OBJECT ? Label.BACKGROUND : Label.OBJECT;
    }
}

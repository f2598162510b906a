package figment.studio.view.control;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;

/** A line plot of one value per iteration, with a cursor at the current iteration. NaN marks a missing value. */
public final class IterationPlot extends Region {
    private static final double MARGIN = 4;

    private final Polyline line = PanelControls.withStyleClasses(new Polyline(), "curve");
    private final Line cursor = PanelControls.withStyleClasses(new Line(), "cursor");
    private final Line thresholdLine = PanelControls.withStyleClasses(new Line(), "threshold");
    private final Circle dot = PanelControls.withStyleClasses(new Circle(2.5), "dot");
    private double[] values = {};
    private double minValue;
    private double maxValue = 1;
    private double thresholdValue = Double.NaN;
    private int iteration;

    public IterationPlot() {
        getStyleClass().add("plot");
        getChildren().addAll(thresholdLine, cursor, line, dot);
        getChildren().forEach(child -> child.setManaged(false));
        layoutBoundsProperty().subscribe(_ -> updateCurve());
    }

    public void setValues(double[] newValues, double newMinValue, double newMaxValue) {
        values = newValues;
        minValue = newMinValue;
        maxValue = newMaxValue;
        updateCurve();
    }

    /** Sets the value of the dashed threshold line. Takes effect on the next call to {@link #setValues}. */
    public void setThreshold(double value) {
        thresholdValue = value;
    }

    public void setCurrentIteration(int newIteration) {
        iteration = newIteration;
        boolean hasValue = iteration < values.length && !Double.isNaN(values[iteration]);
        cursor.setVisible(iteration < values.length);
        PanelControls.setEndpoints(cursor, toPlotX(iteration), 0, toPlotX(iteration), getHeight());
        dot.setVisible(hasValue);
        dot.setCenterX(toPlotX(iteration));
        dot.setCenterY(hasValue ? toPlotY(values[iteration]) : 0);
    }

    /** Returns the iteration nearest to the local coordinate {@code x}. The result is not clamped. */
    public int getIterationAt(double x) {
        return (int) Math.round((x - MARGIN) / (getWidth() - 2 * MARGIN) * (values.length - 1));
    }

    private void updateCurve() {
        line.getPoints()
                .setAll(IntStream.range(0, values.length)
                        .filter(index -> !Double.isNaN(values[index]))
                        .boxed()
                        .flatMap(index -> Stream.of(toPlotX(index), toPlotY(values[index])))
                        .toList());
        thresholdLine.setVisible(!Double.isNaN(thresholdValue));
        if (thresholdLine.isVisible())
            PanelControls.setEndpoints(thresholdLine, 0, toPlotY(thresholdValue), getWidth(), toPlotY(thresholdValue));
        setCurrentIteration(iteration);
    }

    private double toPlotX(int index) {
        return MARGIN + (getWidth() - 2 * MARGIN) * index / Math.max(1, values.length - 1);
    }

    private double toPlotY(double value) {
        double fraction = maxValue > minValue ? (value - minValue) / (maxValue - minValue) : 0.5;
        return getHeight() - MARGIN - (getHeight() - 2 * MARGIN) * fraction;
    }
}

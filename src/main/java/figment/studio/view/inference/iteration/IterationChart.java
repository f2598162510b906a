package figment.studio.view.inference.iteration;

import figment.studio.controller.IterationPlaybackController;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.IterationPlot;
import figment.studio.view.control.PanelControls;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * A titled plot of one metric per iteration, with the current value. Clicking or dragging on it seeks to an iteration.
 */
final class IterationChart extends VBox {
    private final FixedLayoutText valueText = new FixedLayoutText("chart-value");
    private final IterationPlot plot = new IterationPlot();
    private final int decimalPlaces;
    private double[] values = {};
    private double minRange;
    private OptionalDouble logFloor = OptionalDouble.empty();

    IterationChart(
            String id, String title, String help, int decimalPlaces, IterationPlaybackController playbackController) {
        this.decimalPlaces = decimalPlaces;
        valueText.setId(id);
        HBox.setHgrow(valueText, Priority.ALWAYS);
        getChildren()
                .addAll(
                        PanelControls.createRow(
                                CommandControls.withDescription(
                                        PanelControls.withStyleClasses(new Label(title), "note"), title, help),
                                valueText),
                        plot);
        setMinWidth(0);
        setSpacing(2);
        VBox.setVgrow(plot, Priority.ALWAYS);
        HBox.setHgrow(this, Priority.ALWAYS);
        plot.setOnMousePressed(event -> playbackController.seekIteration(plot.getIterationAt(event.getX())));
        plot.setOnMouseDragged(plot.getOnMousePressed());
    }

    /** Uses a logarithmic axis, with a dashed line at the convergence threshold. */
    IterationChart withLogScale(double threshold) {
        logFloor = OptionalDouble.of(threshold / 10);
        plot.setThreshold(Math.log(threshold));
        return this;
    }

    /** Sets the minimum extent of the value axis, so that negligible differences are not magnified. */
    IterationChart withMinRange(double range) {
        minRange = range;
        return this;
    }

    void setValues(DoubleStream valuesByIteration) {
        values = valuesByIteration.toArray();
        double[] plottedValues = Arrays.stream(values)
                .map(value -> logFloor.isEmpty() ? value : Math.log(Math.max(value, logFloor.getAsDouble())))
                .toArray();
        DoubleSummaryStatistics range =
                Arrays.stream(plottedValues).filter(Double::isFinite).summaryStatistics();
        if (logFloor.isPresent()) {
            range.accept(Math.log(logFloor.getAsDouble()));
            range.accept(0);
        }
        plot.setValues(plottedValues, Math.min(range.getMin(), range.getMax() - minRange), range.getMax());
    }

    void setCurrentIteration(int iteration) {
        plot.setCurrentIteration(iteration);
        valueText.setText(
                iteration < values.length && !Double.isNaN(values[iteration])
                        ? DisplayFormats.formatDecimal(values[iteration], decimalPlaces)
                        : "–");
    }
}

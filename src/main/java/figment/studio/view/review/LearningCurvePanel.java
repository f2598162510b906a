package figment.studio.view.review;

import atlantafx.base.theme.Styles;
import figment.evaluation.LearningCurve;
import figment.evaluation.LearningCurve.SuspectedLabelError;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.io.MessageFormatting;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.project.Project;
import figment.studio.controller.CrossValidationController;
import figment.studio.controller.NavigationController;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.control.PanelControls;
import figment.studio.view.window.ThumbnailLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.image.ImageView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/**
 * Displays cross-validation results: the learning curve, and the accepted masks that differ most from their held-out
 * predictions.
 */
public final class LearningCurvePanel extends BorderPane {
    /** The curve counts as flat if doubling the number of examples gains less IoU than this. */
    private static final double MIN_IOU_GAIN = 0.01;

    private static final Size THUMBNAIL_SIZE = new Size(128, 96);

    private final StudioModel model;
    private final NavigationController navigationController;
    private final ThumbnailLoader<SuspectedLabelError<NamedExample>> thumbnails;
    private final VBox results = PanelControls.createColumn();

    public LearningCurvePanel(
            StudioModel model,
            TaskScheduler scheduler,
            CrossValidationController crossValidationController,
            NavigationController navigationController) {
        this.model = model;
        this.navigationController = navigationController;
        thumbnails = new ThumbnailLoader<>(model, scheduler, THUMBNAIL_SIZE, LearningCurvePanel::renderThumbnail);
        getStyleClass().addAll("viewer", "learning-curve-panel");
        ButtonBase runButton =
                CommandControls.createButton(Command.of("Measure", crossValidationController::computeLearningCurve)
                        .enabledWhen(crossValidationController.busyProperty().map(busy -> !busy)));
        crossValidationController.busyProperty().subscribe(busy -> runButton.setText(busy ? "Measuring…" : "Measure"));
        crossValidationController
                .learningCurveProperty()
                .subscribe(curve -> results.getChildren()
                        .setAll(curve.map(this::createResultNodes).orElse(List.of())));
        setCenter(PanelControls.createScrollPage(
                PanelControls.createNote(
                        "Cross-validation on the checked masks shows whether more examples would help, and which masks may be wrong. It runs in the background and takes five to ten times as long as training."),
                runButton,
                results));
    }

    private List<Node> createResultNodes(LearningCurve<NamedExample> curve) {
        List<Node> nodes = new ArrayList<>(List.of(
                PanelControls.createHeading("Learning curve"),
                createChart(curve.points()),
                PanelControls.withId(PanelControls.createNote(describeTrend(curve.points())), "learning-curve-trend"),
                PanelControls.createHeading("Suspected label errors"),
                PanelControls.createNote("Your mask is white and the prediction is blue. Click one to open it.")));
        curve.suspectedErrors().forEach(labelError -> nodes.add(createRow(labelError)));
        return nodes;
    }

    private static Node createChart(List<LearningCurve.Point> points) {
        int maxExampleCount = points.getLast().exampleCount();
        int tickUnit = Math.ceilDiv(maxExampleCount, 8);
        NumberAxis exampleAxis = new NumberAxis("Examples", 0, tickUnit * (maxExampleCount / tickUnit + 1), tickUnit);
        NumberAxis iouAxis = new NumberAxis();
        iouAxis.setLabel("Held-out IoU, %");
        iouAxis.setForceZeroInRange(false);
        Stream.of(exampleAxis, iouAxis).forEach(axis -> axis.setMinorTickVisible(false));
        XYChart.Series<Number, Number> series = new XYChart.Series<>();
        points.forEach(point -> series.getData().add(new XYChart.Data<>(point.exampleCount(), 100 * point.iou())));
        LineChart<Number, Number> chart = new LineChart<>(exampleAxis, iouAxis);
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setPrefHeight(190);
        chart.getData().add(series);
        return chart;
    }

    private static String describeTrend(List<LearningCurve.Point> points) {
        LearningCurve.Point last = points.getLast();
        String summary = "With " + MessageFormatting.formatCount(last.exampleCount(), "example")
                + ", the held-out IoU is " + DisplayFormats.formatPercent(last.iou()) + ". ";
        if (points.size() < 3) return summary + "There are too few points for a trend.";
        LearningCurve.Point previous = points.get(points.size() - 2);
        return summary + "With " + previous.exampleCount() + " it was " + DisplayFormats.formatPercent(previous.iou())
                + (last.iou() - previous.iou() >= MIN_IOU_GAIN
                        ? ", so more examples should still help."
                        : ", so more examples are likely to add little.");
    }

    private Node createRow(SuspectedLabelError<NamedExample> labelError) {
        NamedFile entry = labelError.example().imageFile();
        ImageView view = new ImageView();
        thumbnails.loadInto(labelError, view);
        Button row = new Button(
                entry.name() + "\nIoU " + DisplayFormats.formatWholePercent(labelError.iou()),
                thumbnails.createFrame(view));
        row.setMnemonicParsing(false);
        row.setMaxWidth(Double.MAX_VALUE);
        row.setOnAction(_ -> {
            if (model.getStatuses().containsKey(entry)) navigationController.openImage(entry);
        });
        return PanelControls.withStyleClasses(row, "label-error", Styles.FLAT);
    }

    private static Photo renderThumbnail(Project project, SuspectedLabelError<NamedExample> labelError) {
        Photo withPrediction = ThumbnailContours.drawContour(
                project.images().readThumbnail(labelError.example().imageFile()),
                Mask.where(labelError.prediction()),
                OverlayColors.BACKGROUND);
        return ThumbnailContours.drawContour(
                withPrediction, labelError.example().mask(), OverlayColors.CONTOUR);
    }
}

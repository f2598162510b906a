package figment.studio.view.inference.iteration;

import atlantafx.base.controls.Spacer;
import figment.engine.mrf.BeliefPropagation;
import figment.engine.mrf.IterationHistory;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.model.StudioModel;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.Icon;
import figment.studio.view.control.LayoutBoundary;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PlaybackSlider;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The belief propagation viewer: iteration slider, overlay toggles, per-iteration charts and trial parameters. */
public final class IterationPanel extends StackPane {
    private final IterationPlaybackController playbackController;
    private final PlaybackSlider slider;
    private final FixedLayoutText positionText = PanelControls.withId(new FixedLayoutText(), "iteration");
    private final Label outcomeLabel = PanelControls.withId(new Label(), "bp-outcome");
    private final Label placeholder = PanelControls.withId(PanelControls.createNote(""), "iteration-placeholder");
    private final IterationChart residualChart;
    private final IterationChart energyChart;
    private final IterationChart changedCellsChart;
    private final IterationChart iouChart;
    private final Node content;

    public IterationPanel(
            StudioModel model, IterationPlaybackController playbackController, IterationCommands commands) {
        this.playbackController = playbackController;
        slider = PanelControls.withId(new PlaybackSlider(playbackController::seekIteration), "iteration-slider");
        residualChart = new IterationChart(
                        "message-change",
                        "Message change",
                        "The maximum change of a log message, on a log scale. Below the dashed line, the run has converged.",
                        3,
                        playbackController)
                .withLogScale(BeliefPropagation.TOLERANCE);
        energyChart = new IterationChart(
                "energy",
                "Energy",
                "The unary plus pairwise energy of the cells' best hypotheses, in nats. Lower is better.",
                1,
                playbackController);
        changedCellsChart = new IterationChart(
                "changed-cells",
                "Cells changed",
                "The number of cells whose best hypothesis changed in the iteration.",
                0,
                playbackController);
        iouChart = new IterationChart(
                        "iou",
                        "IoU",
                        "Intersection over union of the iteration's mask and the accepted mask.",
                        3,
                        playbackController)
                .withMinRange(0.05);
        HBox charts = new HBox(12, residualChart, energyChart, changedCellsChart, iouChart);
        VBox.setVgrow(charts, Priority.ALWAYS);
        content = PanelControls.createColumn(
                createPlaybackControls(commands),
                createOverlayControls(commands),
                charts,
                new BeliefPropagationControls(playbackController));
        getChildren().addAll(content, placeholder);
        getStyleClass().addAll("viewer", "iteration-panel");
        playbackController
                .snapshotProperty()
                .map(snapshot -> snapshot.map(IterationSnapshot::recording))
                .subscribe(recording -> recording.ifPresent(this::updateCharts));
        playbackController.iouByIterationProperty().subscribe(ious -> {
            iouChart.setValues(ious.stream().mapToDouble(Double::doubleValue));
            playbackController
                    .snapshotProperty()
                    .getValue()
                    .ifPresent(current -> iouChart.setCurrentIteration(current.iteration()));
        });
        model.acceptedMaskProperty()
                .map(Optional::isPresent)
                .subscribe(hasAcceptedMask -> PanelControls.setDisplayed(iouChart, hasAcceptedMask));
        placeholder.textProperty().bind(model.finalResultProperty().map(DisplayedSegmentation::describeMissingCells));
        playbackController.snapshotProperty().subscribe(snapshot -> {
            content.setVisible(snapshot.isPresent());
            placeholder.setVisible(snapshot.isEmpty());
            snapshot.ifPresent(this::showSnapshot);
        });
    }

    private Node createPlaybackControls(IterationCommands commands) {
        ButtonBase playButton = CommandControls.createIconButton(commands.togglePlayback);
        playbackController
                .playingProperty()
                .subscribe(playing -> playButton.setGraphic((playing ? Icon.PAUSE : Icon.PLAY).createNode()));
        Node track = new LayoutBoundary(CommandControls.withDescription(
                slider, "Iteration", "Iteration 0 uses only the unary potentials, before any message."));
        HBox.setHgrow(track, Priority.ALWAYS);
        return PanelControls.createRow(
                CommandControls.createIconButton(commands.stepBackward),
                playButton,
                CommandControls.createIconButton(commands.stepForward),
                track,
                positionText,
                CommandControls.createIconButton(commands.replayAfterStroke),
                CommandControls.createIconButton(commands.saveGif));
    }

    private Node createOverlayControls(IterationCommands commands) {
        HBox row = PanelControls.createRow(outcomeLabel, new Spacer());
        commands.overlayToggles.forEach(
                overlayToggle -> row.getChildren().add(CommandControls.createButton(overlayToggle)));
        return row;
    }

    private void updateCharts(RecordedInference recording) {
        List<IterationHistory.Iteration> iterations = recording.getIterations();
        residualChart.setValues(DoubleStream.concat(
                DoubleStream.of(Double.NaN),
                iterations.stream().skip(1).mapToDouble(IterationHistory.Iteration::maxMessageChange)));
        energyChart.setValues(iterations.stream().mapToDouble(IterationHistory.Iteration::energy));
        changedCellsChart.setValues(DoubleStream.concat(
                DoubleStream.of(Double.NaN),
                iterations.stream()
                        .skip(1)
                        .mapToDouble(iteration -> iteration.changedNodes().size())));
        outcomeLabel.setText(recording.describeOutcome());
    }

    private void showSnapshot(IterationSnapshot snapshot) {
        slider.setPosition(snapshot.iteration(), snapshot.recording().getLastIteration());
        positionText.setText("Iteration " + snapshot.iteration() + " of "
                + snapshot.recording().getLastIteration());
        for (IterationChart chart : List.of(residualChart, energyChart, changedCellsChart, iouChart))
            chart.setCurrentIteration(snapshot.iteration());
    }
}

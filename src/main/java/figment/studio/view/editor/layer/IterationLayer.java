package figment.studio.view.editor.layer;

import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.CellOverlay;
import figment.studio.model.RecordedInference;
import figment.studio.task.TaskScheduler;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.RasterLayer;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/** Draws the cell overlays of the displayed iteration, and the belief changes caused by the latest pin. */
public final class IterationLayer extends RasterLayer {
    private final IterationPlaybackController playbackController;
    private final ObservableValue<Set<CellOverlay>> overlays;

    public IterationLayer(
            ImageCanvas canvas,
            IterationPlaybackController playbackController,
            ObservableValue<Set<CellOverlay>> overlays,
            TaskScheduler scheduler) {
        super(canvas, scheduler.createInteractiveQueue());
        this.playbackController = playbackController;
        this.overlays = overlays;
        Stream.of(
                        playbackController.snapshotProperty(),
                        playbackController.recordingBeforeConstraintProperty(),
                        overlays)
                .forEach(value -> value.subscribe((_, _) -> refresh()));
    }

    private void refresh() {
        Set<CellOverlay> enabledOverlays = overlays.getValue();
        Optional<RecordedInference> recordingBeforeConstraint =
                playbackController.recordingBeforeConstraintProperty().getValue();
        playbackController
                .snapshotProperty()
                .getValue()
                .filter(_ -> !enabledOverlays.isEmpty() || recordingBeforeConstraint.isPresent())
                .map(snapshot -> new IterationPainter(snapshot, enabledOverlays, recordingBeforeConstraint))
                .ifPresentOrElse(
                        painter -> setPainter((raster, job) -> {
                            raster.clear();
                            painter.paint(raster, job);
                        }),
                        this::clear);
    }
}

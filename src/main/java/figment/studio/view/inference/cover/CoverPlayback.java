package figment.studio.view.inference.cover;

import boofcv.struct.image.GrayF32;
import figment.engine.Diagnostics;
import figment.engine.Segmentation;
import figment.engine.borenstein.FragmentCover;
import figment.engine.borenstein.FragmentDetection;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.editor.canvas.PointerState;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * View state of the cover viewer: the displayed step, the inspected point and the hovered detection. It never modifies
 * the segmentation.
 */
public final class CoverPlayback {
    /**
     * Each tick advances by {@code 1 + step / STEP_GROWTH_DIVISOR} steps, so playback is slowest at the start, where
     * each fragment has the most effect.
     */
    private static final int STEP_GROWTH_DIVISOR = 12;

    private final ObservableValue<Optional<FragmentCover>> cover;
    private final IntegerProperty step = new SimpleIntegerProperty();
    private final ObjectProperty<Optional<Frame>> frame = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<PointerState>> inspectedPoint = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<FragmentDetection>> hoveredDetection =
            new SimpleObjectProperty<>(Optional.empty());
    private final SerialTaskQueue voteQueue;

    public CoverPlayback(StudioModel model, TaskScheduler scheduler) {
        voteQueue = scheduler.createInteractiveQueue();
        cover = model.finalResultProperty()
                .map(result -> result.flatMap(DisplayedSegmentation::segmentation)
                        .map(Segmentation::diagnostics)
                        .flatMap(Diagnostics::findCover));
        cover.subscribe(_ -> {
            hoveredDetection.set(Optional.empty());
            seekStep(getLastStep());
        });
        model.selectedEntryProperty().subscribe(_ -> inspectedPoint.set(Optional.empty()));
    }

    public ObservableValue<Boolean> hasCoverProperty() {
        return cover.map(Optional::isPresent);
    }

    ObservableValue<Optional<Frame>> frameProperty() {
        return frame;
    }

    ObservableValue<Optional<PointerState>> inspectedPointProperty() {
        return inspectedPoint;
    }

    ObjectProperty<Optional<FragmentDetection>> hoveredDetectionProperty() {
        return hoveredDetection;
    }

    public void inspectPoint(PointerState pointer) {
        inspectedPoint.set(Optional.of(pointer));
    }

    int getLastStep() {
        return cover.getValue().map(fullCover -> fullCover.steps().size()).orElse(0);
    }

    void seekStep(int requestedStep) {
        int stepCount = Math.clamp(requestedStep, 0, getLastStep());
        step.set(stepCount);
        cover.getValue()
                .ifPresentOrElse(
                        fullCover -> voteQueue.replaceAll(
                                _ -> Frame.of(fullCover, stepCount),
                                computedFrame -> frame.set(Optional.of(computedFrame))),
                        () -> {
                            voteQueue.cancel();
                            frame.set(Optional.empty());
                        });
    }

    void moveBy(int steps) {
        seekStep(step.get() + steps);
    }

    boolean isAtEnd() {
        return step.get() == getLastStep();
    }

    void advance() {
        moveBy(1 + step.get() / STEP_GROWTH_DIVISOR);
    }

    /** The state of a cover after {@code step} steps: its detections, their vote map, and the last step applied. */
    record Frame(
            int step,
            int lastStep,
            List<FragmentDetection> detections,
            GrayF32 voteMap,
            Optional<FragmentCover.Step> latestStep) {
        static Frame of(FragmentCover cover, int step) {
            List<FragmentDetection> detections = cover.getDetectionsAfter(step);
            return new Frame(
                    step,
                    cover.steps().size(),
                    detections,
                    FragmentCover.computeVoteMap(detections),
                    step == 0 ? Optional.empty() : Optional.of(cover.steps().get(step - 1)));
        }
    }
}

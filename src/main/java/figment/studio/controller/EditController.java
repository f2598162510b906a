package figment.studio.controller;

import figment.image.Label;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.image.ops.BoundaryBand;
import figment.image.ops.FloodFill;
import figment.image.ops.SmallComponentFilter;
import figment.job.Job;
import figment.project.ImageAnnotation;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import figment.studio.task.TaskScheduler;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Edits the strokes and constraints of the open image. Each edit is one undo entry. Coordinates are in image pixels,
 * and a {@code name} parameter is the edit's name in the Undo command.
 */
public final class EditController {
    private final NavigationState navigationState;
    private final EditorState editorState;
    private final ActionSequencer sequencer;
    private final EditRecorder editRecorder;
    private final SegmentationController segmentationController;
    private final NotificationController notificationController;
    private final SerialTaskQueue editQueue;

    EditController(
            NavigationState navigationState,
            EditorState editorState,
            ActionSequencer sequencer,
            EditRecorder editRecorder,
            SegmentationController segmentationController,
            NotificationController notificationController,
            TaskScheduler scheduler) {
        this.navigationState = navigationState;
        this.editorState = editorState;
        this.sequencer = sequencer;
        this.editRecorder = editRecorder;
        this.segmentationController = segmentationController;
        this.notificationController = notificationController;
        editQueue = scheduler.createInteractiveQueue("Painting");
    }

    /** Adds a segment to the stroke in progress. It is displayed immediately, and recorded by {@link #finishStroke}. */
    public void extendStroke(SpanRegion region, Label label) {
        submitEdit(session -> {
            session.lockModel();
            segmentationController.previewStroke(
                    session, editorState.getStrokes().painted(region, label));
        });
    }

    public void finishStroke() {
        sequencer.submit(editRecorder::commitStroke);
    }

    public void cancelStroke() {
        submitEdit(segmentationController::discardStroke);
    }

    /** Paints {@code region} on a worker thread, because it may be large. */
    public void paintRegion(String name, SpanRegion region, Label label) {
        submitEdit(session -> {
            Trimap strokes = session.getCurrentState().getStrokes();
            computeStrokes(session, name, _ -> strokes.painted(region, label));
        });
    }

    /** Adds a box or lasso. Pixels outside every enclosure are background, except for object strokes. */
    public void addEnclosure(String name, SpanRegion interior) {
        submitEdit(session -> {
            Trimap strokes = session.getCurrentState().getStrokes();
            computeStrokes(
                    session,
                    name,
                    _ -> initializeOutside(strokes).relabel(interior, replaceLabel(Label.OUTSIDE, Label.UNKNOWN)));
        });
    }

    /** Relabels all unknown pixels as outside, unless an earlier enclosure has already done so. */
    private static Trimap initializeOutside(Trimap strokes) {
        AtomicBoolean hasEnclosure = new AtomicBoolean();
        strokes.tiles().forEachRun((_, _, _, _, value) -> {
            if (value == Label.OUTSIDE.value()) hasEnclosure.set(true);
        });
        SpanRegion wholeImage = SpanRegion.of(strokes.size().bounds());
        return hasEnclosure.get() ? strokes : strokes.relabel(wholeImage, replaceLabel(Label.UNKNOWN, Label.OUTSIDE));
    }

    private static UnaryOperator<Label> replaceLabel(Label oldLabel, Label newLabel) {
        return label -> label == oldLabel ? newLabel : label;
    }

    /** Paints the edge-bounded region around pixel ({@code x}, {@code y}). Ignores a pixel outside the image. */
    public void floodFill(int x, int y, double tolerance, Label label) {
        submitEdit(session -> {
            Photo image = session.getImage();
            if (!image.size().bounds().contains(x, y)) return;
            Trimap strokes = session.getCurrentState().getStrokes();
            computeStrokes(
                    session,
                    "fill",
                    job -> strokes.painted(new FloodFill(image, x, y, tolerance, strokes, label, job), label));
        });
    }

    /** Replaces the strokes with the mask, except for an unknown band of {@code bandWidth} pixels across its contour. */
    public void createTrimapFromMask(int bandWidth) {
        submitEditAfterMask(session -> editorState
                .findFinalMask()
                .ifPresent(mask ->
                        computeStrokes(session, "trimap from mask", job -> createTrimap(mask, bandWidth, job))));
    }

    private static Trimap createTrimap(Mask lazyMask, int bandWidth, Job job) {
        job.reportProgress("Reading the mask", 0);
        Mask mask = lazyMask.materialize(job);
        job.reportProgress("Computing the unknown band", 0.5);
        BoundaryBand band = new BoundaryBand(mask, Math.ceilDiv(bandWidth, 2), job);
        job.reportProgress("Computing the unknown band", 0.9);
        return new Trimap(mask.toTiledPlane()).painted(band, Label.UNKNOWN);
    }

    /** Removes the mask's small components and holes. Later strokes change the resulting mask only locally. */
    public void removeSmallComponents() {
        submitEditAfterMask(session -> editorState.findFinalMask().ifPresent(mask -> {
            Trimap strokes = session.getCurrentState().getStrokes();
            awaitEditTask(
                    session,
                    job -> Optional.of(SmallComponentFilter.apply(mask, strokes, job))
                            .filter(filteredMask -> !filteredMask.equals(mask)),
                    changedMask -> changedMask.ifPresentOrElse(
                            filteredMask -> recordFilteredMask(session, filteredMask),
                            () -> notificationController.showInfo("This mask has no small components or holes.")));
        }));
    }

    private void recordFilteredMask(ImageSession session, Mask mask) {
        UndoState state = session.getCurrentState();
        ImageAnnotation annotation = state.getAnnotation().withEdit(state.getStrokes(), state.getConstraints(), mask);
        editRecorder.recordAnnotation(session, "mask cleanup", annotation);
        segmentationController.saveAnnotation(session);
        segmentationController.restoreCurrentState(session);
    }

    /** Removes all strokes and constraints. An image without an accepted mask reverts to the model's prediction. */
    public void clearEdits() {
        submitEdit(session -> {
            UndoState state = session.getCurrentState();
            ImageAnnotation blankAnnotation =
                    ImageAnnotation.blank(session.getImage().size());
            if (state.getAnnotation().accepted().isPresent()) {
                editRecorder.recordEdit(session, "clear", blankAnnotation.strokes(), blankAnnotation.pins());
            } else if (state.isPending() || state.getAnnotation().mask().isPresent()) {
                editRecorder.recordAnnotation(session, "clear", blankAnnotation);
                segmentationController.saveAnnotation(session);
                segmentationController.clearResult();
                session.unlockModel();
                segmentationController.applyLatestModel(session);
            }
        });
    }

    void updateConstraints(String name, UnaryOperator<List<PatchConstraint>> update) {
        submitEdit(session -> {
            UndoState state = session.getCurrentState();
            editRecorder.recordEdit(session, name, state.getStrokes(), update.apply(state.getConstraints()));
        });
    }

    /** Replaces the edited or accepted mask with the latest model's prediction for the same strokes. */
    public void applyLatestPrediction() {
        submitEditAfterMask(session -> {
            UndoState state = session.getCurrentState();
            if (state.getAnnotation().mask().isEmpty()) return;
            segmentationController.applyLatestModel(session);
            EditBaseline blankBaseline =
                    new EditBaseline(ImageAnnotation.blank(session.getImage().size()));
            editRecorder.recordState(
                    session,
                    state.withEdit("new prediction", state.getStrokes(), state.getConstraints()),
                    blankBaseline);
            segmentationController.runInference(session);
        });
    }

    private void submitEdit(Consumer<ImageSession> edit) {
        sequencer.submit(() -> navigationState.findSession().ifPresent(edit));
    }

    private void submitEditAfterMask(Consumer<ImageSession> edit) {
        sequencer.submitAfterMask(() -> navigationState.findSession().ifPresent(edit));
    }

    private void computeStrokes(ImageSession session, String name, Task<Trimap> task) {
        awaitEditTask(
                session,
                task,
                strokes -> editRecorder.recordEdit(
                        session, name, strokes, session.getCurrentState().getConstraints()));
    }

    private <T> void awaitEditTask(ImageSession session, Task<T> task, Consumer<T> onSuccess) {
        session.lockModel();
        sequencer.awaitTask(editQueue, task, onSuccess, notificationController::showFailure);
    }
}

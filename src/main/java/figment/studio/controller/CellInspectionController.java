package figment.studio.controller;

import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.image.BoundingBox;
import figment.image.PatchConstraint;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.MessagePassingDemo;
import figment.studio.model.OpenImage;
import figment.studio.model.RecordedInference;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Selects grid cells for inspection, pins cells to hypotheses, and runs the message-passing demo on the selection. */
public final class CellInspectionController {
    private final ObservableValue<List<PatchConstraint>> activeConstraints;
    private final IterationPlaybackController playbackController;
    private final EditController editController;
    private final SerialTaskQueue demoQueue;
    private final ObjectProperty<List<Integer>> selectedCells = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Optional<PatchConstraint>> hoveredConstraint =
            new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<MessagePassingDemo>> demo = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty loopClosed = new SimpleBooleanProperty();
    private Optional<RecordedInference> recording = Optional.empty();
    private Optional<CellGrid> selectionGrid = Optional.empty();
    private Optional<MessagePassingDemo> lastDemo = Optional.empty();
    private boolean demoVisible;

    CellInspectionController(
            ObservableValue<Optional<OpenImage>> image,
            ObservableValue<List<PatchConstraint>> activeConstraints,
            IterationPlaybackController playbackController,
            EditController editController,
            TaskScheduler scheduler) {
        this.activeConstraints = activeConstraints;
        this.playbackController = playbackController;
        this.editController = editController;
        demoQueue = scheduler.createInteractiveQueue();
        playbackController
                .snapshotProperty()
                .subscribe(snapshot -> onRecordingChanged(snapshot.map(IterationSnapshot::recording)));
        selectedCells.subscribe((_, _) -> updateDemo());
        image.subscribe((_, _) -> {
            lastDemo = Optional.empty();
            selectedCells.set(List.of());
        });
        demo.subscribe(current -> lastDemo = current.or(() -> lastDemo));
        loopClosed.subscribe((_, _) -> updateDemo());
    }

    /** The index of the inspected cell, followed by the cells added to the demo's path. */
    public ObservableValue<List<Integer>> selectedCellsProperty() {
        return selectedCells;
    }

    /** The constraint that pinning the hypothesis under the pointer would add. */
    public ObservableValue<Optional<PatchConstraint>> hoveredConstraintProperty() {
        return hoveredConstraint;
    }

    public ObservableValue<Optional<MessagePassingDemo>> demoProperty() {
        return demo;
    }

    /** Whether the demo links its last cell to its first. */
    public BooleanProperty loopClosedProperty() {
        return loopClosed;
    }

    /** Selects the cell that contains ({@code x}, {@code y}), in image pixels. */
    public void selectCellAt(double x, double y) {
        getGrid().ifPresent(grid -> selectedCells.set(List.of(grid.getCellAt(x, y))));
    }

    /**
     * Appends a cell to the demo's path, if it is adjacent to the last one and the path is below its maximum length.
     */
    public void extendSelection(double x, double y) {
        List<Integer> path = selectedCells.get();
        if (path.isEmpty()) selectCellAt(x, y);
        else
            recording.map(RecordedInference::cells).ifPresent(cells -> {
                int cell = cells.grid().getCellAt(x, y);
                if (path.size() == MessagePassingDemo.MAX_CELL_COUNT
                        || path.contains(cell)
                        || cells.mrf().findLink(path.getLast(), cell) < 0) return;
                selectedCells.set(Stream.concat(path.stream(), Stream.of(cell)).toList());
            });
    }

    /** Selects the neighboring cell or, if no cell is selected, the cell with the highest pixel variance. */
    public void moveSelection(Direction direction) {
        if (selectedCells.get().isEmpty()) selectMostUncertainCell();
        else
            getGrid()
                    .map(grid -> grid.getNeighbor(selectedCells.get().getFirst(), direction))
                    .filter(cell -> cell >= 0)
                    .ifPresent(cell -> selectedCells.set(List.of(cell)));
    }

    public void selectMostUncertainCell() {
        playbackController
                .snapshotProperty()
                .getValue()
                .flatMap(current -> IntStream.range(0, current.cells().grid().cellCount())
                        .boxed()
                        .max(Comparator.comparingDouble(current::computePixelVariance)))
                .ifPresent(cell -> selectedCells.set(List.of(cell)));
    }

    public void setHoveredConstraint(Optional<PatchConstraint> constraint) {
        hoveredConstraint.set(constraint);
    }

    /** Clamps a cell to a hypothesis, replacing any constraint that overlaps it. */
    public void addConstraint(PatchConstraint constraint) {
        if (activeConstraints.getValue().contains(constraint)) return;
        playbackController.expectConstraintChange();
        editController.updateConstraints(
                "pin",
                constraints -> Stream.concat(excludeOverlapping(constraint.area(), constraints), Stream.of(constraint))
                        .toList());
    }

    public void removeConstraint(BoundingBox cell) {
        if (excludeOverlapping(cell, activeConstraints.getValue()).count()
                == activeConstraints.getValue().size()) return;
        playbackController.expectConstraintChange();
        editController.updateConstraints(
                "unpin", constraints -> excludeOverlapping(cell, constraints).toList());
    }

    private static Stream<PatchConstraint> excludeOverlapping(BoundingBox cell, List<PatchConstraint> constraints) {
        return constraints.stream()
                .filter(constraint ->
                        !containsCenter(constraint.area(), cell) && !containsCenter(cell, constraint.area()));
    }

    private static boolean containsCenter(BoundingBox outer, BoundingBox inner) {
        return outer.contains(inner.x() + inner.width() / 2.0, inner.y() + inner.height() / 2.0);
    }

    /** Enables or disables the demo, which is computed only while visible. */
    public void setDemoVisible(boolean visible) {
        demoVisible = visible;
        updateDemo();
    }

    /** Changes the number of messages passed by {@code messageDelta}, which may be negative. */
    public void stepDemo(int messageDelta) {
        demo.set(demo.get()
                .map(current -> current.withMessageCount(Math.max(0, current.messageCount() + messageDelta))));
    }

    private Optional<CellGrid> getGrid() {
        return recording.map(currentRecording -> currentRecording.cells().grid());
    }

    private void onRecordingChanged(Optional<RecordedInference> next) {
        if (next.equals(recording)) return;

        recording = next;
        hoveredConstraint.set(Optional.empty());
        // The selection survives an interval without a recording, such as the one after an undo.
        if (next.isPresent() && !getGrid().equals(selectionGrid)) {
            selectionGrid = getGrid();
            selectedCells.set(List.of());
        }
        updateDemo();
    }

    private void updateDemo() {
        demoQueue.cancel();
        List<Integer> cells = selectedCells.get();
        RecordedInference currentRecording = recording.filter(_ -> demoVisible).orElse(null);
        List<Integer> path = currentRecording != null && cells.size() == 1
                ? MessagePassingDemo.selectBlockAround(cells.getFirst(), currentRecording)
                : cells;
        if (currentRecording == null || path.size() < 2) {
            demo.set(Optional.empty());
            return;
        }
        boolean closed = loopClosed.get();
        // The same path keeps its message count when the parameters change or the demo is hidden.
        int messageCount = lastDemo.filter(previous -> previous.path().equals(path) && previous.isLoop() == closed)
                .map(MessagePassingDemo::messageCount)
                .orElse(0);
        demoQueue.submit(
                job -> MessagePassingDemo.of(currentRecording, path, closed, job)
                        .withMessageCount(messageCount),
                computedDemo -> demo.set(Optional.of(computedDemo)));
    }
}

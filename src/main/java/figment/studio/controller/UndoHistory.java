package figment.studio.controller;

import figment.project.ImageAnnotation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The undo and redo stacks of one image. */
final class UndoHistory {
    /**
     * Estimated bytes per entry, per pixel of the image diagonal. Masks and trimaps allocate tiles only along their
     * contours, so their size grows with the diagonal and not with the area.
     */
    private static final int BYTES_PER_DIAGONAL_PIXEL = 400;

    private final Deque<UndoState> undoStack = new ArrayDeque<>();
    private final Deque<UndoState> redoStack = new ArrayDeque<>();
    private UndoState currentState;

    UndoHistory(ImageAnnotation initialAnnotation) {
        currentState = UndoState.of("", initialAnnotation);
    }

    UndoState getCurrentState() {
        return currentState;
    }

    void pushState(UndoState state) {
        undoStack.push(currentState);
        redoStack.clear();
        currentState = state;
    }

    boolean canUndo() {
        return !undoStack.isEmpty();
    }

    boolean canRedo() {
        return !redoStack.isEmpty();
    }

    Optional<String> findUndoName() {
        return canUndo() ? Optional.of(currentState.getName()) : Optional.empty();
    }

    Optional<String> findRedoName() {
        return Optional.ofNullable(redoStack.peek()).map(UndoState::getName);
    }

    void undo() {
        redoStack.push(currentState);
        currentState = undoStack.pop();
    }

    void redo() {
        undoStack.push(currentState);
        currentState = redoStack.pop();
    }

    long estimateBytes() {
        return Math.round(currentState.getStrokes().size().diagonal() * BYTES_PER_DIAGONAL_PIXEL)
                * (undoStack.size() + 1 + redoStack.size());
    }

    /** Removes the oldest undo entry. Returns false if the undo stack is empty. */
    boolean evictOldestState() {
        return undoStack.pollLast() != null;
    }
}

package figment.studio.controller;

import figment.format.NamedFile;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Maintains the names of the operations that Undo and Redo would apply. Directly after a review decision has closed its
 * image, that decision takes precedence over the open image's history and over bulk acceptance.
 */
final class UndoTracker {
    private final ObjectProperty<Optional<String>> undoName = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<String>> redoName = new SimpleObjectProperty<>(Optional.empty());
    private Optional<ReviewDecision> lastDecision = Optional.empty();

    ObservableValue<Optional<String>> undoNameProperty() {
        return undoName;
    }

    ObservableValue<Optional<String>> redoNameProperty() {
        return redoName;
    }

    /** Returns the decision whose image Undo must reopen first. */
    Optional<ReviewDecision> findLastDecision() {
        return lastDecision;
    }

    void recordDecision(ReviewDecision decision) {
        lastDecision = Optional.of(decision);
        undoName.set(Optional.of(decision.name()));
    }

    /** Clears the decision. The undo name is updated by the next history change. */
    void clearDecision() {
        lastDecision = Optional.empty();
    }

    void onHistoryChanged(UndoHistory history) {
        if (lastDecision.isEmpty()) undoName.set(history.findUndoName());
        redoName.set(history.findRedoName());
    }

    void onBulkHistoryChanged(boolean canUndo) {
        if (lastDecision.isEmpty()) undoName.set(canUndo ? Optional.of("bulk accept") : Optional.empty());
    }

    void reset() {
        lastDecision = Optional.empty();
        undoName.set(Optional.empty());
        redoName.set(Optional.empty());
    }

    /** An accept, skip or no-object decision on an image, with its name in the Undo command. */
    record ReviewDecision(NamedFile entry, String name) {}
}

package figment.studio.controller;

import figment.format.NamedFile;
import figment.project.ImageAnnotation;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** LRU cache of undo histories by image, limited to a quarter of the maximum heap. */
final class UndoHistoryCache {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** Keyed by image name, which relinking preserves, and ordered from least to most recently opened. */
    private final SequencedMap<String, UndoHistory> histories = new LinkedHashMap<>();

    /** Returns the cached history of an image, or a new one if it no longer matches {@code storedAnnotation}. */
    UndoHistory openHistory(NamedFile entry, ImageAnnotation storedAnnotation) {
        UndoHistory history = histories.remove(entry.name());
        if (history == null || !matchesAnnotation(history.getCurrentState(), storedAnnotation))
            history = new UndoHistory(storedAnnotation);
        histories.values().removeIf(other -> !other.canUndo() && !other.canRedo());
        histories.put(entry.name(), history);
        return history;
    }

    private static boolean matchesAnnotation(UndoState state, ImageAnnotation annotation) {
        return state.getAnnotation().status() == annotation.status()
                && state.getStrokes().equals(annotation.strokes())
                && state.getAnnotation().mask().equals(annotation.mask());
    }

    /** Evicts the least recently opened images first, then the oldest entries of the open image. */
    void trimToLimit() {
        while (estimateBytes() > MAX_BYTES) {
            if (histories.size() > 1) histories.pollFirstEntry();
            else if (!histories.firstEntry().getValue().evictOldestState()) return;
        }
    }

    private long estimateBytes() {
        return histories.values().stream().mapToLong(UndoHistory::estimateBytes).sum();
    }

    void clear() {
        histories.clear();
    }
}

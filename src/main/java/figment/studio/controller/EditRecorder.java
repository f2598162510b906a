package figment.studio.controller;

import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.project.ImageAnnotation;
import java.util.List;

/** Appends edits and review decisions to the open image's undo history, and starts inference for the edits. */
final class EditRecorder implements ActionSequencer.PendingEdits {
    private final NavigationState navigationState;
    private final EditorState editorState;
    private final UndoHistoryCache historyCache;
    private final UndoTracker undoTracker;
    private final SegmentationController segmentationController;

    EditRecorder(
            NavigationState navigationState,
            EditorState editorState,
            UndoHistoryCache historyCache,
            UndoTracker undoTracker,
            SegmentationController segmentationController) {
        this.navigationState = navigationState;
        this.editorState = editorState;
        this.historyCache = historyCache;
        this.undoTracker = undoTracker;
        this.segmentationController = segmentationController;
    }

    @Override
    public void commitStroke() {
        if (!editorState.isStrokeActive()) return;
        navigationState.findSession().ifPresent(session -> {
            Trimap strokes = segmentationController.endStroke();
            recordEdit(session, "stroke", strokes, session.getCurrentState().getConstraints());
        });
    }

    @Override
    public boolean isMaskPending() {
        return navigationState
                .findSession()
                .filter(session -> session.getCurrentState().isPending())
                .isPresent();
    }

    /** Appends a pending entry and starts inference, unless the strokes and constraints are unchanged. */
    void recordEdit(ImageSession session, String name, Trimap strokes, List<PatchConstraint> constraints) {
        UndoState state = session.getCurrentState();
        if (strokes.equals(state.getStrokes()) && constraints.equals(state.getConstraints())) {
            segmentationController.endPreview();
            return;
        }
        recordState(session, state.withEdit(name, strokes, constraints), session.getBaseline());
        segmentationController.runInference(session);
    }

    /** Appends a complete annotation, which becomes the baseline of later edits. Does not save it. */
    void recordAnnotation(ImageSession session, String name, ImageAnnotation annotation) {
        recordState(session, UndoState.of(name, annotation), new EditBaseline(annotation));
    }

    void recordState(ImageSession session, UndoState state, EditBaseline baseline) {
        session.lockModel();
        undoTracker.clearDecision();
        session.pushState(state, baseline);
        historyCache.trimToLimit();
    }
}

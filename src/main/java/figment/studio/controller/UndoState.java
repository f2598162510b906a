package figment.studio.controller;

import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.project.ImageAnnotation;
import java.util.List;

/** One entry of an image's undo history. The entry of an edit is pending until inference has computed its mask. */
final class UndoState {
    private final String name;
    private final Trimap strokes;
    private final List<PatchConstraint> constraints;
    private ImageAnnotation annotation;
    private boolean pending;

    private UndoState(
            String name,
            Trimap strokes,
            List<PatchConstraint> constraints,
            ImageAnnotation annotation,
            boolean pending) {
        this.name = name;
        this.strokes = strokes;
        this.constraints = constraints;
        this.annotation = annotation;
        this.pending = pending;
    }

    /** Creates an entry whose annotation is already complete. */
    static UndoState of(String name, ImageAnnotation annotation) {
        return new UndoState(name, annotation.strokes(), annotation.pins(), annotation, false);
    }

    /** Creates the pending entry that an edit of this one produces. */
    UndoState withEdit(String editName, Trimap newStrokes, List<PatchConstraint> newConstraints) {
        return new UndoState(editName, newStrokes, List.copyOf(newConstraints), annotation, true);
    }

    /** Returns the name of the operation that produced this entry, such as "stroke" in "Undo stroke". */
    String getName() {
        return name;
    }

    Trimap getStrokes() {
        return strokes;
    }

    List<PatchConstraint> getConstraints() {
        return constraints;
    }

    /** Returns this entry's annotation or, while it is pending, the last complete annotation before it. */
    ImageAnnotation getAnnotation() {
        return annotation;
    }

    boolean isPending() {
        return pending;
    }

    void complete(ImageAnnotation completedAnnotation) {
        annotation = completedAnnotation;
        pending = false;
    }
}

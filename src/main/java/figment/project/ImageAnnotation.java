package figment.project;

import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Size;
import figment.image.Trimap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The user's annotation of one image. It is immutable, so undo saves an earlier value.
 *
 * @param draft the edited mask, until it is accepted
 * @param accepted the last accepted mask, which is kept while a new draft is edited
 */
public record ImageAnnotation(
        AnnotationStatus status,
        Trimap strokes,
        List<PatchConstraint> pins,
        Optional<Mask> draft,
        Optional<AcceptedMask> accepted) {
    public ImageAnnotation {
        pins = List.copyOf(pins);
    }

    public static ImageAnnotation blank(Size size) {
        return new ImageAnnotation(
                AnnotationStatus.PREDICTED, Trimap.blank(size), List.of(), Optional.empty(), Optional.empty());
    }

    /** Returns the draft, or else the accepted mask. If empty, the image's mask is the model's prediction. */
    public Optional<Mask> mask() {
        return draft.or(() -> accepted.map(AcceptedMask::mask));
    }

    /** Returns this annotation after a stroke or pin, with the resulting mask as its draft. */
    public ImageAnnotation withEdit(Trimap newStrokes, List<PatchConstraint> newPins, Mask displayedMask) {
        return new ImageAnnotation(AnnotationStatus.EDITED, newStrokes, newPins, Optional.of(displayedMask), accepted);
    }

    public ImageAnnotation check(Mask displayedMask) {
        return accept(displayedMask, AnnotationStatus.CHECKED);
    }

    public ImageAnnotation withImportedMask(Mask mask) {
        return accept(mask, AnnotationStatus.IMPORTED);
    }

    /** Returns this annotation with an unchecked mask as its draft. An accepted mask is kept. */
    public ImageAnnotation withImportedDraft(Mask mask) {
        return withEdit(strokes, pins, mask);
    }

    public ImageAnnotation accept(Mask mask, AnnotationStatus acceptedStatus) {
        return accept(new AcceptedMask(mask, acceptedStatus, OptionalDouble.empty()));
    }

    public ImageAnnotation accept(AcceptedMask acceptedMask) {
        return new ImageAnnotation(acceptedMask.status(), strokes, pins, Optional.empty(), Optional.of(acceptedMask));
    }

    /**
     * Replaces the strokes with imported ones. They condition the prediction, and change neither draft nor accepted
     * mask.
     */
    public ImageAnnotation withStrokes(Trimap importedStrokes) {
        return new ImageAnnotation(status, importedStrokes, pins, draft, accepted);
    }

    public ImageAnnotation checkAsEmpty() {
        return blank(strokes.size()).check(Mask.empty(strokes.size()));
    }

    /** Excludes the image from training and export, keeping its strokes and masks. */
    public ImageAnnotation skip() {
        return new ImageAnnotation(AnnotationStatus.SKIPPED, strokes, pins, draft, accepted);
    }

    /** Reverts {@link #skip}, or, if the image is not skipped, turns its accepted mask into a draft. */
    public ImageAnnotation reopen() {
        if (status != AnnotationStatus.SKIPPED) return withoutAcceptance(mask());
        if (accepted.isEmpty()) return withoutAcceptance(draft);
        return new ImageAnnotation(
                draft.isPresent() ? AnnotationStatus.EDITED : accepted.get().status(), strokes, pins, draft, accepted);
    }

    private ImageAnnotation withoutAcceptance(Optional<Mask> mask) {
        return new ImageAnnotation(
                mask.isPresent() ? AnnotationStatus.EDITED : AnnotationStatus.PREDICTED,
                strokes,
                pins,
                mask,
                Optional.empty());
    }
}

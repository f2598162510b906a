package figment.engine.standard;

import figment.engine.standard.interactive.StrokeRegionGrower;
import figment.image.Label;
import figment.image.PatchConstraint;
import figment.image.Plane;
import figment.image.SpanRegion;
import figment.image.Trimap;
import java.util.List;

/**
 * The result for an image's boxes, lassos and pins alone, which strokes change only within their regions of influence.
 *
 * @param prompt the trimap without its strokes
 */
record StrokeFreeResult(Trimap prompt, List<PatchConstraint> pins, Plane probability, StrokeRegionGrower regionGrower) {
    /** Returns {@code trimap} with only its {@link Label#OUTSIDE} pixels labeled. Uniform tiles are not scanned. */
    static Trimap removeStrokes(Trimap trimap) {
        return trimap.relabel(
                SpanRegion.of(trimap.size().bounds()), label -> label == Label.OUTSIDE ? label : Label.UNKNOWN);
    }

    boolean isResultFor(Trimap otherPrompt, List<PatchConstraint> otherPins) {
        return pins.equals(otherPins) && prompt.equals(otherPrompt);
    }
}

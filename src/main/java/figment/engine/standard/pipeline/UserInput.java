package figment.engine.standard.pipeline;

import figment.engine.features.ScribbleMaps;
import figment.image.BoundingBox;
import figment.image.PatchConstraint;
import figment.image.Size;
import figment.image.Trimap;
import java.util.List;

/**
 * The user's annotations of one image.
 *
 * @param trimap the scribbles at full resolution
 * @param scribbles the scribbles at the working resolution
 * @param hasScribbles whether {@code scribbles} labels any pixel
 * @param pins constraints that clamp grid cells
 * @param outputBounds the image pixels at which the final probability is read; a stage may skip work outside them
 */
public record UserInput(
        Trimap trimap,
        ScribbleMaps scribbles,
        boolean hasScribbles,
        List<PatchConstraint> pins,
        BoundingBox outputBounds) {
    public static UserInput of(Trimap trimap, List<PatchConstraint> pins, Size workingSize) {
        ScribbleMaps scribbles = ScribbleMaps.of(trimap, workingSize);
        return new UserInput(
                trimap, scribbles, !scribbles.isBlank(), pins, trimap.size().bounds());
    }

    public UserInput withOutputBounds(BoundingBox bounds) {
        return new UserInput(trimap, scribbles, hasScribbles, pins, bounds);
    }
}

package figment.engine.shape.hypothesis;

import figment.engine.shape.ShapePrototype;
import figment.engine.shape.Shift;

/**
 * One candidate label of a cell: a shifted shape and the two terms of its log unary potential, in nats.
 *
 * @param logEvidence the log likelihood from the image and strokes in the cell
 * @param logPrior the image-independent term, set for border cells and pinned cells
 */
public record Hypothesis(ShapePrototype shape, Shift shift, float logEvidence, float logPrior) {
    public Hypothesis withPrior(float prior) {
        return new Hypothesis(shape, shift, logEvidence, prior);
    }
}

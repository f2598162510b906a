package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;

/**
 * The input of boundary refinement, at the working resolution.
 *
 * @param unaryLogits the per-pixel logits that the MRF's unary potentials were computed from
 * @param shapeProbability the foreground probability under the cells' beliefs
 * @param logits a weighted sum of both
 */
public record CoarseBoundaryMaps(GrayF32 unaryLogits, GrayF32 shapeProbability, GrayF32 logits) {
    private static final float UNARY_WEIGHT = 0.7f;

    /** The logit that a shape probability of 1 contributes. */
    private static final float SHAPE_WEIGHT = 0.8f;

    static CoarseBoundaryMaps of(GrayF32 unaryLogits, GrayF32 shapeProbability) {
        GrayF32 logits = unaryLogits.createSameShape();
        for (int i = 0; i < logits.data.length; i++) {
            logits.data[i] = UNARY_WEIGHT * unaryLogits.data[i] + SHAPE_WEIGHT * (2 * shapeProbability.data[i] - 1);
        }
        return new CoarseBoundaryMaps(unaryLogits, shapeProbability, logits);
    }
}

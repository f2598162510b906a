package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostingExample;
import figment.engine.boosting.BoostingInput;
import figment.engine.training.AugmentedSample;
import figment.image.ops.FloatImageOps;

/**
 * An augmented sample, with the coarse prediction of stages that were fitted without its fold.
 *
 * @param target the ground-truth foreground coverage at the coarse resolution, in [0, 1]
 */
public record OutOfFoldSample(AugmentedSample sample, GrayF32 target, CoarsePrediction prediction) {
    public boolean containsObject() {
        return FloatImageOps.sum(target) > 0;
    }

    public OutOfFoldSample withLogits(GrayF32 logits) {
        return new OutOfFoldSample(sample, target, prediction.withLogits(logits));
    }

    /** Pairs {@code input} with this sample's target and cascade fold. */
    public BoostingExample toBoostingExample(BoostingInput input) {
        return BoostingExample.of(input, target, sample.cascadeFold());
    }
}

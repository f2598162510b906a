package figment.engine.boosting;

import boofcv.struct.image.GrayF32;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;

/**
 * One training image for boosting.
 *
 * @param target foreground fraction of each pixel, in [0, 1]
 * @param samplingWeights relative probability with which each pixel is sampled
 * @param fold cross-validation fold, below {@link GradientBoostingTrainer#FOLD_COUNT}
 */
public record BoostingExample(BoostingInput input, GrayF32 target, GrayF32 samplingWeights, int fold) {
    private static final float MIN_SAMPLING_WEIGHT = 0.03f;

    /** Factor on the logits; a larger one concentrates the samples nearer to the decision boundary. */
    private static final float LOGIT_SHARPNESS = 2;

    /**
     * Creates an example whose sampling weights follow the uncertainty of the input logits. The weights must not depend
     * on the target: trees trained mostly on edges near a true boundary classify every edge as a boundary.
     */
    public static BoostingExample of(BoostingInput input, GrayF32 target, int fold) {
        GrayF32 samplingWeights = LogitMath.toProbabilities(FloatImageOps.scale(input.logits(), LOGIT_SHARPNESS));
        for (int i = 0; i < samplingWeights.data.length; i++) {
            samplingWeights.data[i] = MIN_SAMPLING_WEIGHT + 4 * samplingWeights.data[i] * (1 - samplingWeights.data[i]);
        }
        return new BoostingExample(input, target, samplingWeights, fold);
    }

    QuantizedFeatureStack featureStack() {
        return input.featureStack();
    }
}

package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ScribbleMaps;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.image.ops.FloatImageOps;
import figment.job.Job;

/**
 * Blends the trained stages' logits with scribble-only logits near the scribbles. Trees fitted to very few images have
 * seen no large errors, so they correct only a few pixels per click.
 *
 * @param sufficientExampleCount the number of examples at which the blend weight reaches 0
 * @param maxWeight the weight of the scribble-only logits for a model of one example, in [0, 1]
 */
public record FewShotBlendStage(int sufficientExampleCount, float maxWeight) implements ParameterFreeStage {
    public static final FewShotBlendStage DEFAULT = new FewShotBlendStage(6, 0.35f);

    /** Scribble-only logits reject every region without a scribble. Clamping them preserves a confident second instance. */
    private static final float MAX_SCRIBBLE_LOGIT = 5;

    @Override
    public String id() {
        return "few-shot-blend";
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        int exampleCount = state.getParameters().positiveCount();
        // A class without an ROI stage has many instances per image, of which scribbles alone would find only one.
        if (exampleCount >= sufficientExampleCount || state.getRoiPass().isEmpty()) return Predictor.IDENTITY;
        float weight = maxWeight * (sufficientExampleCount - exampleCount) / (sufficientExampleCount - 1);
        ImageFeatureContext context =
                ImageFeatureContext.of(state.getFullImagePass().colors());
        return (input, previous, _) -> {
            if (!input.hasScribbles()) return previous;
            ScribbleMaps scribbles = input.scribbles();
            GrayF32 logits =
                    FloatImageOps.clamp(ScribbleOnlyPredictor.predictLogits(context, scribbles), MAX_SCRIBBLE_LOGIT);
            return previous.withLogits(
                    "Few-shot blend", scribbles.blendNearScribbles(previous.logits(), logits, weight));
        };
    }
}

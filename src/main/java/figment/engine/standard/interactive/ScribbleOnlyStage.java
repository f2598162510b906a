package figment.engine.standard.interactive;

import figment.engine.features.ImageFeatureContext;
import figment.engine.features.OpponentColorImage;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.job.Job;

/** The first stage of an untrained model: {@link ScribbleOnlyPredictor} at the working resolution. */
public final class ScribbleOnlyStage implements ParameterFreeStage {
    @Override
    public String id() {
        return "scribbles-only";
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        ImageFeatureContext context = ImageFeatureContext.of(OpponentColorImage.of(state.getWorkingImage()));
        return (input, previous, _) ->
                previous.withLogits("Scribbles", ScribbleOnlyPredictor.predictUnaryLogits(context, input.scribbles()));
    }
}

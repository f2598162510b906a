package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.engine.features.LocalColorDistances;
import figment.engine.standard.pipeline.CoarseBoundaryMaps;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.ParameterFreeStage;
import figment.engine.standard.pipeline.Prediction;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import figment.job.Job;

/**
 * Boundary refinement without training. The unary term compares a pixel's color with the local mean foreground and
 * background colors, and mean-field iterations with an edge-aware filter smooth the result.
 */
public final class ColorBoundaryStage implements ParameterFreeStage {
    /** The coarse logits are the MRF's signed foreground probability and its unary logits, at these weights. */
    private static final float BELIEF_WEIGHT = 2.6f;

    private static final float UNARY_WEIGHT = 0.45f;

    private static final int ITERATION_COUNT = 2;
    private static final float COARSE_LOGIT_WEIGHT = 0.4f;
    private static final float COLOR_WEIGHT = 3f;
    private static final float PAIRWISE_WEIGHT = 3f;
    private static final float PAIRWISE_RADIUS = 4f;
    private static final float PAIRWISE_CONTRAST = 0.05f;

    /** Suppresses the color score where both color distances are much smaller than this. */
    private static final float COLOR_DISTANCE_EPSILON = 0.05f;

    @Override
    public String id() {
        return "color-boundary";
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        Predictor refiner = new BoundaryRefiner(state, ColorBoundaryStage::refineTile);
        return (input, previous, predictionJob) -> {
            Prediction.MrfOutput output = previous.mrfOutput().orElseThrow();
            return refiner.predict(
                    input,
                    previous.withMrfOutput(new Prediction.MrfOutput(output.cells(), reweightMaps(output.maps()))),
                    predictionJob);
        };
    }

    /** Gives the beliefs more weight than a trained model does, because the unary logits are noisier. */
    private static CoarseBoundaryMaps reweightMaps(CoarseBoundaryMaps maps) {
        GrayF32 logits = maps.logits().createSameShape();
        for (int i = 0; i < logits.data.length; i++)
            logits.data[i] = UNARY_WEIGHT * maps.unaryLogits().data[i]
                    + BELIEF_WEIGHT * (2 * maps.shapeProbability().data[i] - 1);
        return new CoarseBoundaryMaps(maps.unaryLogits(), maps.shapeProbability(), logits);
    }

    static GrayF32 refineTile(BoundaryTile tile) {
        GrayF32 logits = tile.logits();
        LocalColorDistances distances = tile.contextInput().colorDistances();
        GrayF32 colorScore = FloatImageOps.divide(
                FloatImageOps.weightedSum(distances.toBackground(), 1, distances.toForeground(), -1),
                FloatImageOps.weightedSum(distances.toBackground(), 1, distances.toForeground(), 1),
                COLOR_DISTANCE_EPSILON);
        GrayF32 unary = FloatImageOps.weightedSum(logits, COARSE_LOGIT_WEIGHT, colorScore, COLOR_WEIGHT);
        GradientCostMap.DomainTransformFilter filter =
                tile.contextInput().gradientCosts().toDomainTransformFilter(PAIRWISE_RADIUS, PAIRWISE_CONTRAST);
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            GrayF32 pairwise = filter.smooth(LogitMath.toSignedProbabilities(iteration == 0 ? unary : logits));
            logits = FloatImageOps.weightedSumInto(pairwise, unary, 1, pairwise, PAIRWISE_WEIGHT);
        }
        return logits;
    }
}

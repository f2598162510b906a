package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.features.OpponentColorImage;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import java.util.function.IntPredicate;

/**
 * Grows the misclassified region around a scribble by geodesic distance. Users click near the center of an error, so a
 * seed's budget is proportional to its distance from the predicted boundary. Growth extends to that boundary, and stops
 * at image edges and at narrow connections to another region.
 *
 * @param depth each pixel's distance to the predicted boundary, in pixels
 */
record ErrorRegionGrower(GrayF32 depth, GradientCostMap.GeodesicDistance geodesics) {
    /** The geodesic cost per pixel, and per unit color difference. Moving one pixel deeper costs 2. */
    private static final float STEP_COST = 0.3f;

    private static final float COLOR_COST = 40;

    /** A seed's budget per pixel of its depth. */
    private static final float BUDGET_PER_DEPTH = 2;

    static ErrorRegionGrower of(OpponentColorImage colors, GrayF32 logits) {
        GrayF32 toForeground = DistanceTransform.compute(logits.width, logits.height, i -> logits.data[i] > 0);
        GrayF32 toBackground = DistanceTransform.compute(logits.width, logits.height, i -> logits.data[i] <= 0);
        GrayF32 depth = FloatImageOps.weightedSum(toForeground, 1, toBackground, 1);
        GradientCostMap colorCosts = GradientCostMap.of(colors.channels().stream()
                .map(map -> FloatImageOps.blur(map, 1))
                .toArray(GrayF32[]::new));
        return new ErrorRegionGrower(
                depth,
                GradientCostMap.of(depth).addWeighted(colorCosts, COLOR_COST).toGeodesicDistance(0, STEP_COST));
    }

    /**
     * Returns, per pixel, the maximum over seeds of the budget minus the path cost. It is negative outside the grown
     * region.
     */
    GrayF32 computeRemainingBudget(IntPredicate isSeed) {
        // The geodesic cost is symmetric in depth. Adding the depth gained makes descent free and doubles the cost of
        // ascent.
        return FloatImageOps.weightedSum(
                geodesics.computeFrom(isSeed, FloatImageOps.scale(depth, -1 - BUDGET_PER_DEPTH)), -1, depth, -1);
    }
}

package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.features.OpponentColorImage;
import figment.image.Label;
import figment.image.Photo;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import figment.image.ops.StrokeRadii;
import java.util.function.IntPredicate;

/**
 * Grows each stroke's region of influence by geodesic distance, up to a range that follows the stroke's width. Image
 * edges and predicted boundaries lengthen a path, so a region tends to stay within one object. Immutable.
 */
public final class StrokeRegionGrower {
    /** A stroke's range per unit of its effective radius. A longer range corrects more, and worsens more masks. */
    private static final float RANGE_PER_RADIUS = 30;

    /** The path length that a unit change in color adds, as a fraction of the image diagonal. */
    private static final float COLOR_COST = 0.25f;

    private static final float COLOR_NOISE_FLOOR = 0.02f;

    /** The path length that a unit change in predicted probability adds, as a fraction of the image diagonal. */
    private static final float PROBABILITY_COST = 0.075f;

    /** Above 1, so that the weight stays at 1 near a stroke. */
    private static final float WEIGHT_GAIN = 1.2f;

    /** A stroke blocks farther strokes of the opposite label within this multiple of its own range. */
    private static final float BLOCKING_RANGE_FACTOR = 3;

    /** The difference between the distances to two opposite strokes at which the farther one is fully blocked. */
    private static final float BLOCKING_TRANSITION_WIDTH = 8;

    private final Size size;
    private final GradientCostMap.GeodesicDistance geodesics;

    private StrokeRegionGrower(Size size, GradientCostMap.GeodesicDistance geodesics) {
        this.size = size;
        this.geodesics = geodesics;
    }

    /** {@code baselineLogits} is the prediction without strokes, at any resolution. */
    public static StrokeRegionGrower of(Photo workingImage, GrayF32 baselineLogits) {
        OpponentColorImage colors = OpponentColorImage.of(workingImage);
        GradientCostMap colorGradients = GradientCostMap.of(colors.channels().stream()
                .map(map -> FloatImageOps.blur(map, 1))
                .toArray(GrayF32[]::new));
        GradientCostMap probabilityGradients =
                GradientCostMap.of(LogitMath.toProbabilities(FloatImageOps.resize(baselineLogits, colors.lightness())));
        float diagonal = (float) workingImage.size().diagonal();
        GradientCostMap costs = new GradientCostMap(
                computeEdgeCosts(colorGradients.horizontal(), probabilityGradients.horizontal(), diagonal),
                computeEdgeCosts(colorGradients.vertical(), probabilityGradients.vertical(), diagonal));
        return new StrokeRegionGrower(workingImage.size(), costs.toGeodesicDistance(0, 1));
    }

    private static GrayF32 computeEdgeCosts(GrayF32 colorSteps, GrayF32 probabilitySteps, float diagonal) {
        GrayF32 costs = colorSteps.createSameShape();
        for (int i = 0; i < costs.data.length; i++) {
            costs.data[i] = diagonal
                    * (COLOR_COST * Math.max(0, colorSteps.data[i] - COLOR_NOISE_FLOOR)
                            + PROBABILITY_COST * probabilitySteps.data[i]);
        }
        return costs;
    }

    /** Returns the regions of the object and background strokes in {@code trimap}, which has the full image size. */
    public StrokeInfluence computeInfluence(Trimap trimap) {
        Region foreground = growRegion(trimap, Label.OBJECT);
        Region background = growRegion(trimap, Label.BACKGROUND);
        return new StrokeInfluence(foreground.computeWeights(background), background.computeWeights(foreground));
    }

    private Region growRegion(Trimap trimap, Label label) {
        GrayF32 radii = StrokeRadii.computeEffectiveRadii(trimap, label, size);
        if (FloatImageOps.sum(radii) == 0) return new Region(radii, radii);
        IntPredicate isSeed = i -> radii.data[i] > 0;
        GrayF32 distances = geodesics.computeFrom(isSeed);
        GrayF32 distancesMinusRanges = geodesics.computeFrom(isSeed, FloatImageOps.scale(radii, -RANGE_PER_RADIUS));
        return new Region(distances, FloatImageOps.weightedSum(distances, 1, distancesMinusRanges, -1));
    }

    /**
     * The strokes of one label, as seen from each pixel.
     *
     * @param distances the geodesic distance to the nearest stroke
     * @param ranges the distance at which the influence ends; 0 if there is no stroke
     */
    private record Region(GrayF32 distances, GrayF32 ranges) {
        /** Returns weights that fall linearly with distance, and are lowered where an {@code opposite} stroke is nearer. */
        GrayF32 computeWeights(Region opposite) {
            GrayF32 weights = distances.createSameShape();
            for (int i = 0; i < weights.data.length; i++) {
                float distance = distances.data[i];
                if (distance >= ranges.data[i]) continue;
                weights.data[i] = Math.min(1, WEIGHT_GAIN * (ranges.data[i] - distance) / (ranges.data[i] + 1));
                float oppositeDistance = opposite.distances.data[i];
                if (oppositeDistance >= distance || opposite.ranges.data[i] <= 0) continue;
                float strength = Math.clamp(BLOCKING_RANGE_FACTOR - oppositeDistance / opposite.ranges.data[i], 0, 1);
                weights.data[i] *=
                        1 - strength * Math.min(1, (distance - oppositeDistance) / BLOCKING_TRANSITION_WIDTH);
            }
            return weights;
        }
    }
}

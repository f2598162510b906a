package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ScribbleMaps;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import java.util.List;

/**
 * Geodesic propagation of scribbles over a logit map. A scribble that contradicts the map flips the error region that
 * contains it ({@link ErrorRegionGrower}), and its neighborhood up to the nearest edge in the image or the map. The
 * distances computed on the way are the scribble stage's feature channels.
 */
final class ScribblePropagation {
    /** The geodesic cost of a unit change in predicted probability, relative to a unit change in color. */
    private static final float PROBABILITY_GRADIENT_COST = 0.3f;

    /** The geodesic cost per pixel. */
    private static final float STEP_COST = 0.01f;

    /** The geodesic distance at which a scribble's influence is 0.5. */
    private static final float HALF_INFLUENCE_DISTANCE = 0.1f;

    /** Converts the remaining budget of an {@link ErrorRegionGrower} to the logit of a scribble's influence. */
    private static final float LOGIT_PER_BUDGET = 0.25f;

    /** The magnitude to which a scribble with full influence moves a logit. */
    private static final float TARGET_LOGIT = 4;

    private static final float MAX_BUDGET = LogitMath.MAX_LOGIT / LOGIT_PER_BUDGET;

    static final FeatureExtractor<ScribblePropagation> FEATURES = FeatureExtractor.<ScribblePropagation>empty()
            .add("scribble.input-logit", input -> Channel.ofSignedRange(input.inputLogits, LogitMath.MAX_LOGIT))
            .add(
                    "scribble.false-negative.distance",
                    input -> Channel.ofUnitRange(FloatImageOps.sqrt(input.toFalseNegative)))
            .add(
                    "scribble.false-positive.distance",
                    input -> Channel.ofUnitRange(FloatImageOps.sqrt(input.toFalsePositive)))
            .add(
                    "scribble.false-negative.budget",
                    input -> Channel.ofSignedRange(input.falseNegativeBudget, MAX_BUDGET))
            .add(
                    "scribble.false-positive.budget",
                    input -> Channel.ofSignedRange(input.falsePositiveBudget, MAX_BUDGET))
            .addGroup(
                    listDistanceNames("color-geodesic"),
                    input ->
                            input.computeDistances(input.context.gradientCosts().toGeodesicDistance(0.02f, 0.002f)))
            .addGroup(
                    listDistanceNames("probability-geodesic"),
                    input -> input.computeDistances(input.probabilityCosts.toGeodesicDistance(0, 0.02f)))
            .add("scribble.color-posterior", ScribblePropagation::computeColorPosterior)
            .add("scribble.label.bilateral8x8", ScribblePropagation::computeLocalColorPosterior)
            .add(
                    "scribble.coverage.blur4",
                    input -> Channel.ofSignedRange(
                            FloatImageOps.blur(input.scribbles.computeSignedCoverage(), 4), 0.25f));

    private final ImageFeatureContext context;
    private final GrayF32 inputLogits;
    private final ScribbleMaps scribbles;
    private final GradientCostMap probabilityCosts;
    private final GrayF32 toFalseNegative;
    private final GrayF32 toFalsePositive;
    private final GrayF32 falseNegativeBudget;
    private final GrayF32 falsePositiveBudget;
    private final GrayF32 outputLogits;

    private ScribblePropagation(ImageFeatureContext context, GrayF32 logits, ScribbleMaps scribbles) {
        this.context = context;
        this.scribbles = scribbles;
        inputLogits = logits;
        probabilityCosts = GradientCostMap.of(LogitMath.toProbabilities(logits));
        GradientCostMap.GeodesicDistance geodesics = context.gradientCosts()
                .addWeighted(probabilityCosts, PROBABILITY_GRADIENT_COST)
                .toGeodesicDistance(0.02f, STEP_COST);
        toFalseNegative = geodesics.computeFrom(i -> scribbles.isForeground(i) && logits.data[i] < 1);
        toFalsePositive = geodesics.computeFrom(i -> scribbles.isBackground(i) && logits.data[i] > -1);
        ErrorRegionGrower grower = ErrorRegionGrower.of(context.colors(), logits);
        falseNegativeBudget = grower.computeRemainingBudget(i -> scribbles.isForeground(i) && logits.data[i] <= 0);
        falsePositiveBudget = grower.computeRemainingBudget(i -> scribbles.isBackground(i) && logits.data[i] > 0);
        outputLogits = scribbles.applyTo(correctLogits());
    }

    /** Propagates {@code scribbles} over {@code logits}. All three arguments have the same resolution. */
    static ScribblePropagation propagate(ImageFeatureContext context, GrayF32 logits, ScribbleMaps scribbles) {
        return new ScribblePropagation(context, logits, scribbles);
    }

    /** Returns the corrected logits. */
    GrayF32 getLogits() {
        return outputLogits;
    }

    private GrayF32 correctLogits() {
        GrayF32 result = inputLogits.createSameShape();
        for (int i = 0; i < result.data.length; i++) {
            float foregroundInfluence = computeInfluence(toFalseNegative.data[i], falseNegativeBudget.data[i]);
            float backgroundInfluence = computeInfluence(toFalsePositive.data[i], falsePositiveBudget.data[i]);
            float logit = inputLogits.data[i];
            result.data[i] = logit
                    + foregroundInfluence * Math.max(0, TARGET_LOGIT - logit)
                    - backgroundInfluence * Math.max(0, TARGET_LOGIT + logit);
        }
        return result;
    }

    /** Returns a weight in [0, 1] that is high near a scribble or inside its error region. */
    private static float computeInfluence(float distance, float budget) {
        float squaredRatio = distance * distance / (HALF_INFLUENCE_DISTANCE * HALF_INFLUENCE_DISTANCE);
        return Math.max(1 / (1 + squaredRatio * squaredRatio), LogitMath.sigmoid(LOGIT_PER_BUDGET * budget));
    }

    private static List<String> listDistanceNames(String metric) {
        String prefix = "scribble." + metric;
        return List.of(prefix + ".foreground", prefix + ".background", prefix + ".difference");
    }

    private List<Channel> computeDistances(GradientCostMap.GeodesicDistance geodesics) {
        GrayF32 toForeground = FloatImageOps.sqrtInPlace(geodesics.computeFrom(scribbles::isForeground));
        GrayF32 toBackground = FloatImageOps.sqrtInPlace(geodesics.computeFrom(scribbles::isBackground));
        return List.of(
                new Channel(toForeground, 0, 1.5f),
                new Channel(toBackground, 0, 1.5f),
                Channel.ofSignedRange(FloatImageOps.weightedSum(toBackground, 1, toForeground, -1), 1));
    }

    private Channel computeColorPosterior() {
        return Channel.ofUnitRange(
                context.quantization().computeForegroundPosterior(scribbles.foreground(), scribbles.background()));
    }

    private Channel computeLocalColorPosterior() {
        GrayF32 coverage = FloatImageOps.weightedSum(scribbles.foreground(), 1, scribbles.background(), 1);
        GrayF32 labels = FloatImageOps.divide(scribbles.foreground(), coverage, 1e-6f);
        return Channel.ofUnitRange(context.quantization().filterBilateral(labels, coverage, 8, 8));
    }
}

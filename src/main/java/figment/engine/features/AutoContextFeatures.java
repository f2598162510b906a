package figment.engine.features;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import java.util.List;

/**
 * Feature channels computed from the previous stage's logits (auto-context, Tu and Bai 2010), including color models
 * that those logits induce on the current image. Numbers in the names are radii or grid spacings in pixels.
 */
public final class AutoContextFeatures {
    /** Channels that move a boundary by a pixel or two: smoothed predictions and local color distances. */
    public static final FeatureExtractor<BoundaryInput> BOUNDARY = FeatureExtractor.<BoundaryInput>empty()
            .add("context.logit", input -> Channel.ofSignedRange(input.logits, LogitMath.MAX_LOGIT))
            .add("context.probability.blur2", input -> Channel.ofUnitRange(FloatImageOps.blur(input.probability, 2)))
            .add("context.logit.edge-aware8", AutoContextFeatures::smoothLogitsAlongEdges)
            .add("context.color-distance.ratio", input -> Channel.ofUnitRange(input.colorDistances.computeRatio()))
            .add(
                    "context.color-distance.foreground",
                    input -> Channel.ofUnitRange(FloatImageOps.sqrt(input.colorDistances.toForeground())))
            .add(
                    "context.color-distance.background",
                    input -> Channel.ofUnitRange(FloatImageOps.sqrt(input.colorDistances.toBackground())));

    /** {@link #BOUNDARY}, followed by global and local color posteriors, which recover thin structures. */
    public static final FeatureExtractor<Input> LOCAL = FeatureExtractor.<Input>empty()
            .addAll(BOUNDARY, Input::toBoundaryInput)
            .add("context.color-posterior", AutoContextFeatures::computeColorPosterior)
            .add("context.probability.bilateral8x8", input -> filterBilateral(input, 8, 8));

    /** Channels that add or remove whole regions: wide smoothing, distances and object-relative position. */
    private static final FeatureExtractor<Input> GLOBAL = FeatureExtractor.<Input>empty()
            .add("context.probability.blur8", input -> Channel.ofUnitRange(FloatImageOps.blur(input.probability, 8)))
            .add("context.probability.edge-aware30", AutoContextFeatures::smoothProbabilityAlongEdges)
            .add("context.signed-distance", AutoContextFeatures::computeSignedDistance)
            .add("context.signed-geodesic-distance", AutoContextFeatures::computeSignedGeodesicDistance)
            .add("context.probability.bilateral32x4", input -> filterBilateral(input, 32, 4))
            .add("context.confident-color-posterior", AutoContextFeatures::computeConfidentColorPosterior)
            .addGroup(List.of("context.position.x", "context.position.y"), AutoContextFeatures::computeObjectPosition);

    /** {@link #LOCAL}, followed by the channels with large support. */
    public static final FeatureExtractor<Input> LOCAL_AND_GLOBAL = FeatureExtractor.concatParallel(LOCAL, GLOBAL);

    private AutoContextFeatures() {}

    /** The input of {@link #BOUNDARY}, which needs no color quantization. {@code probability} is the sigmoid of {@code logits}. */
    public record BoundaryInput(
            GradientCostMap gradientCosts, LocalColorDistances colorDistances, GrayF32 logits, GrayF32 probability) {}

    /** An image and the previous stage's prediction, at the same resolution. */
    public record Input(ImageFeatureContext context, GrayF32 logits, GrayF32 probability) {
        public static Input of(ImageFeatureContext context, GrayF32 logits) {
            return new Input(context, logits, LogitMath.toProbabilities(logits));
        }

        private BoundaryInput toBoundaryInput() {
            LocalColorDistances colorDistances = LocalColorDistances.of(context.colors(), probability);
            return new BoundaryInput(context.gradientCosts(), colorDistances, logits, probability);
        }
    }

    private static Channel smoothLogitsAlongEdges(BoundaryInput input) {
        GrayF32 smoothed = input.gradientCosts.toDomainTransformFilter(8, 0.05f).smooth(input.logits);
        return Channel.ofSignedRange(smoothed, LogitMath.MAX_LOGIT);
    }

    private static Channel smoothProbabilityAlongEdges(Input input) {
        GradientCostMap.DomainTransformFilter filter =
                input.context.gradientCosts().toDomainTransformFilter(30, 0.1f);
        return Channel.ofUnitRange(filter.smooth(filter.smooth(input.probability)));
    }

    private static Channel computeColorPosterior(Input input) {
        GrayF32 background = FloatImageOps.complement(input.probability);
        return Channel.ofUnitRange(
                input.context.quantization().computeForegroundPosterior(input.probability, background));
    }

    /** Weights the color histograms by squared probabilities, so that confident pixels dominate. */
    private static Channel computeConfidentColorPosterior(Input input) {
        GrayF32 foreground = input.probability;
        GrayF32 background = FloatImageOps.complement(foreground);
        GrayF32 posterior = input.context
                .quantization()
                .computeForegroundPosterior(
                        FloatImageOps.multiply(foreground, foreground), FloatImageOps.multiply(background, background));
        return Channel.ofUnitRange(FloatImageOps.blur(posterior, 1));
    }

    private static Channel filterBilateral(Input input, int spacingX, int spacingY) {
        GrayF32 weights = input.probability.createSameShape();
        ImageMiscOps.fill(weights, 1);
        return Channel.ofUnitRange(
                input.context.quantization().filterBilateral(input.probability, weights, spacingX, spacingY));
    }

    private static Channel computeSignedDistance(Input input) {
        GrayF32 logits = input.logits;
        GrayF32 toForeground = DistanceTransform.compute(logits.width, logits.height, i -> logits.data[i] > 0);
        GrayF32 toBackground = DistanceTransform.compute(logits.width, logits.height, i -> logits.data[i] <= 0);
        return Channel.ofSignedRange(subtractSquareRoots(toBackground, toForeground), 5);
    }

    /** Compares the geodesic distances to confident background and to confident foreground. */
    private static Channel computeSignedGeodesicDistance(Input input) {
        float[] logits = input.logits.data;
        GradientCostMap.GeodesicDistance geodesics =
                input.context.gradientCosts().toGeodesicDistance(0.02f, 0.002f);
        GrayF32 toForeground = geodesics.computeFrom(i -> logits[i] > 2);
        GrayF32 toBackground = geodesics.computeFrom(i -> logits[i] < -3);
        return Channel.ofSignedRange(subtractSquareRoots(toBackground, toForeground), 1);
    }

    /** Overwrites both arguments. */
    private static GrayF32 subtractSquareRoots(GrayF32 first, GrayF32 second) {
        return FloatImageOps.weightedSum(FloatImageOps.sqrtInPlace(first), 1, FloatImageOps.sqrtInPlace(second), -1);
    }

    /** Returns the offsets from the predicted object's centroid, in standard deviations. */
    private static List<Channel> computeObjectPosition(Input input) {
        SpatialMoments moments = SpatialMoments.of(FloatImageOps.multiply(input.probability, input.probability));
        SpatialMoments.Axis x = moments.horizontal();
        SpatialMoments.Axis y = moments.vertical();
        return ImageFeatures.computePosition(
                input.probability, x.mean(), y.mean(), x.standardDeviation(), y.standardDeviation(), 4);
    }
}

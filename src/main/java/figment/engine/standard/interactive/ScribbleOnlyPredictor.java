package figment.engine.standard.interactive;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.alg.misc.ImageStatistics;
import boofcv.struct.image.GrayF32;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ScribbleMaps;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;

/**
 * Segments from scribbles alone. The unary term combines global and local color posteriors with the ratio of geodesic
 * distances to the foreground and background seeds. Regions that are disconnected from the seeds are
 * removed. As in GrabCut, the color models are refitted on each iteration, to an edge-aware average of the unary term.
 */
final class ScribbleOnlyPredictor {
    private static final int COLOR_MODEL_ITERATIONS = 3;
    private static final float MEAN_FIELD_WEIGHT = 6f;

    /** An edge-aware filter removes texture first, so that geodesic paths through it stay cheap. */
    private static final float TEXTURE_SMOOTHING_RADIUS = 3f;

    private static final float TEXTURE_SMOOTHING_CONTRAST = 0.1f;

    /** The border's seed cost rises from 0 to its maximum as background scribbles cover this fraction of the image. */
    private static final float SUFFICIENT_BACKGROUND_FRACTION = 0.1f;

    private static final int BILATERAL_GRID_SPACING = 16;

    /** The width, in pixels of confident background, that may separate a foreground region from the seeds. */
    private static final float MAX_GAP = 8f;

    /**
     * Seeds inferred from a box are kept only where their color posterior against the known background reaches this
     * value.
     */
    private static final float MIN_SEED_POSTERIOR = 0.7f;

    private final ScribbleOnlyConfig config;
    private final ImageFeatureContext context;
    private final ScribbleMaps scribbles;
    private final GradientCostMap smoothedCosts;
    private final GrayF32 border;
    private final GrayF32 backgroundSeeds;
    private final GrayF32 foregroundSeeds;
    private final GrayF32 seedCosts;
    private final boolean hasForegroundScribble;
    private final boolean hasBox;
    private final GrayF32 priorLogits;

    /** The pixels that every foreground region must be connected to; all 0 if there is no such constraint. */
    private final GrayF32 connectivitySources;

    private ScribbleOnlyPredictor(ImageFeatureContext context, ScribbleMaps scribbles, ScribbleOnlyConfig config) {
        this.config = config;
        this.context = context;
        this.scribbles = scribbles;
        GradientCostMap.DomainTransformFilter textureFilter =
                context.gradientCosts().toDomainTransformFilter(TEXTURE_SMOOTHING_RADIUS, TEXTURE_SMOOTHING_CONTRAST);
        smoothedCosts = GradientCostMap.of(
                context.colors().channels().stream().map(textureFilter::smooth).toArray(GrayF32[]::new));
        GrayF32 borderPixels = scribbles.foreground().createSameShape();
        ImageMiscOps.fillBorder(borderPixels, 1, 1);
        border = FloatImageOps.multiply(borderPixels, FloatImageOps.complement(scribbles.foreground()));
        backgroundSeeds = FloatImageOps.weightedSum(
                scribbles.background(), 1, border, config.color().borderWeight());
        hasForegroundScribble = FloatImageOps.sum(scribbles.foreground()) > 0;
        hasBox = FloatImageOps.sum(scribbles.outside()) > 0;
        GrayF32 enclosed = config.prior().usesEnclosures() && !hasForegroundScribble && !hasBox
                ? ScribbleEnclosure.findEnclosedPixels(scribbles)
                : border.createSameShape();
        foregroundSeeds = FloatImageOps.weightedSum(scribbles.foreground(), 1, inferForegroundSeeds(enclosed), 1);
        connectivitySources = hasForegroundScribble ? foregroundSeeds : enclosed;
        priorLogits = computePriorLogits();
        seedCosts = foregroundSeeds.createSameShape();
        for (int i = 0; i < foregroundSeeds.data.length; i++)
            seedCosts.data[i] =
                    scribbles.foreground().data[i] > 0 ? 0 : config.geodesic().inferredSeedCost();
    }

    /**
     * Infers seeds if there is a box or no foreground scribble. A box's seeds are always used, so that a scribble adds
     * to its result.
     */
    private GrayF32 inferForegroundSeeds(GrayF32 enclosed) {
        if (hasForegroundScribble && !hasBox) return border.createSameShape();
        GrayF32 excluded =
                FloatImageOps.sum(enclosed) > 0 ? FloatImageOps.complement(enclosed) : scribbles.background();
        GrayF32 interior = computeRelativeDepth(FloatImageOps.weightedSum(excluded, 1, border, 1));
        for (int i = 0; i < interior.data.length; i++)
            interior.data[i] = interior.data[i] > config.prior().seedDepth() ? 1 : 0;
        return hasBox ? removeBackgroundColors(interior) : interior;
    }

    private GrayF32 computePriorLogits() {
        if (!hasBox) return border.createSameShape();
        GrayF32 depth = computeRelativeDepth(FloatImageOps.weightedSum(scribbles.outside(), 1, border, 1));
        return FloatImageOps.scale(
                FloatImageOps.sqrtInPlace(depth), config.prior().boxDepthWeight());
    }

    /**
     * Removes seeds with background colors in place. The interior of a box may contain background, such as the gap
     * between legs.
     */
    private GrayF32 removeBackgroundColors(GrayF32 interior) {
        GrayF32 posterior =
                FloatImageOps.blur(context.quantization().computeForegroundPosterior(interior, backgroundSeeds), 1);
        // A threshold below the mean keeps some seeds even if all colors also occur in the background.
        double threshold = Math.min(
                MIN_SEED_POSTERIOR,
                0.99 * FloatImageOps.sum(FloatImageOps.multiply(posterior, interior)) / FloatImageOps.sum(interior));
        for (int i = 0; i < posterior.data.length; i++) if (posterior.data[i] < threshold) interior.data[i] = 0;
        return interior;
    }

    /** Returns each pixel's distance from {@code background}, divided by the maximum distance. */
    private static GrayF32 computeRelativeDepth(GrayF32 background) {
        GrayF32 depth = DistanceTransform.compute(background.width, background.height, i -> background.data[i] > 0);
        float maxDepth = Math.max(1, ImageStatistics.max(depth));
        for (int i = 0; i < depth.data.length; i++) depth.data[i] /= maxDepth;
        return depth;
    }

    /** Returns spatially regularized logits, for blending with those of a trained model. */
    static GrayF32 predictLogits(ImageFeatureContext context, ScribbleMaps scribbles) {
        return new ScribbleOnlyPredictor(context, scribbles, ScribbleOnlyConfig.FEW_SHOT).solve();
    }

    /** Returns logits for the unary potentials of a contrast-sensitive MRF. */
    static GrayF32 predictUnaryLogits(ImageFeatureContext context, ScribbleMaps scribbles) {
        ScribbleOnlyConfig config =
                FloatImageOps.sum(scribbles.outside()) > 0 ? ScribbleOnlyConfig.BOX : ScribbleOnlyConfig.SCRIBBLES;
        return new ScribbleOnlyPredictor(context, scribbles, config).solve();
    }

    private GrayF32 solve() {
        ScribbleOnlyConfig.Smoothing smoothing = config.smoothing();
        GradientCostMap.DomainTransformFilter filter =
                smoothedCosts.toDomainTransformFilter(smoothing.radius(), smoothing.contrast());
        float pseudoLabelWeight = config.color().pseudoLabelWeight();
        GrayF32 unary = computeUnaryLogits(foregroundSeeds, backgroundSeeds);
        for (int iteration = 1; iteration < COLOR_MODEL_ITERATIONS; iteration++) {
            GrayF32 estimate = smoothLogits(unary, filter);
            removeDisconnectedRegions(estimate, estimate);
            unary = computeUnaryLogits(
                    FloatImageOps.weightedSum(
                            scribbles.foreground(), 1, LogitMath.toProbabilities(estimate), pseudoLabelWeight),
                    FloatImageOps.weightedSum(
                            backgroundSeeds, 1, computeDistantBackground(estimate), pseudoLabelWeight));
        }
        GrayF32 estimate = smoothLogits(unary, filter);
        GrayF32 logits = FloatImageOps.weightedSum(
                estimate, 1 - smoothing.unaryFraction(), scribbles.applyTo(unary), smoothing.unaryFraction());
        removeDisconnectedRegions(logits, estimate);
        return logits;
    }

    /**
     * Returns background weights that exclude a margin around the foreground, since a missed part there would
     * contaminate the background color model.
     */
    private GrayF32 computeDistantBackground(GrayF32 logits) {
        GrayF32 probability = LogitMath.toProbabilities(logits);
        float margin = config.color().backgroundMargin() * (float) Math.sqrt(FloatImageOps.sum(probability));
        GrayF32 weights = DistanceTransform.compute(logits.width, logits.height, i -> logits.data[i] > 0);
        for (int i = 0; i < weights.data.length; i++)
            weights.data[i] = Math.clamp(2 * weights.data[i] / margin - 1, 0, 1 - probability.data[i]);
        return weights;
    }

    /** {@code foreground} and {@code background} are the per-pixel weights of the two color models. */
    private GrayF32 computeUnaryLogits(GrayF32 foreground, GrayF32 background) {
        GrayF32 posterior = context.quantization().computeForegroundPosterior(foreground, background);
        GrayF32 totalWeight = FloatImageOps.weightedSum(foreground, 1, background, 1);
        GrayF32 localPosterior = context.quantization()
                .filterBilateral(
                        FloatImageOps.divide(foreground, totalWeight, 1e-6f),
                        totalWeight,
                        BILATERAL_GRID_SPACING,
                        BILATERAL_GRID_SPACING);
        GradientCostMap costs = smoothedCosts.addWeighted(
                GradientCostMap.of(FloatImageOps.blur(posterior, 1)),
                config.geodesic().posteriorGradientCost());
        GrayF32 colorLogits = FloatImageOps.weightedSum(
                LogitMath.toLogits(posterior),
                config.color().globalWeight(),
                LogitMath.toLogits(localPosterior),
                config.color().localWeight());

        GrayF32 logits = FloatImageOps.weightedSum(
                colorLogits,
                1,
                computeGeodesicLogits(costs, posterior),
                config.geodesic().weight());
        return FloatImageOps.weightedSumInto(logits, logits, 1, priorLogits, 1);
    }

    /** Returns the log ratio of the geodesic distance to the background to that to the foreground. */
    private GrayF32 computeGeodesicLogits(GradientCostMap costs, GrayF32 posterior) {
        ScribbleOnlyConfig.GeodesicTerm term = config.geodesic();
        GrayF32 backgroundPosterior = FloatImageOps.complement(posterior);
        GrayF32 result = costs.addWeighted(
                        new GradientCostMap(backgroundPosterior, backgroundPosterior), term.oppositeColorCost())
                .toGeodesicDistance(term.noiseFloor(), term.stepCost())
                .computeFrom(i -> foregroundSeeds.data[i] > 0, seedCosts);
        GradientCostMap.GeodesicDistance geodesics = costs.addWeighted(
                        new GradientCostMap(posterior, posterior), term.oppositeColorCost())
                .toGeodesicDistance(term.noiseFloor(), term.stepCost());
        float[] toScribble = geodesics.computeFrom(scribbles::isBackground).data;
        float[] toBorder = geodesics.computeFrom(i -> border.data[i] > 0).data;
        float borderCost = term.inferredSeedCost()
                * (float) Math.min(
                        1,
                        FloatImageOps.sum(scribbles.background()) / (SUFFICIENT_BACKGROUND_FRACTION * toBorder.length));
        for (int i = 0; i < toBorder.length; i++) {
            float toBackground = Math.min(toScribble[i], toBorder[i] + borderCost) + term.distanceEpsilon();
            result.data[i] = LogitMath.logit(toBackground / (toBackground + result.data[i] + term.distanceEpsilon()));
        }
        return result;
    }

    /** Applies {@code filter}, then any mean-field iterations on a Potts model with {@code filter} as its kernel. */
    private GrayF32 smoothLogits(GrayF32 unary, GradientCostMap.DomainTransformFilter filter) {
        GrayF32 logits = scribbles.applyTo(
                FloatImageOps.scale(filter.smooth(unary), config.smoothing().gain()));
        for (int iteration = 0; iteration < config.smoothing().meanFieldIterations(); iteration++) {
            logits = scribbles.applyTo(FloatImageOps.weightedSum(
                    unary, 1, filter.smooth(LogitMath.toSignedProbabilities(logits)), MEAN_FIELD_WEIGHT));
        }
        return logits;
    }

    /** Lowers {@code logits} in place where background in {@code estimate} separates them from all connectivity sources. */
    private void removeDisconnectedRegions(GrayF32 logits, GrayF32 estimate) {
        if (FloatImageOps.sum(connectivitySources) == 0) return;
        GrayF32 costs = FloatImageOps.complement(LogitMath.toProbabilities(estimate));
        if (config.prior().usesEnclosures()) {
            for (int i = 0; i < costs.data.length; i++) if (scribbles.isBackground(i)) costs.data[i] = MAX_GAP;
        }
        float[] gaps = new GradientCostMap(costs, costs)
                .toGeodesicDistance(0.5f, 0)
                .computeFrom(i -> connectivitySources.data[i] > 0)
                .data;
        for (int i = 0; i < gaps.length; i++) {
            logits.data[i] = Math.max(
                    -LogitMath.MAX_LOGIT, Math.min(logits.data[i], LogitMath.MAX_LOGIT * (1 - 2 * gaps[i] / MAX_GAP)));
        }
    }
}

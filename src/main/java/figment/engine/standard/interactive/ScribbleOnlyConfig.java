package figment.engine.standard.interactive;

/** The hyperparameters of {@link ScribbleOnlyPredictor}. Weights are factors on logits. */
record ScribbleOnlyConfig(ColorTerm color, GeodesicTerm geodesic, Prior prior, Smoothing smoothing) {
    /**
     * For the unary potentials of an untrained model's MRF, without a box or a lasso. Without the mean-field iterations, a
     * region overshoots soft edges.
     */
    static final ScribbleOnlyConfig SCRIBBLES = new ScribbleOnlyConfig(
            new ColorTerm(0.5f, 0.7f, 0.2f, 0.3f, 0.3f),
            new GeodesicTerm(1.5f, 0.03f, 0.001f, 0.4f, 0.015f, 0.01f, 0.5f),
            new Prior(0.6f, 0, true),
            new Smoothing(12, 0.05f, 1, 0, 4));

    /** The same with a box or a lasso. Fitted by stochastic search on simulated input. */
    static final ScribbleOnlyConfig BOX = new ScribbleOnlyConfig(
            new ColorTerm(0.72f, 1.6f, 0.25f, 0.67f, 0.11f),
            new GeodesicTerm(2.2f, 0.023f, 0.001f, 1.2f, 0.013f, 0.012f, 0.28f),
            new Prior(0.7f, 1.2f, true),
            new Smoothing(10, 0.036f, 2.4f, 0.45f, 0));

    /** For blending with a trained model's logits. */
    static final ScribbleOnlyConfig FEW_SHOT =
            new ScribbleOnlyConfig(SCRIBBLES.color, SCRIBBLES.geodesic, new Prior(0.6f, 0, false), SCRIBBLES.smoothing);

    /**
     * The color posteriors.
     *
     * @param pseudoLabelWeight the weight of the previous estimate in the color models, where a scribble has weight 1
     * @param borderWeight the weight of the image border in the background color model
     * @param backgroundMargin the margin around the foreground that is excluded from the background color model, as a
     *     fraction of the square root of the foreground area
     */
    record ColorTerm(
            float globalWeight,
            float localWeight,
            float pseudoLabelWeight,
            float borderWeight,
            float backgroundMargin) {}

    /**
     * The log ratio of the geodesic distances to the background and foreground seeds.
     *
     * @param noiseFloor gradients below this value have no cost
     * @param stepCost the cost per pixel
     * @param posteriorGradientCost the cost per unit change of the color posterior
     * @param oppositeColorCost the cost per pixel whose color belongs to the opposite label
     * @param distanceEpsilon added to both distances before taking their ratio
     * @param inferredSeedCost the initial cost of a seed that is inferred from the border or a box
     */
    record GeodesicTerm(
            float weight,

            float noiseFloor,
            float stepCost,
            float posteriorGradientCost,
            float oppositeColorCost,
            float distanceEpsilon,
            float inferredSeedCost) {}

    /**
     * The image-independent terms.
     *
     * @param seedDepth inferred foreground seeds are farther from the background than this fraction of the maximum
     *     distance
     * @param boxDepthWeight the logit that is added at the pixel farthest from the outside of a box or a lasso
     * @param usesEnclosures whether background scribbles separate regions, and act as a lasso where nearly closed
     */
    record Prior(float seedDepth, float boxDepthWeight, boolean usesEnclosures) {}

    /**
     * The edge-aware filter that turns unary logits into the estimate that the color models are refitted to.
     *
     * @param radius the filter's radius in uniform regions, in pixels
     * @param contrast the color difference at which the filter's feedback weight is halved
     * @param gain the factor on the filtered logits
     * @param unaryFraction the weight of the unfiltered logits in the result, in [0, 1]
     */
    record Smoothing(float radius, float contrast, float gain, float unaryFraction, int meanFieldIterations) {}
}

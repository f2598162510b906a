package figment.engine.shotton;

/**
 * The distance between two patches under a weight mask (Shotton 2004, appendix C). Both metrics are computed from the
 * same five weighted sums.
 */
public enum PatchDistanceMetric {
    /** Weighted sum of squared differences. */
    SSD,
    /**
     * Weighted normalized cross-correlation. It is expressed as the squared difference of the two patches after both
     * are scaled to {@link #TYPICAL_VARIANCE} (equation C.18), so that one noise level suits both metrics.
     */
    NCC;

    static final float TYPICAL_VARIANCE = 0.01f;

    /** Added to each variance, so that a constant patch has zero correlation. */
    static final float VARIANCE_EPSILON = 1e-4f;
}

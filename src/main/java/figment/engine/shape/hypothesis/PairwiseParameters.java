package figment.engine.shape.hypothesis;

import org.jspecify.annotations.Nullable;

/**
 * The parameters of the pairwise potentials (Shotton 2004, equations 4.24 and 4.25). Differences are measured as the
 * mean squared error over the overlap.
 *
 * @param adjacencyPower λ: the exponent of the shape co-occurrence probability
 * @param shapeNoise σs: the standard deviation of mask differences
 * @param appearanceNoise σa: the standard deviation of color differences; unused without an appearance model
 * @param contourCosts the contrast-sensitive term, or null for none
 */
public record PairwiseParameters(
        double adjacencyPower,
        double shapeNoise,
        double appearanceNoise,
        @Nullable ContourCosts contourCosts) {
    /** Creates parameters without a contrast-sensitive term. */
    public PairwiseParameters(double adjacencyPower, double shapeNoise, double appearanceNoise) {
        this(adjacencyPower, shapeNoise, appearanceNoise, null);
    }
}

package figment.engine.borenstein;

import figment.image.Patch;
import figment.image.SourceRegion;

/**
 * A grayscale patch of a class image with its figure-ground mask, both resampled to {@link #SIDE} × {@link #SIDE}.
 *
 * @param anchor the rectangle it was extracted from, which is also the center of its search region
 * @param threshold θ: the minimum match score of a detection
 * @param reliability L: the likelihood ratio of detection in class and non-class images (eq. D.9)
 */
public record Fragment(
        NormalizedRectangle anchor, Patch gray, Patch mask, SourceRegion source, float threshold, float reliability) {
    static final int SIDE = 24;

    Fragment withThreshold(DetectionThreshold statistics) {
        return new Fragment(
                anchor, gray, mask, source, statistics.threshold(), (float) statistics.computeLikelihoodRatio());
    }

    Fragment withMask(Patch newMask) {
        return new Fragment(anchor, gray, newMask, source, threshold, reliability);
    }
}

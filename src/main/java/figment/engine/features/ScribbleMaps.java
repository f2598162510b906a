package figment.engine.features;

import boofcv.struct.image.GrayF32;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;

/**
 * Scribbles at a stage's resolution: the fraction of each pixel that is labeled foreground, and background.
 *
 * @param outside the part of {@code background} that is implied by lying outside a box or a lasso
 */
public record ScribbleMaps(GrayF32 foreground, GrayF32 background, GrayF32 outside) {
    /**
     * The radius around scribbles within which a blend has full or partial weight, as a fraction of the square root of
     * the image area.
     */
    private static final float INFLUENCE_RADIUS_FRACTION = 0.35f;

    public static ScribbleMaps of(Trimap trimap, Size size) {
        return new ScribbleMaps(
                trimap.computeForegroundCoverage(size),
                trimap.computeBackgroundCoverage(size),
                trimap.computeOutsideCoverage(size));
    }

    public static ScribbleMaps blank(Size size) {
        GrayF32 zeros = new GrayF32(size.width(), size.height());
        return new ScribbleMaps(zeros, zeros, zeros);
    }

    public boolean isBlank() {
        return FloatImageOps.sum(foreground) + FloatImageOps.sum(background) == 0;
    }

    public ScribbleMaps downsampleByTwo() {
        return new ScribbleMaps(
                FloatImageOps.downsampleByTwo(foreground),
                FloatImageOps.downsampleByTwo(background),
                FloatImageOps.downsampleByTwo(outside));
    }

    /** Returns foreground minus background coverage, in [-1, 1]. */
    public GrayF32 computeSignedCoverage() {
        return FloatImageOps.weightedSum(foreground, 1, background, -1);
    }

    /**
     * Returns whether foreground coverage predominates at a pixel index. Any nonzero coverage counts, so that thin
     * scribbles survive downsampling.
     */
    public boolean isForeground(int pixel) {
        return foreground.data[pixel] > background.data[pixel];
    }

    public boolean isBackground(int pixel) {
        return background.data[pixel] > foreground.data[pixel];
    }

    /**
     * Interpolates {@code map} toward {@code other}, by {@code weight} near the scribbles and falling linearly to 0 at
     * the influence radius.
     */
    public GrayF32 blendNearScribbles(GrayF32 map, GrayF32 other, float weight) {
        float[] distances =
                DistanceTransform.compute(map.width, map.height, i -> isForeground(i) || isBackground(i)).data;
        float radius = INFLUENCE_RADIUS_FRACTION * (float) Math.sqrt(distances.length);
        GrayF32 result = map.clone();
        for (int i = 0; i < distances.length; i++)
            result.data[i] += weight * Math.clamp(2 - 2 * distances[i] / radius, 0, 1) * (other.data[i] - map.data[i]);
        return result;
    }

    /** Interpolates each logit toward the saturated logit of its label, by the pixel's scribble coverage. */
    public GrayF32 applyTo(GrayF32 logits) {
        GrayF32 result = logits.createSameShape();
        float[] in = logits.data,
                out = result.data,
                foregroundCoverage = foreground.data,
                backgroundCoverage = background.data;
        for (int i = 0; i < out.length; i++)
            out[i] = in[i] * (1 - foregroundCoverage[i] - backgroundCoverage[i])
                    + LogitMath.MAX_LOGIT * (foregroundCoverage[i] - backgroundCoverage[i]);
        return result;
    }
}

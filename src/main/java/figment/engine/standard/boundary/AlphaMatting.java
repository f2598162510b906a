package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import java.util.stream.IntStream;

/**
 * Computes an alpha matte from a binary mask, for hair, fur and blur. {@link GlobalSamplingMatting} estimates alpha in
 * an unknown band around the boundary, and {@link MattingLaplacian} smooths the estimate.
 */
public final class AlphaMatting {
    /** A larger image is matted at this area, and the matte is upsampled. */
    private static final int MAX_PIXELS = 4_000_000;

    /** The radius of the unknown band, as a fraction of the image diagonal. */
    private static final double BAND_WIDTH_FRACTION = 0.005;

    /**
     * Scribbles that cover this fraction of both foreground and background are used as the trimap, in place of the
     * band.
     */
    private static final double MIN_TRIMAP_COVERAGE = 0.4;

    /** The weight of a sampled alpha with confidence 1, relative to the Laplacian. */
    private static final float DATA_TERM_WEIGHT = 0.01f;

    private AlphaMatting() {}

    public static Plane computeAlpha(Photo image, Trimap trimap, Mask mask, Job job) {
        Size size = image.size().area() > MAX_PIXELS ? image.size().withArea(MAX_PIXELS) : image.size();
        GrayF32 alpha = mask.materialize(job).computeCoverage(size);
        boolean[] unknown = findUnknownPixels(
                alpha, trimap.computeForegroundCoverage(size), trimap.computeBackgroundCoverage(size));
        Photo resizedImage = image.resize(size);
        int[] unknownPixels =
                IntStream.range(0, unknown.length).filter(i -> unknown[i]).toArray();
        GrayF32 confidence = new GlobalSamplingMatting(resizedImage, alpha, unknown).solve(unknownPixels, job);
        new MattingLaplacian(resizedImage, unknownPixels, job)
                .smooth(alpha, FloatImageOps.scale(confidence, DATA_TERM_WEIGHT), job);
        return trimap.overlayOn(new UpsampledPlane(alpha, image.size()));
    }

    private static boolean[] findUnknownPixels(GrayF32 mask, GrayF32 foreground, GrayF32 background) {
        double area = FloatImageOps.sum(mask);
        boolean isTrimap = FloatImageOps.sum(foreground) > MIN_TRIMAP_COVERAGE * area
                && FloatImageOps.sum(background) > MIN_TRIMAP_COVERAGE * (mask.data.length - area);
        double bandWidth = Math.max(2, BAND_WIDTH_FRACTION * Math.hypot(mask.width, mask.height));
        float[] toForeground = DistanceTransform.compute(mask.width, mask.height, i -> mask.data[i] >= 0.5f).data;
        float[] toBackground = DistanceTransform.compute(mask.width, mask.height, i -> mask.data[i] < 0.5f).data;
        boolean[] unknown = new boolean[mask.data.length];
        for (int i = 0; i < unknown.length; i++) {
            unknown[i] = foreground.data[i] < 1
                    && background.data[i] < 1
                    && (isTrimap || toForeground[i] + toBackground[i] <= bandWidth);
        }
        return unknown;
    }
}

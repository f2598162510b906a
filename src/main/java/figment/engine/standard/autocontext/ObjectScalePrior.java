package figment.engine.standard.autocontext;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import figment.engine.features.SpatialMoments;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.RoiTransform;
import figment.engine.training.ResampledExample;
import figment.image.Mask;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.image.ops.RunLengthRegion;
import figment.image.ops.UpsampledPlane;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The typical size of a class's object relative to its image. The trained stages are most accurate at that size, so
 * {@link RoiStage} crops each image to match it.
 *
 * @param areaFraction the median fraction of an image that the object covers
 */
record ObjectScalePrior(float areaFraction) {
    private static final String ARCHIVE_KEY = "framing";

    /**
     * A class has a scale prior if the largest connected component of its median mask has this fraction of the area.
     */
    private static final double MIN_LARGEST_COMPONENT_FRACTION = 0.7;

    /** The range of an ROI's side length, as a fraction of the image's. */
    private static final double MIN_SIDE_FRACTION = 0.3;

    private static final double MAX_SIDE_FRACTION = 1.2;

    /** An object that covers more of the image border than this is truncated, and padding would smear it. */
    private static final double MAX_BORDER_COVERAGE = 0.1;

    /** An ROI spans at least this many standard deviations of the foreground, so that it contains every instance. */
    private static final double MIN_SPAN_DEVIATIONS = 3.2;

    /** The soft threshold for the pixels that determine the ROI. */
    private static final float FOREGROUND_LOGIT = 1.5f;

    private static final float SIGMOID_GAIN = 4;

    /** Fits the prior, or returns empty if the typical mask consists of many instances. */
    static Optional<ObjectScalePrior> fit(List<ResampledExample> examples) {
        List<RunLengthRegion> regions = examples.stream()
                .map(example -> example.working().target())
                .map(target -> RunLengthRegion.of(
                        Mask.where(new UpsampledPlane(target, new Size(target.width, target.height)))))
                .filter(region -> region.area() > 0)
                .toList();
        if (regions.isEmpty()
                || computeMedian(regions, ObjectScalePrior::computeLargestComponentFraction)
                        < MIN_LARGEST_COMPONENT_FRACTION) return Optional.empty();
        return Optional.of(new ObjectScalePrior((float) computeMedian(
                regions, region -> (double) region.area() / region.imageSize().area())));
    }

    private static double computeLargestComponentFraction(RunLengthRegion region) {
        return region.findConnectedComponents().stream()
                        .mapToDouble(RunLengthRegion::area)
                        .max()
                        .orElseThrow()
                / region.area();
    }

    private static double computeMedian(List<RunLengthRegion> regions, ToDoubleFunction<RunLengthRegion> statistic) {
        return regions.stream().mapToDouble(statistic).sorted().toArray()[regions.size() / 2];
    }

    /** Returns the ROI in which the foreground of {@code logits} has the typical size. */
    RoiTransform selectRoi(GrayF32 logits, Size workingSize) {
        GrayF32 foreground = logits.createSameShape();
        for (int i = 0; i < foreground.data.length; i++)
            foreground.data[i] = LogitMath.sigmoid(SIGMOID_GAIN * (logits.data[i] - FOREGROUND_LOGIT));
        SpatialMoments moments = SpatialMoments.of(foreground);
        double sideFromArea = Math.sqrt(FloatImageOps.sum(foreground) / foreground.data.length / areaFraction);
        double sideFromSpread = MIN_SPAN_DEVIATIONS
                * Math.max(
                        moments.horizontal().standardDeviation() / foreground.width,
                        moments.vertical().standardDeviation() / foreground.height);
        double side = Math.clamp(
                Math.max(sideFromArea, sideFromSpread),
                MIN_SIDE_FRACTION,
                computeBorderCoverage(foreground) > MAX_BORDER_COVERAGE ? 1 : MAX_SIDE_FRACTION);
        return RoiTransform.centeredAt(
                moments.horizontal().mean() / foreground.width,
                moments.vertical().mean() / foreground.height,
                side,
                workingSize);
    }

    private static double computeBorderCoverage(GrayF32 foreground) {
        GrayF32 border = foreground.createSameShape();
        ImageMiscOps.fillBorder(border, 1, 1);
        return FloatImageOps.sum(FloatImageOps.multiply(border, foreground)) / FloatImageOps.sum(border);
    }

    void save(ModelArchive archive) {
        archive.put(ARCHIVE_KEY, new float[] {areaFraction});
    }

    static boolean isStoredIn(ModelArchive archive) {
        return archive.containsArray(ARCHIVE_KEY);
    }

    static ObjectScalePrior load(ModelArchive archive) {
        float areaFraction = archive.getFloats(ARCHIVE_KEY, 1)[0];
        if (areaFraction <= 0)
            throw new CorruptModelException(ARCHIVE_KEY + " must be positive, but is " + areaFraction);
        return new ObjectScalePrior(areaFraction);
    }
}

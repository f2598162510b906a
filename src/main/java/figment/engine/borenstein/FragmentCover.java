package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.image.ops.FloatImageOps;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The fragment detections that cover one image, as the sequence of steps that selected them.
 *
 * @param steps every addition and removal, in order
 */
public record FragmentCover(List<Step> steps) {
    /**
     * The weight of a figure vote relative to a ground vote. Fragments that miss a thin structure outnumber those that
     * contain it.
     */
    private static final float FIGURE_VOTE_WEIGHT = 1.4f;

    /** The ground vote added to every pixel, as a fraction of the mean total vote. */
    private static final float GROUND_PRIOR_FRACTION = 0.015f;

    /** Returns the detections in the cover after {@code stepCount} steps, in order of addition. */
    public List<FragmentDetection> getDetectionsAfter(int stepCount) {
        Set<FragmentDetection> active = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Step> appliedSteps = steps.subList(0, stepCount);
        for (Step step : appliedSteps) {
            if (step.added()) active.add(step.detection());
            else active.remove(step.detection());
        }
        return appliedSteps.stream().map(Step::detection).filter(active::remove).toList();
    }

    public List<FragmentDetection> getDetections() {
        return getDetectionsAfter(steps.size());
    }

    /**
     * Returns the weighted fraction of figure votes at each pixel of the normalized image (eq. 3.19). A detection's
     * weight falls off toward its border, and uncovered pixels are ground.
     */
    public static GrayF32 computeVoteMap(List<FragmentDetection> detections) {
        GrayF32 figure = new GrayF32(NormalizedGrayImage.SIZE.width(), NormalizedGrayImage.SIZE.height());
        GrayF32 total = figure.createSameShape();
        for (FragmentDetection detection : detections) {
            float weight = detection.computeWeight();
            detection.forEachPixel(NormalizedGrayImage.SIZE, (pixel, figureFraction, centrality) -> {
                figure.data[pixel] += weight * centrality * figureFraction * FIGURE_VOTE_WEIGHT;
                total.data[pixel] += weight * centrality * (figureFraction * FIGURE_VOTE_WEIGHT + 1 - figureFraction);
            });
        }
        return FloatImageOps.divide(
                figure,
                total,
                GROUND_PRIOR_FRACTION * FloatImageOps.sum(total) / NormalizedGrayImage.SIZE.area() + 1e-20f);
    }

    /** The addition or removal of one detection. */
    public record Step(FragmentDetection detection, boolean added) {}
}

package figment.engine.standard.quality;

import boofcv.struct.image.GrayF32;
import figment.engine.standard.pipeline.CoarsePrediction;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import java.util.List;

/** Class-independent scalar features of a coarse prediction. Each is higher for a more reliable prediction. */
final class QualityFeatures {
    /** The features, in the order of {@link #compute}. */
    static final List<String> NAMES = List.of(
            "quality.self-estimated-iou",
            "quality.iou-with-fragments",
            "quality.iou-with-first-iteration",
            "quality.fragment-self-estimated-iou",
            "quality.negative-fragment-distance",
            "quality.boundary-contrast");

    static final int COUNT = NAMES.size();

    private QualityFeatures() {}

    static double[] compute(CoarsePrediction prediction) {
        List<GrayF32> stageLogits = prediction.stageLogits();
        GrayF32 probability = LogitMath.toProbabilities(prediction.logits());
        GradientCostMap boundary = GradientCostMap.of(probability);
        GradientCostMap edges = prediction.features().context().gradientCosts();
        double boundaryLength = FloatImageOps.sum(boundary.horizontal()) + FloatImageOps.sum(boundary.vertical()) + 1;
        double contrast = dot(boundary.horizontal(), FloatImageOps.sqrt(edges.horizontal()))
                + dot(boundary.vertical(), FloatImageOps.sqrt(edges.vertical()));
        double area = FloatImageOps.sum(probability) + 1;
        return new double[] {
            computeSelfEstimatedIou(prediction.logits()),
            computeSoftIou(LogitMath.toProbabilities(stageLogits.getFirst()), probability),
            computeSoftIou(LogitMath.toProbabilities(stageLogits.get(1)), probability),
            computeSelfEstimatedIou(stageLogits.getFirst()),
            -dot(prediction.fragmentDistances(), probability) / area,
            contrast / boundaryLength
        };
    }

    /** Returns the expected intersection over the expected union of the thresholded map, if it were calibrated. */
    static double computeSelfEstimatedIou(GrayF32 logits) {
        double intersection = 0;
        double union = 1;
        for (float logit : logits.data) {
            float probability = LogitMath.sigmoid(logit);
            intersection += logit > 0 ? probability : 0;
            union += logit > 0 ? 1 : probability;
        }
        return intersection / union;
    }

    /** Returns the Tanimoto coefficient of two probability maps. */
    static double computeSoftIou(GrayF32 first, GrayF32 second) {
        double intersection = dot(first, second);
        return intersection / (dot(first, first) + dot(second, second) - intersection + 1);
    }

    private static double dot(GrayF32 first, GrayF32 second) {
        return FloatImageOps.sum(FloatImageOps.multiply(first, second));
    }
}

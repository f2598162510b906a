package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import java.util.List;
import java.util.stream.Stream;

/**
 * The features and logits of one image at the coarse resolution.
 *
 * @param stageLogits the logits of the fragment votes, followed by those of each auto-context stage
 * @param fragmentDistances per pixel, the descriptor distance to the nearest large fragment
 */
public record CoarsePrediction(CoarseFeatures features, List<GrayF32> stageLogits, GrayF32 fragmentDistances) {
    /** Returns the most recent logit map. */
    public GrayF32 logits() {
        return stageLogits.getLast();
    }

    /** Appends the logits of one more stage. */
    public CoarsePrediction withLogits(GrayF32 logits) {
        List<GrayF32> extended =
                Stream.concat(stageLogits.stream(), Stream.of(logits)).toList();
        return new CoarsePrediction(features, extended, fragmentDistances);
    }
}

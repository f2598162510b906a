package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import figment.engine.mrf.Beliefs;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.image.Plane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The accumulated output of the stages that have run on one image and one {@link UserInput}.
 *
 * @param stageLogits the logit maps in stage order, each at its stage's resolution
 * @param expectedIou the estimated IoU of the final mask, if the model has a quality stage
 * @param mrfOutput present after the MRF stage
 * @param probability the full-resolution foreground probability, present after the boundary stage
 */
public record Prediction(
        List<StageLogits> stageLogits,
        OptionalDouble expectedIou,
        Optional<MrfOutput> mrfOutput,
        Optional<Plane> probability) {
    /** The input of the first stage. */
    public static final Prediction EMPTY =
            new Prediction(List.of(), OptionalDouble.empty(), Optional.empty(), Optional.empty());

    /** Returns the most recent logit map. */
    public GrayF32 logits() {
        return stageLogits.getLast().logits();
    }

    /** Appends a logit map, which the inspector shows under {@code displayName}. */
    public Prediction withLogits(String displayName, GrayF32 logits) {
        List<StageLogits> extended = new ArrayList<>(stageLogits);
        extended.add(new StageLogits(displayName, logits));
        return new Prediction(List.copyOf(extended), expectedIou, mrfOutput, probability);
    }

    public Prediction withExpectedIou(double iou) {
        return new Prediction(stageLogits, OptionalDouble.of(iou), mrfOutput, probability);
    }

    public Prediction withMrfOutput(MrfOutput output) {
        return new Prediction(stageLogits, expectedIou, Optional.of(output), probability);
    }

    public Prediction withProbability(Plane plane) {
        return new Prediction(stageLogits, expectedIou, mrfOutput, Optional.of(plane));
    }

    /** The logit map of one stage. */
    public record StageLogits(String displayName, GrayF32 logits) {}

    /** The MRF over the grid cells, and the maps rendered from its beliefs. */
    public record MrfOutput(CellMrfResult cells, CoarseBoundaryMaps maps) {
        public static MrfOutput of(CellMrfResult cells, GrayF32 unaryLogits, Beliefs beliefs) {
            return new MrfOutput(cells, CoarseBoundaryMaps.of(unaryLogits, cells.computeShapeMap(beliefs)));
        }

        /** Renders the same MRF under other beliefs, such as those of an earlier iteration. */
        public MrfOutput withBeliefs(Beliefs beliefs) {
            return of(cells, maps.unaryLogits(), beliefs);
        }
    }
}

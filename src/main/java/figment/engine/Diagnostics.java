package figment.engine;

import figment.engine.borenstein.FragmentCover;
import figment.engine.mrf.Beliefs;
import figment.engine.standard.fragment.FragmentVote;
import figment.image.Plane;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * The intermediate results behind one {@link Segmentation}, for viewers and ablation studies. A method overrides those
 * that it has. Unlike the segmentation itself, they may change from one release to the next.
 */
public interface Diagnostics {
    /** The diagnostics of a method with no intermediate results. */
    Diagnostics NONE = new Diagnostics() {};

    /** Returns the output of each stage in pipeline order. */
    default List<StageOutput> listStageOutputs() {
        return List.of();
    }

    /** Returns the training image regions that voted on a grid cell, by descending weight. */
    default List<FragmentVote> listVotes(int cell) {
        return List.of();
    }

    /** Returns the fragment detections that cover the image. */
    default Optional<FragmentCover> findCover() {
        return Optional.empty();
    }

    /**
     * Recomputes the segmentation from other beliefs on {@link Segmentation#cells}, such as an earlier iteration's.
     *
     * @throws IllegalStateException if the segmentation has no cells
     */
    default Segmentation segmentWithBeliefs(Beliefs beliefs, Job job) {
        throw new IllegalStateException("the segmentation has no MRF that beliefs could apply to");
    }

    /** The foreground probability after one stage. */
    record StageOutput(String name, Plane probability) {}
}

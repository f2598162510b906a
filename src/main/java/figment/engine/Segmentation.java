package figment.engine;

import figment.engine.shape.hypothesis.CellMrfResult;
import figment.image.Mask;
import figment.image.Plane;
import figment.job.Job;
import java.util.Optional;
import java.util.OptionalDouble;

/** The result of segmenting one image. Immutable. */
public interface Segmentation {
    /** Returns the foreground probability at full resolution, scaled to [0, 255]. */
    Plane probability();

    /** Returns the probability thresholded at 0.5. */
    default Mask mask() {
        return Mask.where(probability());
    }

    /**
     * Computes the alpha matte, scaled to [0, 255]. This can take much longer than the mask, and is meant for export.
     */
    default Plane alpha(Job job) {
        return probability();
    }

    /** Returns the estimated IoU of the mask, if the model can estimate it. */
    default OptionalDouble confidence() {
        return OptionalDouble.empty();
    }

    /** Returns the MRF over the grid cells, with its hypotheses and beliefs, if the method has one. */
    default Optional<CellMrfResult> cells() {
        return Optional.empty();
    }

    /** Returns the intermediate results, for viewers. */
    default Diagnostics diagnostics() {
        return Diagnostics.NONE;
    }
}

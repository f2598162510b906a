package figment.project.workflow;

import figment.engine.Model;
import figment.image.Mask;
import figment.image.RunLengthMask;
import java.lang.ref.WeakReference;
import java.util.OptionalDouble;

/** One model's predicted mask for an image, run-length encoded. */
public final class CachedPrediction {
    private final String inputHash;
    private final RunLengthMask mask;
    private final OptionalDouble confidence;

    /** Weak, so that a stale prediction does not keep its model in memory. */
    private final WeakReference<Model> model;

    CachedPrediction(String inputHash, RunLengthMask mask, OptionalDouble confidence, Model model) {
        this.inputHash = inputHash;
        this.mask = mask;
        this.confidence = confidence;
        this.model = new WeakReference<>(model);
    }

    /** Returns the mask at the image's full size. */
    public Mask mask() {
        return Mask.where(mask);
    }

    /** Returns the model's expected IoU, if it estimates one. */
    public OptionalDouble confidence() {
        return confidence;
    }

    public boolean isPredictedBy(Model other) {
        return model.refersTo(other);
    }

    /** Returns the hash of the image and strokes that were the input. */
    String inputHash() {
        return inputHash;
    }
}

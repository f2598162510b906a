package figment.studio.model;

import figment.engine.Segmentation;
import figment.engine.mrf.Beliefs;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.image.Mask;
import figment.job.Job;
import java.util.Optional;

/**
 * A mask for display, with the model output behind it. Not a record, because property listeners call {@code equals},
 * and comparing masks reads every pixel.
 */
public final class DisplayedSegmentation {
    private final Mask mask;
    private final Optional<Segmentation> segmentation;
    private final Optional<Beliefs> beliefs;

    public DisplayedSegmentation(Mask mask, Optional<Segmentation> segmentation) {
        this(mask, segmentation, segmentation.flatMap(Segmentation::cells).map(CellMrfResult::beliefs));
    }

    private DisplayedSegmentation(Mask mask, Optional<Segmentation> segmentation, Optional<Beliefs> beliefs) {
        this.beliefs = beliefs;
        this.mask = mask;
        this.segmentation = segmentation;
    }

    /** Recomputes the mask of {@code segmentation} from other beliefs. */
    static DisplayedSegmentation fromBeliefs(Segmentation segmentation, Beliefs beliefs, Job job) {
        Segmentation recomputed = segmentation.diagnostics().segmentWithBeliefs(beliefs, job);
        return new DisplayedSegmentation(recomputed.mask(), Optional.of(recomputed), Optional.of(beliefs));
    }

    /** Returns the edited or accepted mask if there is one, which may differ from the segmentation's mask. */
    public Mask mask() {
        return mask;
    }

    /** Returns the model output. Empty while a stored mask is displayed and inference has not finished. */
    public Optional<Segmentation> segmentation() {
        return segmentation;
    }

    /** Returns the beliefs that produced the segmentation, if it has grid cells. */
    public Optional<Beliefs> beliefs() {
        return beliefs;
    }

    /** Returns the placeholder text of a viewer that has no grid cells to display. */
    public static String describeMissingCells(Optional<DisplayedSegmentation> result) {
        Optional<Segmentation> segmentation = result.flatMap(DisplayedSegmentation::segmentation);
        if (segmentation.isEmpty() || segmentation.get().cells().isPresent())
            return "Waiting for the model to segment an image.";
        if (segmentation.get().diagnostics().findCover().isPresent())
            return "This method places fragments and has no grid cells. The Inspect tool (I) steps through them.";
        if (!segmentation.get().diagnostics().listStageOutputs().isEmpty())
            return "This model is a convolutional network, which has no grid cells and no belief propagation.";
        return "Grid cells appear once Figment has trained on a mask, or you paint on the object.";
    }
}

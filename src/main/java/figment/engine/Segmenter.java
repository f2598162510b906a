package figment.engine;

import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.job.Job;
import java.util.List;

/** A model prepared for one image. Immutable: each result depends only on the arguments of {@link #segment}. */
public interface Segmenter {
    /**
     * Segments the image.
     *
     * @param trimap the scribbles, at the image's size; they override the pins
     * @param pins patch constraints; a later one overrides an earlier one
     */
    Segmentation segment(Trimap trimap, List<PatchConstraint> pins, Job job);
}

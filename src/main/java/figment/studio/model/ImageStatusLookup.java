package figment.studio.model;

import figment.format.NamedFile;
import figment.project.AnnotationStatus;
import java.util.OptionalDouble;

/** The per-image values by which an {@link ImageListQuery} filters and sorts. */
public interface ImageStatusLookup {
    AnnotationStatus getStatus(NamedFile entry);

    /**
     * Returns the expected IoU of the image's prediction, in [0, 1], or empty if unknown. It is rounded to a whole
     * percent, so that sorting and thresholds agree with the displayed value.
     */
    OptionalDouble getConfidence(NamedFile entry);
}

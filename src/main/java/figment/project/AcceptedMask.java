package figment.project;

import figment.image.Mask;
import java.util.OptionalDouble;

/**
 * An accepted mask and how it was accepted.
 *
 * @param status {@code CHECKED}, {@code IMPORTED} or {@code BULK}
 * @param confidence the model's expected IoU, for a mask accepted in bulk
 */
public record AcceptedMask(Mask mask, AnnotationStatus status, OptionalDouble confidence) {
    public AcceptedMask {
        if (!status.isAccepted())
            throw new IllegalArgumentException("status must be an accepted status, but is " + status);
    }
}

package figment.engine.spi;

import figment.engine.Segmentation;
import figment.image.Mask;
import figment.image.Plane;

/** The result of an untrained model without scribbles. */
public record EmptySegmentation(Mask mask) implements Segmentation {
    @Override
    public Plane probability() {
        return mask;
    }
}

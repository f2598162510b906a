package figment.dev.sample;

import figment.image.Mask;
import figment.image.Photo;

/** A rendered image, and the mask of pixels that its objects cover by at least half. */
public record Rendering(Photo image, Mask mask) {}

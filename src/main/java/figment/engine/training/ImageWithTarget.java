package figment.engine.training;

import boofcv.struct.image.GrayF32;
import figment.image.Photo;

/** An image and its soft ground-truth mask: the foreground fraction of each pixel, in [0, 1]. */
public record ImageWithTarget(Photo image, GrayF32 target) {}

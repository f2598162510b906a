package figment.engine;

import figment.image.Mask;
import figment.image.Photo;

/** An example whose image and mask are held in memory. */
record InMemoryExample(String id, Photo image, Mask mask) implements Example {}

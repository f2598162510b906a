package figment.engine;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.Trimap;
import java.util.Optional;

/** An in-memory example of which only the painted pixels are labeled. */
record StrokeExample(String id, Photo image, Trimap trimap) implements Example {
    @Override
    public Mask mask() {
        return trimap.getForeground();
    }

    @Override
    public Optional<Trimap> strokes() {
        return Optional.of(trimap);
    }
}

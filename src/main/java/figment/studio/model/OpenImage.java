package figment.studio.model;

import figment.format.NamedFile;
import figment.image.Photo;

/** The image on the canvas. Not a record, because property listeners would compare all pixels on each change. */
public final class OpenImage {
    private final NamedFile entry;
    private final Photo image;

    public OpenImage(NamedFile entry, Photo image) {
        this.entry = entry;
        this.image = image;
    }

    public NamedFile entry() {
        return entry;
    }

    public Photo image() {
        return image;
    }
}

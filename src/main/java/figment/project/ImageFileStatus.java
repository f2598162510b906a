package figment.project;

import figment.format.FileException;
import figment.format.NamedFile;

/** Whether an image file still has the content that was annotated. Its annotation is kept in every case. */
public enum ImageFileStatus {
    PRESENT,
    /** The content hash differs. The image is excluded from training and export until its mask is accepted again. */
    CHANGED,
    MISSING;

    /** Returns the error for using an image whose status is not {@code PRESENT}. */
    public FileException toException(NamedFile image) {
        return new FileException(
                image.file(),
                this == MISSING
                        ? "is missing"
                        : "has changed since its mask was made; accept the mask again, or restore the image");
    }
}

package figment.format.dataset;

import figment.format.NamedFile;
import figment.format.codec.ImageExtensions;

/**
 * The name by which a mask, trimap or annotation is paired with an image. Equality is by identity, so that duplicate
 * records of one file stay distinct.
 */
final class MaskName {
    private final NamedFile file;
    private final String directory;

    MaskName(NamedFile file) {
        this(file, "");
    }

    /**
     * @param container the relative path, without extension, of the file that contains this record, or an empty string.
     *     It counts as a parent directory, so that {@code instances_val.json} refers to the images in {@code val/}.
     */
    MaskName(NamedFile file, String container) {
        this.file = file;
        this.directory = (container.isEmpty() ? "" : container + "/") + NameWords.getDirectory(file.name());
    }

    NamedFile getFile() {
        return file;
    }

    String getDirectory() {
        return directory;
    }

    String getBaseName() {
        return NameWords.getBaseName(file);
    }

    /** Returns whether the name is an image's file name, as in {@code a.jpg.png}. Then no other name matches it. */
    boolean isImageFileName() {
        return ImageExtensions.isImage(getBaseName());
    }
}

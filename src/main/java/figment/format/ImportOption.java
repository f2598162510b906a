package figment.format;

/** An import parameter that cannot always be inferred from the files. */
public enum ImportOption {
    /** The TIFF page or animation frame to read, counted from 1. */
    PAGE,
    /** The TIFF channel to read, counted from 1, {@code rgb} or {@code all}. */
    CHANNEL,
    /** The foreground class in multi-class annotations: a name, a pixel value or {@link Reading#ALL_LABELS}. */
    LABEL,
    /** The foreground color of binary masks: {@code white} or {@code black}. */
    OBJECT,
    /** The meaning of a label image's values: {@code classes}, {@code instances} or {@code coverage}. */
    MASK_VALUES,
    /** The frame in which the masks of images with an EXIF orientation were drawn: {@code upright} or {@code stored}. */
    MASK_ORIENTATION,
    /** The mapping from trimap values to labels: {@code matting}, {@code opencv}, {@code pet} or {@code voc}. */
    CONVENTION
}

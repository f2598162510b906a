package figment.engine.borenstein;

/** The match score between a fragment and an image window. */
public enum FragmentSimilarityMetric {
    /** The absolute NCC of the whole fragment (eq. 3.9). Requires no mask. */
    ABSOLUTE_NCC,
    /** The NCC of the figure pixels, plus the agreement of image edges with the mask contour (eq. 3.14). */
    MASKED_NCC_AND_EDGE
}

package figment.studio.model;

/** The canvas's rendering modes for a segmentation. */
public enum MaskView {
    TINT("Tint", "The object is tinted and outlined.", 0.35),
    CONTOUR("Contour", "The line is the mask's contour.", 1),
    CUT_OUT("Cut-out", "A checkerboard covers the background.", 0.9),
    PROBABILITY("Probability", "The predicted probability that a pixel is object.", 0.75),
    UNCERTAINTY("Uncertainty", "Where the predicted probability is near 0.5.", 0.85),
    TRIMAP("Trimap", "Your strokes, as the model receives them.", 0.85),
    APPEARANCE("Generated appearance", "The image as rendered from each cell's argmax hypothesis.", 1),
    ERRORS("Errors", "Where the prediction differs from the accepted mask.", 0.8);

    private final String title;
    private final String description;
    private final double defaultOpacity;

    MaskView(String title, String description, double defaultOpacity) {
        this.title = title;
        this.description = description;
        this.defaultOpacity = defaultOpacity;
    }

    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    double defaultOpacity() {
        return defaultOpacity;
    }
}

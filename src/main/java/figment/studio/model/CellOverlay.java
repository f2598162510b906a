package figment.studio.model;

/** Canvas overlays for the grid cells in one iteration. They can be combined, and are drawn in declaration order. */
public enum CellOverlay {
    SHAPES("Shapes", "orange: object", "Each cell's argmax shape: orange is object, blue is background."),
    ENTROPY("Entropy", "bright: high entropy", "The brighter a cell, the higher the entropy of its belief."),
    CHANGES("Changes", "yellow: argmax changed", "Yellow frames: the cells whose argmax changed in this iteration."),
    MESSAGES(
            "Messages",
            "arrows: messages",
            "Arrows: the messages that change a belief most. Thicker means a larger change.");

    private final String title;
    private final String shortDescription;
    private final String description;

    CellOverlay(String title, String shortDescription, String description) {
        this.shortDescription = shortDescription;
        this.title = title;
        this.description = description;
    }

    public String title() {
        return title;
    }

    public String description() {
        return description;
    }

    /** Returns the text for the legend. */
    public String shortDescription() {
        return shortDescription;
    }
}

package figment.project;

import com.fasterxml.jackson.annotation.JsonValue;

/** What the strokes on a project's unaccepted images apply to. */
public enum StrokeScope {
    /**
     * Without an accepted object mask, strokes train the model if they lie on several separate objects. With one, they
     * train it if its pipeline supports sparse labels.
     */
    AUTOMATIC("automatic"),
    /** Strokes segment the painted object in their own image, and never train the model. */
    PAINTED_OBJECT("painted-object"),
    /** Strokes train the model, which finds similar objects in every image. */
    SIMILAR_OBJECTS("similar-objects");

    private final String id;

    StrokeScope(String id) {
        this.id = id;
    }

    /** Returns the name in project files. */
    @JsonValue
    public String id() {
        return id;
    }
}

package figment.project;

import com.fasterxml.jackson.annotation.JsonValue;

/** An image's position in the annotation workflow. */
public enum AnnotationStatus {
    /** The mask is the model's prediction. */
    PREDICTED("proposed"),
    /** The mask is a draft: edited by the user, but not accepted. */
    EDITED("edited"),
    /** Reviewed and accepted by the user. */
    CHECKED("checked"),
    /** Accepted as imported from a file. */
    IMPORTED("imported"),
    /** Accepted in bulk, unchecked. */
    BULK("bulk"),
    /** Excluded from training and export. */
    SKIPPED("skipped");

    private final String id;

    AnnotationStatus(String id) {
        this.id = id;
    }

    public boolean needsReview() {
        return this == PREDICTED || this == EDITED;
    }

    public boolean isAccepted() {
        return isChecked() || this == BULK;
    }

    /** Whether a mask with this status is trusted as ground truth, and so used for training. */
    public boolean isChecked() {
        return this == CHECKED || this == IMPORTED;
    }

    /** Returns the name in project files and exports. */
    @JsonValue
    public String id() {
        return id;
    }
}

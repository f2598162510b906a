package figment.image;

/** The label of a trimap pixel. */
public enum Label {
    BACKGROUND(0),
    /** Background only because it is outside every box and lasso; a later box or lasso can reset it to unknown. */
    OUTSIDE(64),
    UNKNOWN(128),
    OBJECT(255);

    private final int value;

    Label(int value) {
        this.value = value;
    }

    /** Returns the value, in [0, 255], that encodes this label in a trimap. */
    public int value() {
        return value;
    }
}

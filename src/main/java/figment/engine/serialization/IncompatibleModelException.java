package figment.engine.serialization;

/** Thrown when a valid archive has a revision, stage or feature channel that this version would misinterpret. */
public final class IncompatibleModelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message is a predicate, to follow the file's name. {@code difference} names the stored and expected values. */
    public IncompatibleModelException(String difference) {
        super("was trained by another version of Figment: " + difference + "; retrain it from its masks");
    }
}

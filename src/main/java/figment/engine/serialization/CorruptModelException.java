package figment.engine.serialization;

/** Thrown when an entry of a model archive is missing or invalid. */
public final class CorruptModelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CorruptModelException(String message) {
        super(message);
    }
}

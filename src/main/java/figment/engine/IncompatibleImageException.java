package figment.engine;

/** Thrown when an image lacks the channels that a model was trained on. */
public final class IncompatibleImageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public IncompatibleImageException(String message) {
        super(message);
    }
}

package figment.engine;

/**
 * Thrown when the examples do not meet a method's training requirements. The message tells the user what is missing.
 */
public final class CannotLearnException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CannotLearnException(String message) {
        super(message);
    }
}

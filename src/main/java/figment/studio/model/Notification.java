package figment.studio.model;

import java.util.Optional;

/** A message to the user, with at most one action. */
public record Notification(Severity severity, String text, Optional<Action> action) {
    /** Whether the notification expires automatically. Others stay visible until dismissed. */
    public boolean isTransient() {
        return isInformational() && action.isEmpty();
    }

    public boolean isInformational() {
        return severity == Severity.INFORMATION;
    }

    /** Severity level. The lowercase constant name is a CSS style class. */
    public enum Severity {
        INFORMATION,
        WARNING,
        ERROR
    }

    /** A button on a notification. */
    public record Action(String label, Runnable callback) {}
}

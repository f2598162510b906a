package figment.studio.controller;

import figment.engine.CannotLearnException;
import figment.engine.serialization.CorruptModelException;
import figment.format.FileException;
import figment.studio.model.Notification;
import figment.studio.model.Notification.Severity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Maintains the list of visible notifications, and converts exceptions to user-facing messages. */
public final class NotificationController {
    private static final int MAX_NOTIFICATION_COUNT = 4;

    private final ObservableList<Notification> notifications = FXCollections.observableArrayList();
    private final ObservableList<Notification> readOnlyNotifications =
            FXCollections.unmodifiableObservableList(notifications);

    NotificationController() {}

    ObservableList<Notification> getNotifications() {
        return readOnlyNotifications;
    }

    public void showInfo(String text) {
        showNotification(new Notification(Severity.INFORMATION, text, Optional.empty()));
    }

    /** Shows information with a button. It stays visible until it is used or dismissed. */
    public void showInfoWithAction(String text, String buttonLabel, Runnable action) {
        showNotification(new Notification(
                Severity.INFORMATION, text, Optional.of(new Notification.Action(buttonLabel, action))));
    }

    public void showWarning(String text) {
        showNotification(new Notification(Severity.WARNING, text, Optional.empty()));
    }

    /** Shows {@code failure} as an error, unless it is a {@link CancellationException}. */
    public void showFailure(Throwable failure) {
        if (failure instanceof CancellationException) return;
        showNotification(new Notification(Severity.ERROR, describeFailure(failure), Optional.empty()));
    }

    /** Replaces any notification with the same text, and evicts the oldest one if the list is full. */
    void showNotification(Notification notification) {
        dismissMatching(notification.text()::equals);
        if (notifications.size() == MAX_NOTIFICATION_COUNT) notifications.removeFirst();
        notifications.add(notification);
    }

    boolean hasMatching(Predicate<String> textPredicate) {
        return notifications.stream().map(Notification::text).anyMatch(textPredicate);
    }

    public void dismiss(Notification notification) {
        notifications.remove(notification);
    }

    public void dismissMatching(Predicate<String> textPredicate) {
        notifications.removeIf(notification -> textPredicate.test(notification.text()));
    }

    void dismissAll() {
        notifications.clear();
    }

    /** Returns a user-facing message for {@code failure}. Logs the stack trace of an unexpected exception type. */
    public static String describeFailure(Throwable failure) {
        return switch (failure) {
            case FileException e -> String.valueOf(e.getMessage());
            case CannotLearnException e -> "Figment cannot train yet: " + e.getMessage() + ".";
            case CorruptModelException e -> "The model is corrupt: " + e.getMessage() + ".";
            case UncheckedIOException e when e.getCause() != null -> describeFailure(e.getCause());
            case IOException e ->
                "A file could not be read or written: " + e.getMessage()
                        + ". Check that its directory exists, has free space and is writable.";
            case OutOfMemoryError _ -> "This " + FileException.describeOutOfMemory() + ".";
            default -> {
                System.getLogger("figment").log(System.Logger.Level.ERROR, "unexpected failure", failure);
                yield "Internal error (" + failure + "). Undo or try again; the terminal has the stack trace.";
            }
        };
    }
}

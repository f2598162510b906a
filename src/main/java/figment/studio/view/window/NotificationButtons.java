package figment.studio.view.window;

import atlantafx.base.theme.Styles;
import figment.studio.controller.NotificationController;
import figment.studio.model.Notification;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.Icon;
import java.util.Optional;
import javafx.scene.Node;

/** Creates a notification's action and dismiss buttons. Both dismiss the notification. */
final class NotificationButtons {
    private NotificationButtons() {}

    static Optional<Node> createActionButton(Notification notification, NotificationController notificationController) {
        return notification.action().map(action -> {
            Node button = CommandControls.createButton(Command.of(action.label(), () -> {
                notificationController.dismiss(notification);
                action.callback().run();
            }));
            button.getStyleClass().add(Styles.SMALL);
            return button;
        });
    }

    static Node createDismissButton(Notification notification, NotificationController notificationController) {
        return CommandControls.createIconButton(
                Command.of("Dismiss", () -> notificationController.dismiss(notification))
                        .withIcon(Icon.CROSS));
    }
}

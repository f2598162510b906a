package figment.studio.view.window;

import figment.studio.controller.NotificationController;
import figment.studio.model.Notification;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.PanelControls;
import javafx.animation.PauseTransition;
import javafx.beans.InvalidationListener;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/** Shows the latest informational notification beside the menus, where it neither covers nor shifts other controls. */
final class InlineNotificationBar extends HBox {
    private static final Duration DISPLAY_DURATION = Duration.seconds(9);

    private final NotificationController notificationController;

    InlineNotificationBar(ObservableList<Notification> notifications, NotificationController notificationController) {
        this.notificationController = notificationController;
        setId("inline-notification");
        setMinSize(0, 0);
        setPrefHeight(0);
        PanelControls.setDisplayed(this, false);
        notifications.addListener((ListChangeListener<Notification>) change -> {
            while (change.next())
                change.getAddedSubList().stream()
                        .filter(Notification::isTransient)
                        .forEach(this::scheduleDismissal);
        });
        notifications.addListener((InvalidationListener) _ -> {
            getChildren().clear();
            notifications.reversed().stream()
                    .filter(Notification::isInformational)
                    .findFirst()
                    .ifPresent(this::show);
            PanelControls.setDisplayed(this, !getChildren().isEmpty());
        });
    }

    private void show(Notification notification) {
        Label text = CommandControls.withDescription(
                new Label(notification.text()), notification.text(), notification.text());
        text.setWrapText(true);
        text.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        getChildren().add(text);
        NotificationButtons.createActionButton(notification, notificationController)
                .ifPresent(getChildren()::add);
        getChildren().add(NotificationButtons.createDismissButton(notification, notificationController));
    }

    private void scheduleDismissal(Notification notification) {
        PauseTransition timer = new PauseTransition(DISPLAY_DURATION);
        timer.setOnFinished(_ -> {
            if (isHover()) timer.playFromStart();
            else notificationController.dismiss(notification);
        });
        timer.play();
    }
}

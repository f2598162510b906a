package figment.studio.view.window;

import figment.studio.controller.NotificationController;
import figment.studio.model.Notification;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Icon;
import java.util.Locale;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows warnings and errors as cards in a corner of the window. They never take the focus or block input. */
final class NotificationStack extends VBox {
    private final NotificationController notificationController;

    /** Strong reference, because the source list holds a filtered list only weakly. */
    @SuppressWarnings("FieldCanBeLocal")
    private final ObservableList<Notification> displayedNotifications;

    NotificationStack(StudioModel model, NotificationController notificationController) {
        this.notificationController = notificationController;
        getStyleClass().add("notification-stack");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setPickOnBounds(false);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        displayedNotifications = model.getNotifications().filtered(notification -> !notification.isInformational());
        displayedNotifications.addListener((ListChangeListener<Notification>) change -> {
            while (change.next()) {
                getChildren().remove(change.getFrom(), change.getFrom() + change.getRemovedSize());
                getChildren()
                        .addAll(
                                change.getFrom(),
                                change.getAddedSubList().stream()
                                        .map(this::createCard)
                                        .toList());
            }
        });
    }

    private Node createCard(Notification notification) {
        Label text = new Label(notification.text());
        text.setWrapText(true);
        text.setMinHeight(USE_PREF_SIZE);
        VBox body = new VBox(8, text);
        HBox.setHgrow(body, Priority.ALWAYS);
        NotificationButtons.createActionButton(notification, notificationController)
                .ifPresent(body.getChildren()::add);
        Icon icon = notification.severity() == Notification.Severity.ERROR ? Icon.ERROR : Icon.WARNING;
        HBox card = new HBox(
                icon.createNode(), body, NotificationButtons.createDismissButton(notification, notificationController));
        card.getStyleClass()
                .addAll("notification-card", notification.severity().name().toLowerCase(Locale.ROOT));
        return card;
    }
}

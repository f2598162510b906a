package figment.studio.view.window;

import figment.project.AnnotationStatus;
import figment.project.ImageFileStatus;
import figment.studio.view.control.Icon;
import javafx.scene.control.Label;

/** Shows an image's annotation status as text and an icon, so that it does not depend on color alone. */
final class StatusBadge extends Label {
    StatusBadge() {
        setMinWidth(USE_PREF_SIZE);
    }

    void show(AnnotationStatus status) {
        switch (status) {
            case PREDICTED -> show("To do", Icon.TO_DO, "to-do");
            case EDITED -> show("Edited", Icon.EDITED, "edited");
            case CHECKED -> show("Accepted", Icon.ACCEPTED, "accepted");
            case IMPORTED -> show("Imported", Icon.ACCEPTED, "accepted");
            case BULK -> show("In bulk", Icon.BULK_ACCEPTED, "accepted");
            case SKIPPED -> show("Skipped", Icon.SKIPPED, "to-do");
        }
    }

    void showUnreadable() {
        show("Unreadable", Icon.PROBLEM, "edited");
    }

    /** Replaces the annotation status with the file status if the file is missing or changed. */
    void showFileStatus(ImageFileStatus fileStatus) {
        if (fileStatus != ImageFileStatus.PRESENT)
            show(fileStatus == ImageFileStatus.MISSING ? "Missing" : "Changed", Icon.PROBLEM, "edited");
    }

    private void show(String text, Icon icon, String styleClass) {
        if (text.equals(getText())) return;
        setText(text);
        setGraphic(icon.createNode());
        getStyleClass().setAll("label", "status-badge", styleClass);
    }
}

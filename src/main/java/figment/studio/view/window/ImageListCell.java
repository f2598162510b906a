package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import figment.format.NamedFile;
import figment.studio.model.StudioModel;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.collections.MapChangeListener;
import javafx.collections.WeakMapChangeListener;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A row of the image list: thumbnail, name, annotation status and confidence. */
final class ImageListCell extends ListCell<NamedFile> {
    private final StudioModel model;
    private final ThumbnailLoader<NamedFile> thumbnailLoader;
    private final ConfidenceLabel confidenceLabel;
    private final ImageView thumbnail = new ImageView();
    private final Label nameLabel = new Label();
    private final StatusBadge badge = new StatusBadge();
    private final HBox content;
    private final MapChangeListener<NamedFile, Object> statusListener = change -> {
        if (change.getKey().equals(getItem())) updateStatus(change.getKey());
    };

    private final ChangeListener<Object> modelListener =
            (_, _, _) -> Optional.ofNullable(getItem()).ifPresent(this::updateStatus);

    ImageListCell(StudioModel model, ThumbnailLoader<NamedFile> thumbnailLoader) {
        this.model = model;
        this.thumbnailLoader = thumbnailLoader;
        confidenceLabel = new ConfidenceLabel(model);
        nameLabel.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox labels = new VBox(2, nameLabel, new HBox(4, badge, new Spacer(), confidenceLabel));
        HBox.setHgrow(labels, Priority.ALWAYS);
        labels.setAlignment(Pos.CENTER_LEFT);
        labels.setMinWidth(0);
        content = new HBox(10, thumbnailLoader.createFrame(thumbnail), labels);
        content.setAlignment(Pos.CENTER_LEFT);
        // A preferred width of 0 makes the row as wide as the list, so long names are elided instead of scrolling.
        setPrefWidth(0);
        model.getStatuses().addListener(new WeakMapChangeListener<>(statusListener));
        model.getPredictions().addListener(new WeakMapChangeListener<>(statusListener));
        model.getReadErrors().addListener(new WeakMapChangeListener<>(statusListener));
        model.modelProperty().addListener(new WeakChangeListener<>(modelListener));
    }

    @Override
    protected void updateItem(@Nullable NamedFile entry, boolean empty) {
        boolean sameEntry = Objects.equals(entry, getItem());
        super.updateItem(entry, empty);
        if (!sameEntry || thumbnail.getImage() == null) thumbnailLoader.loadInto(entry, thumbnail);
        setGraphic(entry == null ? null : content);
        if (entry == null) return;
        nameLabel.setText(entry.name());
        updateStatus(entry);
    }

    private void updateStatus(NamedFile entry) {
        badge.show(model.getStatus(entry));
        if (model.getReadErrors().containsKey(entry)) badge.showUnreadable();
        model.projectProperty()
                .getValue()
                .ifPresent(project -> badge.showFileStatus(project.images().getFileStatus(entry)));
        confidenceLabel.update(entry);
        setAccessibleHelp(model.getReadErrors().get(entry));
        setAccessibleText(entry.name() + ", " + badge.getText()
                + (confidenceLabel.getText().isEmpty() ? "" : ", " + confidenceLabel.getAccessibleText()));
    }
}

package figment.studio.view.review;

import atlantafx.base.controls.Spacer;
import figment.format.NamedFile;
import figment.image.Photo;
import figment.image.Size;
import figment.project.Project;
import figment.project.workflow.CachedPrediction;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Icon;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.window.ConfidenceLabel;
import figment.studio.view.window.ThumbnailLoader;
import java.util.Optional;
import java.util.Set;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.GridCell;

/**
 * One prediction in the bulk review grid: a thumbnail with the predicted contour, the image name and the confidence.
 */
final class BulkReviewCell extends GridCell<NamedFile> {
    static final Size THUMBNAIL_SIZE = new Size(192, 144);

    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass ANCHOR = PseudoClass.getPseudoClass("anchor");

    private final StudioModel model;
    private final ThumbnailLoader<ThumbnailKey> thumbnails;
    private final ImageView imageView = new ImageView();
    private final Label nameLabel = new Label();
    private final Label checkMark = new Label();
    private final ConfidenceLabel confidenceLabel;
    private final VBox content;

    /** The inputs of a thumbnail, which also serve as its cache key. */
    record ThumbnailKey(NamedFile entry, Optional<CachedPrediction> prediction) {
        static Photo render(Project project, ThumbnailKey key) {
            Photo image = project.images().readThumbnail(key.entry);
            return key.prediction
                    .map(prediction -> ThumbnailContours.drawContour(image, prediction.mask(), OverlayColors.CONTOUR))
                    .orElse(image);
        }
    }

    BulkReviewCell(StudioModel model, ThumbnailLoader<ThumbnailKey> thumbnails) {
        this.model = model;
        this.thumbnails = thumbnails;
        confidenceLabel = new ConfidenceLabel(model);
        nameLabel.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        HBox caption = new HBox(5, checkMark, nameLabel, new Spacer(), confidenceLabel);
        caption.setAlignment(Pos.CENTER_LEFT);
        caption.setMaxWidth(THUMBNAIL_SIZE.width());
        content = new VBox(4, thumbnails.createFrame(imageView), caption);
        content.getStyleClass().add("prediction");
    }

    /** Updates the cell from its image's current prediction and the selection. */
    void update(Set<NamedFile> selection, Optional<NamedFile> anchorEntry) {
        NamedFile entry = isEmpty() ? null : getItem();
        setGraphic(entry == null ? null : content);
        thumbnails.loadInto(entry == null ? null : new ThumbnailKey(entry, model.findPrediction(entry)), imageView);
        if (entry == null) return;
        boolean selected = selection.contains(entry);
        nameLabel.setText(entry.name());
        confidenceLabel.update(entry);
        checkMark.setGraphic((selected ? Icon.CHECKED_BOX : Icon.EMPTY_BOX).createNode());
        content.pseudoClassStateChanged(SELECTED, selected);
        content.pseudoClassStateChanged(ANCHOR, anchorEntry.equals(Optional.of(entry)));
        setAccessibleText(entry.name() + ", " + confidenceLabel.getAccessibleText() + (selected ? ", selected" : ""));
    }
}

package figment.studio.view.review;

import figment.format.NamedFile;
import figment.project.workflow.CachedPrediction;
import figment.studio.controller.BulkReviewController;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.window.ThumbnailLoader;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import javafx.collections.MapChangeListener;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.controlsfx.control.GridView;

/** A virtualized grid of prediction thumbnails, with multiple selection by mouse and keyboard. */
final class BulkReviewGrid extends GridView<NamedFile> {
    private static final int MIN_SPACING = 3;
    /** The width that {@link GridView} reserves for its scroll bar. */
    private static final int SCROLL_BAR_WIDTH = 18;

    private final BulkReviewController bulkReviewController;
    private final Set<BulkReviewCell> cells = Collections.newSetFromMap(new WeakHashMap<>());

    /** The entry that has the keyboard cursor, and from which Shift-click extends the selection. */
    private Optional<NamedFile> anchorEntry = Optional.empty();

    BulkReviewGrid(StudioModel model, TaskScheduler scheduler, BulkReviewController bulkReviewController) {
        this.bulkReviewController = bulkReviewController;
        ThumbnailLoader<BulkReviewCell.ThumbnailKey> thumbnails = new ThumbnailLoader<>(
                model, scheduler, BulkReviewCell.THUMBNAIL_SIZE, BulkReviewCell.ThumbnailKey::render);
        setCellWidth(BulkReviewCell.THUMBNAIL_SIZE.width() + 10);
        setCellHeight(BulkReviewCell.THUMBNAIL_SIZE.height() + 32);
        setVerticalCellSpacing(MIN_SPACING);
        widthProperty()
                .subscribe(_ -> setHorizontalCellSpacing(
                        Math.max(MIN_SPACING, Math.floor((getRowWidth() / getColumnCount() - getCellWidth()) / 2))));
        setCellFactory(_ -> registerCell(new BulkReviewCell(model, thumbnails)));
        setAccessibleText("Predictions");
        setOnKeyPressed(this::handleKeyPress);
        bulkReviewController
                .displayedEntriesProperty()
                .subscribe(entries -> getItems().setAll(entries));
        Stream.of(bulkReviewController.selectedEntriesProperty(), model.modelProperty())
                .forEach(value -> value.subscribe((_, _) -> refresh()));
        model.getPredictions().addListener((MapChangeListener<NamedFile, CachedPrediction>) change -> cells.stream()
                .filter(cell -> change.getKey().equals(cell.getItem()))
                .forEach(this::refresh));
    }

    private double getRowWidth() {
        return getWidth() - SCROLL_BAR_WIDTH;
    }

    private int getColumnCount() {
        return (int) Math.max(1, getRowWidth() / (getCellWidth() + 2 * MIN_SPACING));
    }

    private BulkReviewCell registerCell(BulkReviewCell cell) {
        cells.add(cell);
        Stream.of(cell.itemProperty(), cell.emptyProperty()).forEach(value -> value.subscribe((_, _) -> refresh(cell)));
        cell.setOnMouseClicked(click -> {
            if (cell.isEmpty() || click.getButton() != MouseButton.PRIMARY) return;
            requestFocus();
            if (click.isShiftDown()) extendSelectionTo(cell.getItem());
            else toggleSelection(cell.getItem());
            if (click.getClickCount() == 2) bulkReviewController.openForCorrection(cell.getItem());
        });
        return cell;
    }

    private void toggleSelection(NamedFile entry) {
        Set<NamedFile> previousSelection =
                bulkReviewController.selectedEntriesProperty().getValue();
        anchorEntry = Optional.of(entry);
        bulkReviewController.selectMatching(other -> previousSelection.contains(other) != other.equals(entry));
    }

    private void extendSelectionTo(NamedFile entry) {
        Set<NamedFile> selection =
                new HashSet<>(bulkReviewController.selectedEntriesProperty().getValue());
        int from = Math.max(0, getAnchorIndex());
        int to = getItems().indexOf(entry);
        selection.addAll(getItems().subList(Math.min(from, to), Math.max(from, to) + 1));
        anchorEntry = Optional.of(entry);
        bulkReviewController.selectMatching(selection::contains);
    }

    private int getAnchorIndex() {
        return anchorEntry.map(getItems()::indexOf).orElse(-1);
    }

    private void handleKeyPress(KeyEvent key) {
        if (getItems().isEmpty()) return;

        switch (key.getCode()) {
            case LEFT -> moveAnchor(-1, key.isShiftDown());
            case RIGHT -> moveAnchor(1, key.isShiftDown());
            case UP -> moveAnchor(-getColumnCount(), key.isShiftDown());
            case DOWN -> moveAnchor(getColumnCount(), key.isShiftDown());
            case SPACE -> toggleSelection(getItems().get(Math.max(0, getAnchorIndex())));
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void moveAnchor(int offset, boolean extendSelection) {
        int index = getAnchorIndex() < 0
                ? 0
                : Math.clamp(getAnchorIndex() + offset, 0, getItems().size() - 1);
        if (extendSelection) extendSelectionTo(getItems().get(index));
        anchorEntry = Optional.of(getItems().get(index));
        if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow) flow.scrollTo(index / getColumnCount());
        refresh();
    }

    private void refresh() {
        cells.forEach(this::refresh);
    }

    private void refresh(BulkReviewCell cell) {
        cell.update(bulkReviewController.selectedEntriesProperty().getValue(), anchorEntry);
    }
}

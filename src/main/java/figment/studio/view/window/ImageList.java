package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import figment.format.NamedFile;
import figment.image.Size;
import figment.project.AnnotationStatus;
import figment.studio.controller.BulkReviewController;
import figment.studio.controller.NavigationController;
import figment.studio.model.ImageListQuery;
import figment.studio.model.ImageListQuery.Filter;
import figment.studio.model.ImageListQuery.Order;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.Icon;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.collections.FXCollections;
import javafx.collections.MapChangeListener;
import javafx.geometry.Pos;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Virtualized list of the project's images, with filter controls above it and the accepted count below it. */
final class ImageList extends VBox {
    private static final double ROW_HEIGHT = 56;
    private static final Size THUMBNAIL_SIZE = new Size(60, 44);

    private final StudioModel model;
    private final NavigationController navigationController;
    private final ListView<NamedFile> listView = new ListView<>();
    private final Label acceptedCountLabel = new Label();
    private final ProgressBar progressBar = new ProgressBar(0);
    private int acceptedCount;
    private boolean updatingFromModel;

    ImageList(
            StudioModel model,
            TaskScheduler scheduler,
            NavigationController navigationController,
            BulkReviewController bulkReviewController) {
        this.model = model;
        this.navigationController = navigationController;
        getStyleClass().add("image-list");
        ThumbnailLoader<NamedFile> thumbnails = new ThumbnailLoader<>(
                model,
                scheduler,
                THUMBNAIL_SIZE,
                (project, imageFile) -> project.images().readThumbnail(imageFile));
        listView.setId("images");
        listView.setAccessibleText("Images");
        listView.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        listView.setFixedCellSize(ROW_HEIGHT);
        listView.setCellFactory(_ -> new ImageListCell(model, thumbnails));
        Label placeholder = new Label("No image matches the filter.\nClear it to see them all.");
        placeholder.getStyleClass().add(Styles.TEXT_MUTED);
        listView.setPlaceholder(placeholder);
        listView.getSelectionModel().selectedItemProperty().subscribe((_, entry) -> {
            if (entry != null && !updatingFromModel) navigationController.openImage(entry);
        });
        model.listedEntriesProperty()
                .subscribe(entries -> updateFromModel(() -> listView.setItems(FXCollections.observableList(entries))));
        model.selectedEntryProperty().subscribe(_ -> updateFromModel(() -> {}));
        model.getStatuses().addListener((MapChangeListener<NamedFile, AnnotationStatus>) this::updateAcceptedCount);
        // The first image is selected before the list is laid out, so scrolling is deferred until it has a height.
        listView.heightProperty().subscribe((oldHeight, _) -> {
            if (oldHeight.doubleValue() == 0)
                scheduler.runOnUiThread(() -> listView.scrollTo(
                        Math.max(0, listView.getSelectionModel().getSelectedIndex() - 2)));
        });
        VBox.setVgrow(listView, Priority.ALWAYS);
        getChildren().addAll(createFilterRow(), listView, createFooter(bulkReviewController));
    }

    private HBox createFilterRow() {
        TextField searchField = CommandControls.withDescription(
                new TextField(), "Filter by name", "Lists the images whose names contain this text");
        searchField.setId("search");
        searchField.setPromptText("Filter by name");
        searchField
                .textProperty()
                .subscribe((_, text) -> updateQuery(old -> new ImageListQuery(text, old.filter(), old.order())));
        searchField.setOnAction(_ -> listView.requestFocus());
        HBox.setHgrow(searchField, Priority.ALWAYS);
        MenuButton filterMenu = CommandControls.withDescription(
                new MenuButton(null, Icon.FILTER.createNode()),
                "Filter and sort",
                "Filter and sort by status and confidence");
        filterMenu.setId("filter");
        String thresholdText = DisplayFormats.formatWholePercent(ImageListQuery.HIGH_CONFIDENCE_THRESHOLD);
        filterMenu.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT, Tweaks.NO_ARROW);
        filterMenu
                .getItems()
                .addAll(
                        createQueryItem("All images", Filter.ALL),
                        createQueryItem("To do", Filter.TO_DO),
                        createQueryItem("To do, confidence under " + thresholdText, Filter.LOW_CONFIDENCE),
                        createQueryItem("To do, confidence " + thresholdText + " or more", Filter.HIGH_CONFIDENCE),
                        createQueryItem("Edited", Filter.EDITED),
                        createQueryItem("Accepted", Filter.ACCEPTED),
                        createQueryItem("Accepted in bulk, unreviewed", Filter.BULK),
                        createQueryItem("Skipped", Filter.SKIPPED),
                        new SeparatorMenuItem(),
                        createQueryItem("By name, advancing to the most informative image", Order.SUGGESTED),
                        createQueryItem("By name", Order.NAME),
                        createQueryItem("Unfinished first", Order.UNFINISHED_FIRST),
                        createQueryItem("Lowest confidence first", Order.LOWEST_CONFIDENCE_FIRST),
                        createQueryItem("Highest confidence first", Order.HIGHEST_CONFIDENCE_FIRST));
        model.queryProperty().subscribe(query -> {
            if (!searchField.getText().equals(query.text())) searchField.setText(query.text());
            filterMenu.pseudoClassStateChanged(Styles.STATE_ACCENT, query.filter() != Filter.ALL);
        });
        HBox row = new HBox(searchField, filterMenu);
        row.getStyleClass().add("filter-row");
        return row;
    }

    private MenuItem createQueryItem(String name, Filter filter) {
        return createQueryItem(
                name, old -> new ImageListQuery(old.text(), filter, old.order()), query -> query.filter() == filter);
    }

    private MenuItem createQueryItem(String name, Order order) {
        return createQueryItem(
                name, old -> new ImageListQuery(old.text(), old.filter(), order), query -> query.order() == order);
    }

    private MenuItem createQueryItem(
            String name, UnaryOperator<ImageListQuery> change, Predicate<ImageListQuery> isSelected) {
        return CommandControls.createMenuItem(Command.of(name, () -> updateQuery(change))
                .selectedWhen(model.queryProperty().map(isSelected::test)));
    }

    private void updateQuery(UnaryOperator<ImageListQuery> change) {
        navigationController.applyQuery(change.apply(model.queryProperty().getValue()));
    }

    private VBox createFooter(BulkReviewController bulkReviewController) {
        acceptedCountLabel.setId("accepted-count");
        progressBar.setMaxWidth(Double.MAX_VALUE);
        progressBar.setAccessibleText("Fraction of the images that are accepted");
        progressBar.getStyleClass().add(Styles.SMALL);
        ButtonBase reviewButton = CommandControls.createButton(Command.of("Review", bulkReviewController::openReview)
                .withHelp("See all predictions at once, and accept many with one key (C)."));
        reviewButton.getStyleClass().add(Styles.SMALL);
        HBox line = new HBox(acceptedCountLabel, new Spacer(), reviewButton);
        line.setAlignment(Pos.CENTER_LEFT);
        VBox footer = new VBox(line, progressBar);
        footer.getStyleClass().add("footer");
        return footer;
    }

    private void updateAcceptedCount(MapChangeListener.Change<? extends NamedFile, ? extends AnnotationStatus> change) {
        if (change.wasRemoved() && change.getValueRemoved().isAccepted()) acceptedCount--;
        if (change.wasAdded() && change.getValueAdded().isAccepted()) acceptedCount++;
        if (change.wasAdded() && change.wasRemoved()) updateProgress();
    }

    private void updateProgress() {
        int imageCount = model.getStatuses().size();
        acceptedCountLabel.setText("%,d of %,d accepted".formatted(acceptedCount, imageCount));
        progressBar.setProgress(acceptedCount / Math.max(1.0, imageCount));
    }

    private void updateFromModel(Runnable change) {
        updatingFromModel = true;
        change.run();
        int index = model.selectedEntryProperty()
                .getValue()
                .map(listView.getItems()::indexOf)
                .orElse(-1);
        listView.getSelectionModel().clearAndSelect(index);
        updatingFromModel = false;
        updateProgress();
        if (index >= 0) scrollIntoView(index);
    }

    /** Scrolls by the minimum distance, unlike {@link ListView#scrollTo}, which moves the row to the top. */
    private void scrollIntoView(int index) {
        if (listView.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            IndexedCell<?> first = flow.getFirstVisibleCell();
            IndexedCell<?> last = flow.getLastVisibleCell();
            if (first != null && last != null && index >= first.getIndex() - 1 && index <= last.getIndex() + 1) {
                flow.scrollTo(index);
                return;
            }
        }
        listView.scrollTo(Math.max(0, index - 2));
    }
}

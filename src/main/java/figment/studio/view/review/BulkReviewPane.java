package figment.studio.view.review;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import figment.engine.Model;
import figment.format.io.MemoizedSupplier;
import figment.format.io.MessageFormatting;
import figment.studio.controller.BulkReviewController;
import figment.studio.controller.UndoController;
import figment.studio.model.ImageListQuery;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.control.PanelControls;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.control.Slider;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * Lists all predictions by descending confidence, for selecting and accepting many at once. Created when first opened.
 */
public final class BulkReviewPane extends BorderPane {
    private final BulkReviewGrid grid;

    /**
     * Registers the bulk review commands.
     *
     * @param showPage receives the pane when bulk review opens, and an empty value when it closes
     */
    public static void install(
            CommandRegistry commands,
            StudioModel model,
            TaskScheduler scheduler,
            BulkReviewController bulkReviewController,
            UndoController undoController,
            Consumer<Optional<Node>> showPage) {
        ObservableValue<Boolean> open = model.bulkReviewOpenProperty();
        Command toggleCommand = Command.of("Review in _bulk", () -> {
                    if (open.getValue()) bulkReviewController.closeReview();
                    else bulkReviewController.openReview();
                })
                .withShortcuts("C")
                .selectedWhen(open)
                .enabledWhen(model.hasProjectProperty());
        Command selectAllCommand = Command.of("Select all", bulkReviewController::selectAll)
                .withShortcuts("Shortcut+A")
                .enabledWhen(open);
        Command acceptCommand = Command.of("Accept selected", bulkReviewController::acceptSelected)
                .withIcon(Icon.DOUBLE_CHECK)
                .withShortcuts("Enter")
                .withHelp("Masks accepted in bulk are excluded from training until you check them.")
                .enabledWhen(open.flatMap(isOpen ->
                        bulkReviewController.displayedEntriesProperty().map(entries -> isOpen && !entries.isEmpty())));
        Command closeCommand = Command.of("Back to the image", bulkReviewController::closeReview)
                .withIcon(Icon.LEFT)
                .withShortcuts("Esc")
                .enabledWhen(open);
        commands.add(MenuName.TRAIN, toggleCommand, selectAllCommand, acceptCommand, closeCommand);
        Supplier<BulkReviewPane> pane = new MemoizedSupplier<>(() -> new BulkReviewPane(
                model, scheduler, bulkReviewController, undoController, selectAllCommand, acceptCommand, closeCommand));
        open.subscribe((_, visible) -> showPage.accept(visible ? Optional.of(pane.get()) : Optional.empty()));
    }

    private BulkReviewPane(
            StudioModel model,
            TaskScheduler scheduler,
            BulkReviewController bulkReviewController,
            UndoController undoController,
            Command selectAllCommand,
            Command acceptCommand,
            Command closeCommand) {
        grid = new BulkReviewGrid(model, scheduler, bulkReviewController);
        getStyleClass().add("bulk-review");

        ButtonBase acceptButton =
                PanelControls.withStyleClasses(CommandControls.createButton(acceptCommand), Styles.ACCENT);
        acceptButton
                .textProperty()
                .bind(bulkReviewController
                        .selectedEntriesProperty()
                        .map(selection -> selection.isEmpty() ? "Accept selected" : "Accept " + selection.size()));
        HBox selectionControls = new HBox(
                CommandControls.createButton(closeCommand),
                new Separator(Orientation.VERTICAL),
                CommandControls.createButton(selectAllCommand),
                CommandControls.createButton(Command.of("None", () -> bulkReviewController.selectMatching(_ -> false))),
                new Separator(Orientation.VERTICAL),
                createThresholdControls(bulkReviewController));
        HBox actionControls = new HBox(
                CommandControls.createButton(Command.of("Sort again", bulkReviewController::sortByConfidence)
                        .withHelp("Sorts the latest predictions by descending confidence.")),
                CommandControls.createButton(Command.of("Undo", undoController::undo)
                        .enabledWhen(model.undoNameProperty().map(Optional::isPresent))),
                acceptButton);
        HBox toolbar = PanelControls.withStyleClasses(
                new HBox(
                        PanelControls.withStyleClasses(selectionControls, "group"),
                        new Spacer(),
                        PanelControls.withStyleClasses(actionControls, "group")),
                "toolbar");

        Label hint = PanelControls.withId(
                PanelControls.withStyleClasses(new Label(), Styles.TEXT_MUTED), "bulk-review-hint");
        hint.textProperty()
                .bind(model.trainedModelProperty()
                        .flatMap(value -> bulkReviewController
                                .displayedEntriesProperty()
                                .map(entries -> formatHint(value, entries.size()))));
        setTop(new VBox(toolbar, PanelControls.withStyleClasses(new HBox(hint), "image-header")));
        setCenter(grid);
    }

    @Override
    public void requestFocus() {
        grid.requestFocus();
    }

    private static String formatHint(Optional<Model> model, int predictionCount) {
        if (predictionCount == 0) return "No prediction is left to review. File > Export writes the masks.";
        if (model.isEmpty()) return "There are no predictions yet. Paint and accept a mask or two to train a model.";
        return MessageFormatting.formatCount(predictionCount, "prediction")
                + ". Click the correct ones and press Enter. Shift-click selects a range; double-click opens one for correction.";
    }

    /** The selection follows the slider, so that the user sees which predictions a threshold includes. */
    private static HBox createThresholdControls(BulkReviewController bulkReviewController) {
        Slider slider = CommandControls.withDescription(
                new Slider(50, 100, 100 * ImageListQuery.HIGH_CONFIDENCE_THRESHOLD),
                "Minimum confidence",
                "Selects the predictions with at least this confidence");
        slider.setId("threshold");
        slider.setBlockIncrement(1);
        ObservableValue<Double> minConfidence =
                slider.valueProperty().map(percent -> Math.round(percent.doubleValue()) / 100.0);
        minConfidence.subscribe((_, value) -> bulkReviewController.selectByMinConfidence(value));
        ButtonBase selectButton = CommandControls.createButton(Command.of(
                "Select by confidence", () -> bulkReviewController.selectByMinConfidence(minConfidence.getValue())));
        selectButton
                .textProperty()
                .bind(minConfidence.map(value -> "Select all from " + DisplayFormats.formatWholePercent(value)));
        selectButton.setPrefWidth(176);
        return PanelControls.withStyleClasses(new HBox(selectButton, slider), "group");
    }
}

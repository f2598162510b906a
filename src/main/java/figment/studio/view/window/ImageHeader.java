package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import figment.engine.Method;
import figment.format.NamedFile;
import figment.project.AnnotationStatus;
import figment.studio.controller.EditController;
import figment.studio.model.OpenImage;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.canvas.Tool;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.collections.MapChangeListener;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** The bar above the canvas: image name, size, annotation status, confidence and a hint for the next action. */
final class ImageHeader extends HBox {
    /** Below this count, one additional example can change a confidence by tens of percentage points. */
    private static final int MIN_EXAMPLES_FOR_STABLE_CONFIDENCE = 10;

    private final StudioModel model;
    private final ObservableValue<Boolean> training;
    private final ObservableValue<Tool> tool;
    private final Label nameLabel = new Label();
    private final Label sizeLabel = new Label();
    private final StatusBadge badge = new StatusBadge();
    private final Label confidenceLabel = CommandControls.withDescription(
            new Label(),
            "Confidence",
            "Estimated IoU of the prediction with the true mask, based on the accepted masks. It is approximate, and can jump, until ten masks are accepted.");
    private final Label hintLabel = new Label();

    ImageHeader(
            StudioModel model,
            ObservableValue<Boolean> training,
            ObservableValue<Tool> tool,
            EditController editController) {
        this.model = model;
        this.training = training;
        this.tool = tool;

        getStyleClass().add("image-header");
        setMinWidth(0);
        nameLabel.getStyleClass().add(Styles.TEXT_BOLD);
        nameLabel.setMaxWidth(260);
        nameLabel.setMinWidth(USE_PREF_SIZE);
        sizeLabel.getStyleClass().add(Styles.TEXT_MUTED);
        sizeLabel.setMinWidth(USE_PREF_SIZE);
        confidenceLabel.setId("confidence");
        confidenceLabel.setAccessibleText(null);
        confidenceLabel.setMinWidth(USE_PREF_SIZE);
        hintLabel.setId("hint");
        hintLabel.getStyleClass().add(Styles.TEXT_MUTED);
        // The side panel or a long name can truncate the hint, which is then hidden.
        hintLabel.visibleProperty().bind(hintLabel.textTruncatedProperty().not());
        ButtonBase applyPredictionButton = CommandControls.createButton(Command.of(
                        "Use prediction", editController::applyLatestPrediction)
                .withHelp("Replaces your mask with the new model's prediction for your strokes. Undo restores yours."));
        applyPredictionButton.getStyleClass().addAll(Styles.SMALL, Styles.ACCENT, Styles.BUTTON_OUTLINED);
        PanelControls.bindDisplayed(applyPredictionButton, model.newerPredictionAvailableProperty());
        getChildren()
                .addAll(nameLabel, sizeLabel, badge, confidenceLabel, new Spacer(), hintLabel, applyPredictionButton);
        Stream.of(
                        model.selectedEntryProperty(),
                        model.imageProperty(),
                        model.modelProperty(),
                        model.newerPredictionAvailableProperty(),
                        training,
                        tool)
                .forEach(value -> value.subscribe((_, _) -> refresh()));
        MapChangeListener<NamedFile, Object> onChange = change -> {
            if (model.selectedEntryProperty().getValue().equals(Optional.of(change.getKey()))) refresh();
        };
        model.getStatuses().addListener(onChange);
        model.getPredictions().addListener(onChange);
        model.getReadErrors().addListener(onChange);
        refresh();
    }

    private void refresh() {
        Optional<NamedFile> entry = model.selectedEntryProperty().getValue();
        Optional<OpenImage> image =
                model.imageProperty().getValue().filter(openImage -> entry.equals(Optional.of(openImage.entry())));
        Optional<AnnotationStatus> status = entry.map(model.getStatuses()::get);
        nameLabel.setText(entry.map(NamedFile::name).orElse(""));
        sizeLabel.setText(image.map(
                        openImage -> DisplayFormats.formatSize(openImage.image().size()))
                .orElse(""));
        badge.setVisible(status.isPresent());
        status.ifPresent(badge::show);
        boolean unreadable = entry.filter(model.getReadErrors()::containsKey).isPresent();
        if (unreadable) badge.showUnreadable();
        confidenceLabel.setText(entry.filter(selectedEntry -> !model.isPredictionStale(selectedEntry))
                .filter(selectedEntry -> model.findPrediction(selectedEntry).isPresent()
                        || model.getConfidence(selectedEntry).isPresent())
                .map(this::formatConfidence)
                .orElse(""));
        if (entry.isEmpty()) hintLabel.setText("Choose an image from the list");
        else if (unreadable) hintLabel.setText("D opens the next image. The File menu can remove this image");
        else hintLabel.setText(image.flatMap(_ -> status).map(this::getHint).orElse(""));
    }

    private String formatConfidence(NamedFile entry) {
        OptionalDouble confidence = model.getConfidence(entry);
        boolean approximate = model.modelProperty()
                .getValue()
                .filter(currentModel -> currentModel.exampleCount() < MIN_EXAMPLES_FOR_STABLE_CONFIDENCE)
                .isPresent();
        if (confidence.isPresent())
            return (approximate ? "Approximate confidence " : "Confidence ")
                    + DisplayFormats.formatWholePercent(confidence.getAsDouble());
        boolean supportsConfidence = model.modelProperty()
                .getValue()
                .filter(currentModel -> currentModel.method() == Method.STANDARD)
                .isPresent();
        return supportsConfidence ? "Confidence unknown: too few masks" : "This method gives no confidence";
    }

    private String getHint(AnnotationStatus status) {
        if (model.newerPredictionAvailableProperty().getValue()) return "A newer model is ready";
        boolean hasDraft = status == AnnotationStatus.EDITED
                || (status == AnnotationStatus.PREDICTED
                        && model.hasTrainedModelProperty().getValue());
        if (hasDraft && !tool.getValue().paintsStrokes()) return "F selects the brush, and Enter accepts";
        return switch (status) {
            case PREDICTED -> {
                if (model.hasTrainedModelProperty().getValue()) yield "Paint where the mask is wrong, then press Enter";
                yield training.getValue()
                        ? "Training. Wait for the prediction, or paint"
                        : "Paint on the object, then right-drag on the background";
            }
            case EDITED -> "Drag to add, right-drag to remove, then press Enter";
            case BULK -> "Press Enter if this mask is correct, to train on it";
            case CHECKED, IMPORTED ->
                model.getStatuses().values().stream().anyMatch(AnnotationStatus::needsReview)
                        ? "Strokes change this mask only locally"
                        : "Every image is done. File > Export writes the masks";
            case SKIPPED -> "Excluded from training and export";
        };
    }
}

package figment.studio.view.window;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import figment.engine.Model;
import figment.format.io.MessageFormatting;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskProgress;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.PointerState;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;

/**
 * The status bar: task progress or the tool's hint, then training set size, pointer position, zoom and inference time.
 */
final class StatusBar extends HBox {
    /** Tasks that finish sooner are not shown, to avoid flicker. */
    private static final Duration PROGRESS_DISPLAY_DELAY = Duration.millis(250);

    StatusBar(StudioModel model, ObservableValue<Boolean> frozen, TaskScheduler scheduler, ImageCanvas canvas) {
        getStyleClass().add("status-bar-row");
        ObservableValue<Boolean> hasImage = model.hasImageProperty();
        ObservableList<TaskProgress> longRunningTasks = filterLongRunning(scheduler.getRunningTasks());
        ObservableValue<Optional<TaskProgress>> latestTask =
                Bindings.createObjectBinding(() -> findLast(longRunningTasks), longRunningTasks);
        Label hint = new Label();
        hint.textProperty().bind(canvas.toolProperty().map(tool -> tool.getHint()));
        PanelControls.bindDisplayed(hint, hasImage.flatMap(isOpen -> latestTask.map(task -> isOpen && task.isEmpty())));
        HBox indicators = new HBox(
                createIndicator(
                        "training-status",
                        "Size of the training set",
                        0,
                        frozen.flatMap(isFrozen -> model.modelProperty()
                                .map(current ->
                                        current.map(StatusBar::describeModel).orElse("")
                                                + (isFrozen ? ", frozen" : "")))),
                createIndicator(
                        "position",
                        "The pixel under the pointer",
                        104,
                        canvas.pointerProperty()
                                .map(pointer -> pointer.map(position -> formatPosition(position, canvas))
                                        .orElse(""))),
                createIndicator(
                        "zoom",
                        "Zoom",
                        62,
                        canvas.viewportProperty().map(current -> Math.round(100 * current.zoom()) + " %")),
                createIndicator(
                        "update-time",
                        "Inference time of the last mask",
                        66,
                        model.inferenceTimeProperty()
                                .map(time -> time.map(duration -> duration.toMillis() + " ms")
                                        .orElse(""))));
        indicators.setAlignment(Pos.CENTER_RIGHT);
        indicators.setMinWidth(USE_PREF_SIZE);
        PanelControls.bindDisplayed(indicators, hasImage);
        getChildren().addAll(createProgressBox(latestTask), hint, new Spacer(), indicators);
    }

    private static ObservableList<TaskProgress> filterLongRunning(ObservableList<TaskProgress> runningTasks) {
        ObservableList<TaskProgress> longRunningTasks = FXCollections.observableArrayList();
        Consumer<TaskProgress> startDelay = task -> {
            PauseTransition delay = new PauseTransition(PROGRESS_DISPLAY_DELAY);
            delay.setOnFinished(_ -> {
                if (runningTasks.contains(task)) longRunningTasks.add(task);
            });
            delay.play();
        };
        runningTasks.forEach(startDelay);
        runningTasks.addListener((ListChangeListener<TaskProgress>) change -> {
            while (change.next()) change.getAddedSubList().forEach(startDelay);
            longRunningTasks.retainAll(runningTasks);
        });
        return longRunningTasks;
    }

    private static Optional<TaskProgress> findLast(List<TaskProgress> tasks) {
        return tasks.isEmpty() ? Optional.empty() : Optional.of(tasks.getLast());
    }

    private static Node createProgressBox(ObservableValue<Optional<TaskProgress>> latestTask) {
        ObservableValue<TaskProgress.Update> update = latestTask.flatMap(
                task -> task.map(TaskProgress::updateProperty).orElse(null));
        Label text = new Label();
        text.textProperty().bind(update.map(TaskProgress.Update::text));
        ProgressBar bar = new ProgressBar();
        bar.setPrefWidth(140);
        bar.getStyleClass().add(Styles.SMALL);
        bar.accessibleTextProperty().bind(text.textProperty());
        // An indeterminate bar animates continuously, which keeps a core busy with rendering.
        bar.progressProperty()
                .bind(update.map(current -> Math.max(0, current.fraction())).orElse(0.0));
        ButtonBase cancelButton = CommandControls.createButton(
                Command.of("Cancel", () -> latestTask.getValue().ifPresent(TaskProgress::cancel)));
        cancelButton.getStyleClass().addAll(Styles.SMALL, Styles.FLAT);
        HBox box = new HBox(8, bar, cancelButton, text);
        box.setId("task-progress");
        box.setAlignment(Pos.CENTER_LEFT);
        PanelControls.bindDisplayed(box, latestTask.map(Optional::isPresent));
        return box;
    }

    private static String describeModel(Model model) {
        int exampleCount = model.exampleCount();
        return exampleCount == 0
                ? "No trained model"
                : "Trained on " + MessageFormatting.formatCount(exampleCount, "image");
    }

    private static String formatPosition(PointerState pointer, ImageCanvas canvas) {
        boolean onImage =
                canvas.viewportProperty().getValue().imageSize().bounds().contains(pointer.x(), pointer.y());
        return onImage ? (int) pointer.x() + ", " + (int) pointer.y() : "";
    }

    private static Label createIndicator(String id, String help, double width, ObservableValue<String> text) {
        Label label = CommandControls.withDescription(new Label(), help, help);
        label.setId(id);
        label.setAccessibleText(null);

        label.setAlignment(Pos.CENTER_RIGHT);
        if (width > 0) label.setPrefWidth(width);
        label.textProperty().bind(text);
        return label;
    }
}

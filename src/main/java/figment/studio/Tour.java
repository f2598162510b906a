package figment.studio;

import atlantafx.base.theme.Styles;
import figment.format.Disk;
import figment.studio.controller.CellInspectionController;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.CommandRegistry;
import figment.studio.view.control.Icon;
import figment.studio.view.control.MenuName;
import figment.studio.view.window.UserPreferences;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.Subscription;

/** Onboarding banner, shown when a sample project is first opened. It advances when the user completes a step. */
final class Tour extends HBox {
    private static final String TOUR_SHOWN_KEY = "toured";

    /** Index of the first step that requires a user action. */
    private static final int PAINT_STEP_INDEX = 1;

    private final StudioModel model;
    private final List<Step> steps;
    private final Label title = new Label();
    private final Label text = new Label();
    private final ButtonBase nextButton = CommandControls.createButton(Command.of("Next", this::advance));
    private Subscription completionSubscription = Subscription.EMPTY;
    private int stepIndex;

    /** @param completed advances the tour when it becomes true; if empty, only the button advances it */
    private record Step(String title, String text, Optional<ObservableValue<Boolean>> completed) {}

    Tour(
            StudioModel model,
            IterationPlaybackController playbackController,
            CellInspectionController inspectionController) {
        this.model = model;
        steps = createSteps(model, playbackController, inspectionController);
        setId("tour");
        title.getStyleClass().add(Styles.TEXT_BOLD);
        title.setMinWidth(USE_PREF_SIZE);
        text.setWrapText(true);
        text.setMaxWidth(Double.MAX_VALUE);
        setHgrow(text, Priority.ALWAYS);
        nextButton.getStyleClass().addAll(Styles.SMALL, "next");
        nextButton.setMinWidth(USE_PREF_SIZE);
        ButtonBase closeButton = CommandControls.createIconButton(
                Command.of("End the tour", this::end).withIcon(Icon.CROSS));
        closeButton.getStyleClass().add("close");
        getChildren().addAll(title, text, nextButton, closeButton);
        managedProperty().bind(visibleProperty());
    }

    /** Adds the command that repeats the tour, and starts it automatically the first time a sample project opens. */
    void install(
            CommandRegistry commands,
            TaskScheduler scheduler,
            UserPreferences preferences,
            Optional<Path> samplesDirectory) {
        commands.add(
                MenuName.HELP,
                Command.of("Take the _tour", () -> showStep(PAINT_STEP_INDEX)).enabledWhen(model.hasProjectProperty()));

        List<Path> sampleDirectories = Stream.concat(
                        Stream.of(preferences.getSamplesDirectory()), samplesDirectory.stream())
                .toList();
        SerialTaskQueue lookupQueue = scheduler.createBackgroundQueue();
        model.projectProperty().subscribe(project -> {
            lookupQueue.cancel();
            end();
            if (project.isEmpty() || preferences.getBoolean(TOUR_SHOWN_KEY, false)) return;
            lookupQueue.replaceAll(
                    _ -> sampleDirectories.stream()
                            .map(Disk::toRealPath)
                            .anyMatch(project.get().directory()::startsWith),
                    isSample -> {
                        if (!isSample) return;
                        preferences.put(TOUR_SHOWN_KEY, true);
                        showStep(model.hasTrainedModelProperty().getValue() ? PAINT_STEP_INDEX : 0);
                    });
        });
    }

    private static List<Step> createSteps(
            StudioModel model,
            IterationPlaybackController playbackController,
            CellInspectionController inspectionController) {
        return List.of(
                new Step(
                        "Train",
                        "Figment is training on the images that have masks, and will predict a mask here. If you paint first, “Use prediction” applies it.",
                        Optional.of(model.hasTrainedModelProperty())),
                new Step(
                        "Paint",
                        "The tint is the predicted mask. Drag over missed parts of the object, or right-drag over background that the mask includes.",
                        Optional.of(model.strokeActiveProperty().map(painting -> !painting))),
                new Step(
                        "Watch the iterations",
                        "The image is divided into grid cells, which pass messages until their shapes agree. Press P to play the iterations; F3 hides their panel.",
                        Optional.of(playbackController.playingProperty())),
                new Step(
                        "Inspect a cell",
                        "Press I, and click a grid cell on the contour to see its shape hypotheses. F selects the brush again.",
                        Optional.of(inspectionController.selectedCellsProperty().map(cells -> !cells.isEmpty()))),
                new Step(
                        "Accept and export",
                        "Press Enter when a mask is correct: Figment trains on it and opens the next image. "
                                + KeyCombination.valueOf("Shortcut+E").getDisplayText()
                                + " exports masks, cut-outs or measurements.",
                        Optional.empty()));
    }

    private void showStep(int index) {
        stepIndex = index;
        Step step = steps.get(index);
        title.setText((index + 1) + " of " + steps.size() + ": " + step.title);
        text.setText(step.text);
        nextButton.setText(index + 1 < steps.size() ? "Next" : "Done");
        completionSubscription.unsubscribe();
        completionSubscription = step.completed
                .map(completed -> completed.subscribe((_, isCompleted) -> {
                    if (isCompleted) advance();
                }))
                .orElse(Subscription.EMPTY);
        setVisible(true);
    }

    private void advance() {
        if (stepIndex + 1 < steps.size()) showStep(stepIndex + 1);
        else end();
    }

    private void end() {
        completionSubscription.unsubscribe();
        setVisible(false);
    }
}

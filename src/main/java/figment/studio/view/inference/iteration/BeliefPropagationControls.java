package figment.studio.view.inference.iteration;

import atlantafx.base.theme.Styles;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Setting;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.IterationSnapshot;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.PanelControls;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Edits trial belief propagation parameters. Each change reruns inference; only Apply stores them in the project. */
final class BeliefPropagationControls extends HBox {
    private final ObservableValue<String> emptyValueText = new SimpleStringProperty("");
    private final IterationPlaybackController playbackController;
    private final ChoiceBox<String> rule = createChoiceBox(BeliefPropagationConfig.Rule.values());
    private final ChoiceBox<String> schedule = createChoiceBox(BeliefPropagationConfig.Schedule.values());
    private final Slider damping = createSlider(BeliefPropagationConfig.DAMPING, 0.05);
    private final Slider maxIterations = createSlider(BeliefPropagationConfig.MAX_ITERATIONS, 1);
    private final Slider coupling = createSlider(BeliefPropagationConfig.COUPLING, 0.05);
    private boolean updatingControls;

    BeliefPropagationControls(IterationPlaybackController playbackController) {
        this.playbackController = playbackController;
        getStyleClass().add("trial-parameters");
        addField(BeliefPropagationConfig.RULE, rule, emptyValueText);
        addField(BeliefPropagationConfig.SCHEDULE, schedule, emptyValueText);
        addField(
                BeliefPropagationConfig.DAMPING,
                damping,
                damping.valueProperty().map(value -> " " + roundToHundredths(value)));
        addField(
                BeliefPropagationConfig.MAX_ITERATIONS,
                maxIterations,
                maxIterations.valueProperty().map(value -> " " + Math.round(value.doubleValue())));
        addField(
                BeliefPropagationConfig.COUPLING,
                coupling,
                coupling.valueProperty().map(value -> " " + roundToHundredths(value)));
        ObservableValue<Boolean> hasTrialParameters =
                playbackController.trialParametersProperty().map(Optional::isPresent);
        getChildren()
                .addAll(
                        CommandControls.createButton(Command.of("Apply", playbackController::applyTrialParameters)
                                .withHelp("Use these parameters for the whole project.")
                                .enabledWhen(hasTrialParameters)),
                        CommandControls.createButton(Command.of("Revert", playbackController::discardTrialParameters)
                                .withHelp("Restore the project's settings.")
                                .enabledWhen(hasTrialParameters)));
        Stream.of(
                        rule.valueProperty(),
                        schedule.valueProperty(),
                        damping.valueProperty(),
                        maxIterations.valueProperty(),
                        coupling.valueProperty())
                .forEach(value -> value.subscribe((_, _) -> submitTrialParameters()));
        playbackController.trialParametersProperty().subscribe((_, _) -> updateControls());
        playbackController
                .snapshotProperty()
                .map(snapshot -> snapshot.map(IterationSnapshot::recording))
                .subscribe(_ -> updateControls());
    }

    private void addField(Setting<?> setting, Control control, ObservableValue<String> valueText) {
        Label caption = PanelControls.withStyleClasses(new Label(), "note");
        caption.textProperty().bind(valueText.map(text -> setting.name() + text));
        caption.setLabelFor(control);
        caption.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        control.setId("trial-" + setting.key());
        VBox field = new VBox(1, caption, CommandControls.withDescription(control, setting.name(), setting.help()));
        if (control instanceof Slider) {
            field.setPrefWidth(100);
            HBox.setHgrow(field, Priority.ALWAYS);
        }
        getChildren().add(field);
    }

    private void updateControls() {
        updatingControls = true;
        playbackController
                .trialParametersProperty()
                .getValue()
                .or(() -> playbackController
                        .snapshotProperty()
                        .getValue()
                        .map(current -> current.cells().config()))
                .ifPresent(config -> {
                    rule.getSelectionModel().select(config.rule().ordinal());
                    schedule.getSelectionModel().select(config.schedule().ordinal());
                    if (!damping.isValueChanging()) damping.setValue(config.damping());
                    if (!maxIterations.isValueChanging()) maxIterations.setValue(config.maxIterations());
                    if (!coupling.isValueChanging()) coupling.setValue(config.coupling());
                });
        updatingControls = false;
    }

    private void submitTrialParameters() {
        if (updatingControls) return;
        playbackController.setTrialParameters(new BeliefPropagationConfig(
                BeliefPropagationConfig.RULE.parse(rule.getValue()),
                BeliefPropagationConfig.SCHEDULE.parse(schedule.getValue()),
                roundToHundredths(damping.getValue()),
                (int) Math.round(maxIterations.getValue()),
                roundToHundredths(coupling.getValue())));
    }

    private static double roundToHundredths(Number value) {
        return Math.round(100 * value.doubleValue()) / 100.0;
    }

    private static ChoiceBox<String> createChoiceBox(Enum<?>[] constants) {
        ChoiceBox<String> box = new ChoiceBox<>();
        for (Enum<?> constant : constants) box.getItems().add(DisplayFormats.formatName(constant));
        box.setMinWidth(USE_PREF_SIZE);
        box.setPrefWidth(118);
        return box;
    }

    private static Slider createSlider(Setting<? extends Number> setting, double step) {
        Setting.Range<?> range = (Setting.Range<?>) setting.domain();
        Slider slider = new Slider(
                ((Number) range.min()).doubleValue(),
                ((Number) range.max()).doubleValue(),
                setting.defaultValue().doubleValue());
        slider.setBlockIncrement(step);
        return PanelControls.withStyleClasses(slider, Styles.SMALL);
    }
}

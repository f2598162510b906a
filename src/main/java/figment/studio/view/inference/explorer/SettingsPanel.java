package figment.studio.view.inference.explorer;

import figment.engine.Method;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.project.ProjectOptions;
import figment.studio.controller.TrainingController;
import figment.studio.model.StudioModel;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.PanelControls;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PropertySheet;

/** Edits the project's method and settings. A change is validated, saved and applied in the background. */
public final class SettingsPanel extends VBox {
    private static final String RETRAINING_MARKER = " *";

    private final StudioModel model;
    private final TrainingController trainingController;
    private final PropertySheet propertySheet = new PropertySheet();
    private final Label errorLabel = PanelControls.withId(
            PanelControls.withStyleClasses(PanelControls.createNote(""), "error-text"), "setting-error");
    private final SettingField methodField;
    private final Map<Setting<?>, SettingField> fields = new LinkedHashMap<>();

    /** The last settings of each method, restored when the user switches back to it. */
    private final Map<Method, Settings> settingsByMethod = new EnumMap<>(Method.class);

    public SettingsPanel(StudioModel model, TrainingController trainingController) {
        this.model = model;
        this.trainingController = trainingController;
        getStyleClass().addAll("viewer", "settings");
        methodField = new SettingField(
                "method",
                "Method" + RETRAINING_MARKER,
                "The training and segmentation method.",
                Arrays.stream(Method.values()).map(Method::id).toList(),
                this::selectMethod);
        propertySheet.setModeSwitcherVisible(false);
        propertySheet.setSearchBoxVisible(false);
        propertySheet.setPropertyEditorFactory(item -> (SettingField) item);
        propertySheet.setMinHeight(0);
        VBox.setVgrow(propertySheet, Priority.ALWAYS);
        Command reset = Command.of("Reset to defaults", () -> {
            trainingController.configureMethod(getOptions().method(), Settings.DEFAULT);
            showOptions(getOptions());
        });
        getChildren()
                .addAll(
                        propertySheet,
                        PanelControls.withStyleClasses(
                                PanelControls.createColumn(
                                        errorLabel,
                                        PanelControls.createNote(
                                                "* A change retrains the model in the background. The others take effect at once. Your own masks are unaffected."),
                                        CommandControls.createButton(reset)),
                                "page"));
        model.projectProperty().subscribe((_, _) -> settingsByMethod.clear());
        model.optionsProperty().subscribe(options -> options.ifPresent(this::showOptions));
    }

    private ProjectOptions getOptions() {
        return model.optionsProperty().getValue().orElse(ProjectOptions.DEFAULT);
    }

    private void showOptions(ProjectOptions options) {
        List<Setting<?>> editableSettings = options.method().settings();
        if (propertySheet.getItems().isEmpty() || !editableSettings.equals(List.copyOf(fields.keySet()))) {
            fields.clear();
            editableSettings.forEach(setting -> fields.put(setting, createField(setting)));
            propertySheet
                    .getItems()
                    .setAll(Stream.concat(Stream.of(methodField), fields.values().stream())
                            .toList());
        }
        methodField.showValue(options.method().id());
        fields.forEach((setting, field) ->
                field.showValue(Setting.formatValue(options.settings().get(setting))));
        PanelControls.setDisplayed(errorLabel, false);
    }

    private SettingField createField(Setting<?> setting) {
        List<String> choices = setting.domain() instanceof Setting.Choice<?> choice
                ? choice.values().stream().map(Setting::formatValue).toList()
                : List.of();
        String help = setting.help() + "\nMust be " + setting.domain() + ". Default: "
                + Setting.formatValue(setting.defaultValue()) + ".";
        return new SettingField(
                setting.key(),
                setting.name() + (setting.requiresTraining() ? RETRAINING_MARKER : ""),
                help,
                choices,
                text -> changeSetting(setting, text));
    }

    private boolean changeSetting(Setting<?> setting, String text) {
        if (!fields.containsKey(setting)) return true;
        try {
            Settings newSettings = getOptions().settings().withText(setting, text);
            if (!newSettings.equals(getOptions().settings()))
                trainingController.configureMethod(getOptions().method(), newSettings);
            showOptions(getOptions());
            return true;
        } catch (IllegalArgumentException _) {
            errorLabel.setText(setting.name() + " must be " + setting.domain() + ". It stays at "
                    + Setting.formatValue(getOptions().settings().get(setting)) + ".");
            PanelControls.setDisplayed(errorLabel, true);
            return false;
        }
    }

    private boolean selectMethod(String id) {
        Method method = Method.fromId(id);
        settingsByMethod.put(getOptions().method(), getOptions().settings());
        trainingController.configureMethod(method, settingsByMethod.getOrDefault(method, Settings.DEFAULT));
        return true;
    }
}

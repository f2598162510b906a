package figment.studio.view.inference.explorer;

import atlantafx.base.theme.Styles;
import figment.studio.view.control.CommandControls;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import org.controlsfx.control.PropertySheet;
import org.controlsfx.property.editor.PropertyEditor;

/** A property sheet item and its editor. Values are strings, in the syntax of project files and the command line. */
final class SettingField implements PropertySheet.Item, PropertyEditor<Object> {
    private static final PseudoClass INVALID = Styles.STATE_DANGER;

    private final String name;
    private final String help;
    private final Predicate<String> commit;
    private final Control editor;
    private final Consumer<String> editorUpdater;
    private String value = "";

    /**
     * @param choices the allowed values, or an empty list for a text field
     * @param commit applies a new value and returns whether it is valid
     */
    SettingField(String key, String name, String help, List<String> choices, Predicate<String> commit) {
        this.name = name;
        this.help = help;
        this.commit = commit;
        if (choices.isEmpty()) {
            TextField text = new TextField();
            text.setOnAction(_ -> commitText(text.getText()));
            text.focusedProperty().subscribe((_, focused) -> {
                if (!focused) commitText(text.getText());
            });
            editor = text;
            editorUpdater = text::setText;
        } else if (choices.equals(List.of("true", "false"))) {
            CheckBox box = new CheckBox();
            box.setOnAction(_ -> commitText(String.valueOf(box.isSelected())));
            editor = box;
            editorUpdater = text -> box.setSelected(Boolean.parseBoolean(text));
        } else {
            ChoiceBox<String> box = new ChoiceBox<>(FXCollections.observableArrayList(choices));
            box.valueProperty().subscribe((_, selected) -> commitText(selected));
            editor = box;
            editorUpdater = box::setValue;
        }
        // With a preferred width of 0, labels are never truncated and the editors fill the remaining width.
        editor.setPrefWidth(0);
        CommandControls.withDescription(editor, name, help).setId("setting-" + key);
    }

    private void commitText(String text) {
        editor.pseudoClassStateChanged(INVALID, !text.equals(value) && !commit.test(text));
    }

    /** Displays {@code text} as the current value, without committing it. */
    void showValue(String text) {
        value = text;
        editorUpdater.accept(text);
        editor.pseudoClassStateChanged(INVALID, false);
    }

    @Override
    public Class<?> getType() {
        return String.class;
    }

    @Override
    public String getCategory() {
        return "";
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getDescription() {
        return help;
    }

    @Override
    public String getValue() {
        return value;
    }

    @Override
    public void setValue(Object text) {
        showValue(text.toString());
    }

    @Override
    public Optional<ObservableValue<?>> getObservableValue() {
        return Optional.empty();
    }

    @Override
    public Node getEditor() {
        return editor;
    }
}

package figment.studio.view.menu;

import atlantafx.base.theme.Styles;
import figment.studio.model.DisplaySettings;
import figment.studio.model.MaskView;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import java.util.Locale;
import javafx.beans.property.DoubleProperty;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.Separator;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.GridPane;

/** Popover content: mask view, overlay opacity, and image brightness and contrast. */
final class ViewOptions extends GridPane {
    ViewOptions(DisplaySettings display) {
        getStyleClass().add("view-options");
        setHgap(14);
        setVgap(9);
        ToggleGroup views = new ToggleGroup();
        for (MaskView view : MaskView.values()) {
            RadioButton radioButton = CommandControls.withDescription(
                    new RadioButton(view.title()),
                    view.title(),
                    view.description() + "  (" + (view.ordinal() + 1) + ")");
            radioButton.setToggleGroup(views);
            radioButton.selectedProperty().subscribe((_, selected) -> {
                if (selected) display.maskViewProperty().set(view);
            });
            display.maskViewProperty().subscribe(currentView -> radioButton.setSelected(currentView == view));
            add(radioButton, 0, getRowCount(), 2, 1);
        }
        addSlider("Opacity", display.opacityProperty(), 0);
        CheckBox strokesCheckBox = new CheckBox("Show strokes");
        strokesCheckBox.selectedProperty().bindBidirectional(display.strokesVisibleProperty());
        add(strokesCheckBox, 0, getRowCount(), 2, 1);
        add(new Separator(), 0, getRowCount(), 2, 1);
        addSlider("Brightness", display.brightnessProperty(), -1);
        addSlider("Contrast", display.contrastProperty(), -1);
        Label note = new Label("For display only");
        note.getStyleClass().add(Styles.TEXT_MUTED);
        ButtonBase resetButton = CommandControls.createButton(Command.of("Reset", () -> {
            display.brightnessProperty().set(0);
            display.contrastProperty().set(0);
        }));
        resetButton.getStyleClass().add(Styles.SMALL);
        addRow(getRowCount(), resetButton, note);
    }

    private void addSlider(String name, DoubleProperty value, double min) {
        Slider slider = new Slider(min, 1, value.get());
        slider.setId(name.toLowerCase(Locale.ROOT));
        slider.setBlockIncrement(0.05);
        slider.getStyleClass().add(Styles.SMALL);
        slider.valueProperty().bindBidirectional(value);
        Label caption = new Label(name);
        caption.setLabelFor(slider);
        addRow(getRowCount(), caption, slider);
    }
}

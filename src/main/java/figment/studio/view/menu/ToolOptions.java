package figment.studio.view.menu;

import atlantafx.base.theme.Styles;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.PanelControls;
import figment.studio.view.editor.tool.BrushSettings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** Toolbar slider for the brush diameter or, while the fill tool is selected, the fill tolerance. */
final class ToolOptions extends StackPane {
    ToolOptions(BrushSettings brushSettings, BooleanExpression fillToolSelected) {
        // The scale is logarithmic, so that small and large diameters have the same relative precision.
        Slider sizeSlider = CommandControls.withDescription(
                new Slider(0, Math.log(BrushSettings.MAX_DIAMETER), 0),
                "Brush size",
                "Brush size  ([ and ], or Alt+wheel)");
        sizeSlider.setId("brush-size");
        sizeSlider.setBlockIncrement(0.42);
        sizeSlider.valueProperty().subscribe((_, value) -> brushSettings.setDiameter(Math.exp(value.doubleValue())));
        brushSettings.diameterProperty().subscribe(pixels -> {
            if (!sizeSlider.isValueChanging()) sizeSlider.setValue(Math.log(pixels.doubleValue()));
        });
        Slider toleranceSlider = CommandControls.withDescription(
                new Slider(2, 100, 2), "Fill tolerance", "Edge contrast at which the fill stops");
        toleranceSlider.setId("tolerance");
        toleranceSlider.setBlockIncrement(4);
        toleranceSlider.valueProperty().bindBidirectional(brushSettings.toleranceProperty());
        getChildren()
                .addAll(
                        createRow(
                                "Size",
                                sizeSlider,
                                brushSettings.diameterProperty().map(pixels -> pixels.intValue() + " px"),
                                fillToolSelected.not()),
                        createRow(
                                "Tolerance",
                                toleranceSlider,
                                brushSettings.toleranceProperty().map(value -> String.valueOf(value.intValue())),
                                fillToolSelected));
    }

    private static HBox createRow(
            String name, Slider slider, ObservableValue<String> valueText, BooleanExpression visible) {
        Label caption = new Label(name);
        caption.getStyleClass().add(Styles.TEXT_MUTED);
        caption.setLabelFor(slider);
        caption.setMinWidth(USE_PREF_SIZE);
        slider.getStyleClass().add(Styles.SMALL);
        slider.setPrefWidth(110);
        Label value = new Label();
        value.textProperty().bind(valueText);
        value.setMinWidth(USE_PREF_SIZE);
        HBox row = new HBox(8, caption, slider, value);
        row.setAlignment(Pos.CENTER_LEFT);
        PanelControls.bindDisplayed(row, visible);
        return row;
    }
}

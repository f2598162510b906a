package figment.studio.view.editor.layer;

import figment.studio.model.DisplaySettings;
import figment.studio.model.MaskView;
import figment.studio.model.StudioModel;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Stop;
import javafx.scene.shape.Rectangle;

/** The color legend of the selected mask view, or the reason why that view is empty. */
public final class MaskViewLegend extends HBox {
    public MaskViewLegend(StudioModel model, DisplaySettings displaySettings) {
        getStyleClass().add("canvas-card");
        setMouseTransparent(true);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        Runnable refresh = () -> {
            getChildren()
                    .setAll(createEntries(
                            displaySettings.maskViewProperty().get(),
                            model.acceptedMaskProperty().getValue().isPresent()));
            setVisible(
                    !getChildren().isEmpty() && model.imageProperty().getValue().isPresent());
        };
        displaySettings.maskViewProperty().subscribe(_ -> refresh.run());
        model.acceptedMaskProperty()
                .map(acceptedMask -> acceptedMask.isPresent())
                .subscribe((_, _) -> refresh.run());
        model.imageProperty().subscribe((_, _) -> refresh.run());
    }

    private static List<Node> createEntries(MaskView view, boolean hasAcceptedMask) {
        return switch (view) {
            case TINT, CONTOUR, CUT_OUT -> List.of();
            case PROBABILITY ->
                List.of(
                        new Label("Background"),
                        createColorRamp(SegmentationPainters.PROBABILITY_RAMP),
                        new Label("Object"));
            case UNCERTAINTY ->
                List.of(
                        new Label("Certain"),
                        createColorRamp(SegmentationPainters.ENTROPY_RAMP),
                        new Label("Uncertain"));
            case TRIMAP ->
                List.of(
                        createSwatch("Object", 0xFFFFFF),
                        createSwatch("Unknown", 0x808080),
                        createSwatch("Background", 0));
            case APPEARANCE -> List.of(new Label(view.description()));
            case ERRORS ->
                hasAcceptedMask
                        ? List.of(
                                createSwatch("False negative", SegmentationPainters.FALSE_NEGATIVE_COLOR),
                                createSwatch("False positive", SegmentationPainters.FALSE_POSITIVE_COLOR),
                                createSwatch("True positive", SegmentationPainters.TRUE_POSITIVE_COLOR))
                        : List.of(new Label("The error view requires an accepted mask."));
        };
    }

    private static Node createSwatch(String name, int rgb) {
        Rectangle swatch = new Rectangle(11, 11, toFxColor(rgb));
        swatch.setStroke(Color.GRAY);
        return new Label(name, swatch);
    }

    private static Node createColorRamp(int[] colors) {
        List<Stop> stops = IntStream.range(0, colors.length)
                .mapToObj(i -> new Stop(i / (colors.length - 1.0), toFxColor(colors[i])))
                .toList();
        return new Rectangle(140, 10, new LinearGradient(0, 0, 1, 0, true, CycleMethod.NO_CYCLE, stops));
    }

    private static Color toFxColor(int rgb) {
        return Color.rgb(rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF);
    }
}

package figment.studio.view.inference.explorer;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.ModelDescription;
import figment.engine.shape.Direction;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.format.io.MessageFormatting;
import figment.image.Patch;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import figment.studio.view.control.SourceRegionPane;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * Displays the configuration that training chose, the shape dictionary and, for the selected shape, its cluster members, most probable neighbors and
 * appearance patches.
 */
public final class ModelExplorerPanel extends StackPane {
    private static final int NEIGHBORS_PER_DIRECTION = 2;

    private final Label summary = PanelControls.withId(PanelControls.createNote(""), "model-summary");
    private final Label configuration = PanelControls.withId(PanelControls.createNote(""), "model-configuration");
    private final FlowPane dictionaryPane = PanelControls.withId(new FlowPane(1, 1), "dictionary");
    private final ToggleGroup shapeToggles = new ToggleGroup();
    private final Label nameLabel = PanelControls.withId(PanelControls.createHeading(""), "shape-name");
    private final Label originLabel = PanelControls.createNote("");
    private final SourceRegionPane memberRegions;
    private final VBox details = PanelControls.createColumn();
    private final Node content;
    private Optional<Model> displayedModel = Optional.empty();

    public ModelExplorerPanel(
            ObservableValue<Optional<Model>> currentModel,
            Supplier<SourceRegionPane> regionPaneFactory,
            ObservableValue<Boolean> panelVisible) {
        memberRegions = regionPaneFactory.get();
        content = PanelControls.createColumn(
                PanelControls.createHeading("Shape dictionary"),
                dictionaryPane,
                nameLabel,
                originLabel,
                memberRegions,
                details);
        getChildren().add(PanelControls.createScrollPage(summary, configuration, content));
        getStyleClass().add("viewer");
        showModel(displayedModel);
        Runnable refresh = () -> {
            Optional<Model> model = currentModel.getValue();
            if (panelVisible.getValue() && !model.equals(displayedModel)) showModel(model);
        };
        currentModel.subscribe((_, _) -> refresh.run());
        panelVisible.subscribe(_ -> refresh.run());
    }

    private void showModel(Optional<Model> model) {
        displayedModel = model;
        summary.setText(model.map(ModelExplorerPanel::describeModel)
                .orElse("The model is being trained. Its description will appear here."));
        List<String> configurationLines =
                model.map(current -> current.describe().configuration()).orElse(List.of());
        configuration.setText(String.join("\n", configurationLines));
        PanelControls.setDisplayed(configuration, !configurationLines.isEmpty());
        Optional<Model> modelWithShapes = model.filter(
                candidate -> !candidate.describe().shapes().boundaryShapes().isEmpty());
        PanelControls.setDisplayed(content, modelWithShapes.isPresent());
        modelWithShapes.ifPresent(this::showDictionary);
    }

    private static String describeModel(Model model) {
        if (model.exampleCount() == 0)
            return "No model is trained yet, so these are generic shapes. Accept a mask to train one.";
        return "This " + model.method().id() + " model was trained on "
                + MessageFormatting.formatCount(model.exampleCount(), "image")
                + "." + describeShapes(model);
    }

    private static String describeShapes(Model model) {
        if (!model.describe().shapes().boundaryShapes().isEmpty())
            return " In a shape, orange is object and blue is background.";
        return model.method() == Method.STANDARD
                ? " It is a convolutional network, which has no shapes or fragments."
                : " It has fragments instead of shapes: the Inspect tool (I) shows them.";
    }

    private void showDictionary(Model model) {
        ShapeDictionary dictionary = model.describe().shapes();
        List<ToggleButton> tiles = dictionary.shapes().stream()
                .map(shape -> {
                    String title = DisplayFormats.formatName(shape, dictionary);
                    ToggleButton tile = PanelControls.withStyleClasses(
                            new ToggleButton(null, new PatchView(24, shape.mask())), "tile");
                    tile.setOnAction(_ -> selectShape(model, shape));
                    return CommandControls.withDescription(tile, title, title);
                })
                .toList();
        shapeToggles.getToggles().setAll(tiles);
        dictionaryPane.getChildren().setAll(tiles);
        selectShape(model, dictionary.shapes().getFirst());
    }

    private void selectShape(Model model, ShapePrototype shape) {
        ModelDescription description = model.describe();
        ShapeDictionary dictionary = description.shapes();
        shapeToggles.selectToggle(shapeToggles.getToggles().get(shape.index()));
        nameLabel.setText(DisplayFormats.formatName(shape, dictionary));
        originLabel.setText(DisplayFormats.describeShapeOrigin(shape, dictionary));
        memberRegions.setRegions(SourceRegionPane.listMemberRegions(shape));
        details.getChildren().clear();
        if (model.exampleCount() > 0) {
            details.getChildren()
                    .addAll(
                            PanelControls.createHeading("Most probable neighbors"),
                            PanelControls.createNote(
                                    "The shapes adjacent to it in the training masks, with their frequencies."),
                            PanelControls.createNeighborGrid(
                                    new PatchView(52, shape.mask()),
                                    direction -> createNeighborRow(model, shape, direction)));
        }
        if (!dictionary.isUniform(shape))
            addPatches(
                    "Appearance of its object side",
                    description.midgroundAppearance().apply(shape.index()));
        addPatches("Appearance of the object's interior", description.objectAppearance());
    }

    private Node createNeighborRow(Model model, ShapePrototype shape, Direction direction) {
        ShapeDictionary dictionary = model.describe().shapes();
        ToDoubleFunction<ShapePrototype> probability =
                other -> dictionary.cooccurrence().getConditionalProbability(shape.index(), direction, other.index());
        HBox row = PanelControls.withStyleClasses(new HBox(), "neighbors");
        dictionary.shapes().stream()
                .sorted(Comparator.comparingDouble(probability).reversed())
                .limit(NEIGHBORS_PER_DIRECTION)
                .forEach(other -> {
                    Button tile = PanelControls.withStyleClasses(
                            new Button(
                                    DisplayFormats.formatWholePercent(probability.applyAsDouble(other)),
                                    new PatchView(34, other.mask())),
                            "tile");
                    tile.setOnAction(_ -> selectShape(model, other));
                    String description = DisplayFormats.formatName(other, dictionary) + " to the "
                            + DisplayFormats.formatName(direction) + ", " + tile.getText();
                    row.getChildren().add(CommandControls.withDescription(tile, description, description));
                });
        return row;
    }

    private void addPatches(String title, List<Patch> patches) {
        if (patches.isEmpty()) return;
        FlowPane patchPane = new FlowPane(3, 3);
        patches.forEach(patch -> patchPane.getChildren().add(new PatchView(28, patch)));
        details.getChildren().addAll(PanelControls.createHeading(title), patchPane);
    }
}

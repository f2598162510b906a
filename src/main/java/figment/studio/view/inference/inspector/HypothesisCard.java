package figment.studio.view.inference.inspector;

import atlantafx.base.theme.Styles;
import figment.engine.mrf.Mrf;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.studio.controller.CellInspectionController;
import figment.studio.model.BeliefComparison;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.Icon;
import figment.studio.view.control.IterationPlot;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import figment.studio.view.control.PseudoClassBackground;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/**
 * Displays one hypothesis of the inspected cell. Cards are reused, so that selecting another cell creates no controls.
 */
final class HypothesisCard extends HBox {
    static final int PATCH_SIZE = 34;
    static final double TEXT_WIDTH = 112;
    private static final PseudoClass ARGMAX = PseudoClass.getPseudoClass("argmax");
    private static final PseudoClass ALTERNATIVE = PseudoClass.getPseudoClass("alternative");

    /** Amplifies residuals, which are too small to see at their true intensity. */
    private static final float RESIDUAL_GAIN = 3;

    private final CellInspectionController inspectionController;
    private final PseudoClassBackground highlight = new PseudoClassBackground(this);
    private final PatchView shapeView = new PatchView(PATCH_SIZE);
    private final Rectangle cellBorder = PanelControls.withStyleClasses(new Rectangle(), "cell-border");
    private final PatchView generatedView = new PatchView(PATCH_SIZE);
    private final PatchView residualView = new PatchView(PATCH_SIZE);
    private final Label nameLabel = new Label();
    private final FixedLayoutText probabilityText = new FixedLayoutText("probabilities");
    private final IterationPlot beliefPlot = new IterationPlot();
    private final ToggleButton clampButton = PanelControls.withStyleClasses(
            new ToggleButton("", Icon.PIN.createNode()), "pin", Styles.BUTTON_ICON, Styles.FLAT);
    private Optional<PatchConstraint> constraint = Optional.empty();
    private int label;

    HypothesisCard(CellInspectionController inspectionController, IntConsumer onCompare) {
        this.inspectionController = inspectionController;
        getStyleClass().addAll("hypothesis", "panel-row");
        VBox textBox = new VBox(
                CommandControls.withDescription(nameLabel, "", "The shape, and its (x, y) shift in working pixels."),
                probabilityText);
        textBox.setMinWidth(TEXT_WIDTH);
        textBox.setPrefWidth(TEXT_WIDTH);
        HBox.setHgrow(beliefPlot, Priority.ALWAYS);
        getChildren()
                .addAll(
                        highlight,
                        new StackPane(shapeView, cellBorder),
                        generatedView,
                        residualView,
                        textBox,
                        beliefPlot,
                        CommandControls.withDescription(
                                clampButton, "Pin", "Clamp the cell to this hypothesis, or release it."));
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.BUTTON);
        hoverProperty().subscribe((_, hovered) -> setPreviewVisible(hovered));
        focusVisibleProperty().subscribe((_, focused) -> setPreviewVisible(focused));
        setOnMouseClicked(_ -> onCompare.accept(label));
        focusedProperty().subscribe((_, focused) -> {
            if (focused) onCompare.accept(label);
        });
        clampButton.setOnAction(_ -> constraint.ifPresent(ownConstraint -> {
            if (clampButton.isSelected()) inspectionController.addConstraint(ownConstraint);
            else inspectionController.removeConstraint(ownConstraint.area());
        }));
    }

    private void setPreviewVisible(boolean visible) {
        inspectionController.setHoveredConstraint(constraint.filter(_ -> visible));
    }

    void showHypothesis(RecordedInference recording, int cell, int newLabel) {
        label = newLabel;
        setId("hypothesis-" + label);
        CellMrfResult cells = recording.cells();
        Hypothesis hypothesis = cells.getHypotheses(cell).get(label);
        Patch appearance = cells.renderPatch(cell, hypothesis);
        constraint = Optional.of(cells.createPin(cell, hypothesis));
        CellGeometry geometry = cells.dictionary().geometry();
        shapeView.setPatch(geometry.cropBorderedCell(hypothesis.shape().mask(), hypothesis.shift()));
        cellBorder.setWidth((double) PATCH_SIZE * geometry.cellSize() / geometry.borderedSize());
        cellBorder.setHeight(cellBorder.getWidth());
        generatedView.setPatch(appearance);
        residualView.setPatch(computeResidual(cells.getObservedPatch(cell), appearance));
        nameLabel.setText(DisplayFormats.formatName(hypothesis, cells.dictionary()));
        nameLabel.setAccessibleText(nameLabel.getText());
        clampButton.setAccessibleText("Pin " + nameLabel.getText());
        clampButton.setSelected(cells.isPinned(cell) && hypothesis.logPrior() != Mrf.IMPOSSIBLE);
        beliefPlot.setValues(
                recording.getIterations().stream()
                        .mapToDouble(iteration -> iteration.beliefs().getProbability(cell, label))
                        .toArray(),
                0,
                1);
    }

    void showComparison(BeliefComparison comparison) {
        IterationSnapshot snapshot = comparison.snapshot();
        String unary = DisplayFormats.formatPercent(
                snapshot.recording().getSnapshot(0).beliefs().getProbability(comparison.cell(), label));
        String belief = DisplayFormats.formatPercent(snapshot.beliefs().getProbability(comparison.cell(), label));
        probabilityText.setText(unary + " → " + belief);
        setAccessibleText(nameLabel.getText() + ", unary " + unary + ", belief " + belief);
        beliefPlot.setCurrentIteration(snapshot.iteration());
        highlight.pseudoClassStateChanged(ARGMAX, label == comparison.getArgmaxLabel());
        highlight.pseudoClassStateChanged(ALTERNATIVE, label == comparison.alternativeLabel());
    }

    private static Patch computeResidual(Patch observed, Patch expected) {
        float[] values = new float[observed.values().length];
        for (int i = 0; i < values.length; i++) {
            values[i] =
                    RESIDUAL_GAIN * Math.abs(observed.values()[i] - expected.values()[i % expected.values().length]);
        }
        return new Patch(observed.side(), observed.channels(), values);
    }
}

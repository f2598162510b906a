package figment.studio.view.inference.inspector;

import figment.engine.shape.Direction;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.studio.model.BeliefComparison;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import figment.studio.view.control.PseudoClassBackground;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Decomposes the log belief ratio of a cell's argmax hypothesis to an alternative, in nats: the unary term in the
 * center, surrounded by each neighbor's message term.
 */
final class BeliefContributionPane extends VBox {
    private static final PseudoClass POSITIVE = PseudoClass.getPseudoClass("positive");
    private static final PseudoClass NEGATIVE = PseudoClass.getPseudoClass("negative");

    private final FixedLayoutText caption = new FixedLayoutText("note");
    private final ContributionLabel unaryLabel = new ContributionLabel("contribution-unary", StackPane::new);
    private final FixedLayoutText totalText = PanelControls.withId(new FixedLayoutText("note"), "contribution-total");
    private final Map<Direction, NeighborButton> neighbors = new EnumMap<>(Direction.class);
    private final ToggleGroup neighborToggles = new ToggleGroup();
    private final PairwisePotentialTable table = new PairwisePotentialTable();
    private Optional<BeliefComparison> comparison = Optional.empty();

    BeliefContributionPane() {
        getStyleClass().add("panel-column");
        Direction.ALL.forEach(direction -> neighbors.put(direction, new NeighborButton(direction)));
        getChildren()
                .addAll(
                        PanelControls.createHeading("Log belief ratio"),
                        caption,
                        PanelControls.createNeighborGrid(
                                unaryLabel,
                                direction -> Objects.requireNonNull(neighbors.get(direction)).contributionLabel),
                        totalText,
                        table);
        neighborToggles.selectedToggleProperty().subscribe(selected -> {
            showTable();
            if (selected != null) PanelControls.scrollIntoView(this);
        });
    }

    void showComparison(BeliefComparison current) {
        comparison = Optional.of(current);
        CellMrfResult cells = current.snapshot().cells();
        List<Hypothesis> hypotheses = cells.getHypotheses(current.cell());
        caption.setText(
                DisplayFormats.formatName(hypotheses.get(current.getArgmaxLabel()), cells.dictionary()) + " versus "
                        + DisplayFormats.formatName(hypotheses.get(current.alternativeLabel()), cells.dictionary())
                        + ", in nats: positive favors the first. Click a card to compare with it.");
        boolean clamped = cells.isPinned(current.cell());
        unaryLabel.setContribution(
                clamped ? "pinned" : "unary " + DisplayFormats.formatSigned(current.computeUnaryContribution()),
                current.computeUnaryContribution());
        neighbors.values().forEach(neighbor -> neighbor.showComparison(current));
        double total = current.computeUnaryContribution() + current.computeTotalMessageContribution();
        totalText.setText((clamped
                        ? "The cell is pinned, so messages have no effect."
                        : "Unary " + DisplayFormats.formatSigned(current.computeUnaryContribution())
                                + " and messages "
                                + DisplayFormats.formatSigned(current.computeTotalMessageContribution()) + " sum to "
                                + DisplayFormats.formatSigned(total) + ": "
                                + formatOdds(total) + ".")
                + " Click a neighbor for its pairwise potentials.");
        showTable();
    }

    /** Releases the displayed result, which references the full image. */
    void clear() {
        comparison = Optional.empty();
        table.clear();
    }

    private static String formatOdds(double nats) {
        if (nats > Math.log(1e6)) return "over a million to one";
        return DisplayFormats.formatDecimal(Math.exp(nats), nats > Math.log(100) ? 0 : 1) + " to 1";
    }

    private void showTable() {
        Optional<Direction> direction = Optional.ofNullable((NeighborButton) neighborToggles.getSelectedToggle())
                .filter(Node::isVisible)
                .map(selected -> selected.direction);
        PanelControls.setDisplayed(table, direction.isPresent());
        direction.ifPresent(selected ->
                comparison.ifPresent(current -> table.showPair(current.snapshot(), current.cell(), selected)));
    }

    /** A signed contribution, on a background that is green if it is positive and red if it is negative. */
    private static final class ContributionLabel extends StackPane {
        private final FixedLayoutText valueText = new FixedLayoutText();
        private final PseudoClassBackground highlight;

        ContributionLabel(String id, Function<FixedLayoutText, Region> containerFactory) {
            Region container = PanelControls.withStyleClasses(
                    PanelControls.withId(containerFactory.apply(valueText), id), "contribution");
            highlight = PanelControls.withStyleClasses(new PseudoClassBackground(container), "contribution-background");
            container.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
            getChildren().addAll(highlight, container);
        }

        void setContribution(String text, double nats) {
            valueText.setText(text);
            highlight.pseudoClassStateChanged(POSITIVE, nats > 0.05);
            highlight.pseudoClassStateChanged(NEGATIVE, nats < -0.05);
        }
    }

    private final class NeighborButton extends ToggleButton {
        final Direction direction;
        final ContributionLabel contributionLabel;
        private final PatchView argmaxView = new PatchView(26);
        private @Nullable Hypothesis displayedHypothesis;

        NeighborButton(Direction direction) {
            this.direction = direction;
            contributionLabel =
                    new ContributionLabel("contribution-" + DisplayFormats.formatName(direction), valueText -> {
                        setGraphic(PanelControls.createRow(argmaxView, valueText));
                        return this;
                    });
            setToggleGroup(neighborToggles);
            CommandControls.withDescription(
                    this,
                    "",
                    "The " + DisplayFormats.formatName(direction)
                            + " neighbor's best hypothesis, and the contribution of its message.");
        }

        void showComparison(BeliefComparison current) {
            OptionalDouble nats = current.computeMessageContribution(direction);
            setVisible(nats.isPresent());
            if (nats.isEmpty()) return;
            contributionLabel.setContribution(DisplayFormats.formatSigned(nats.getAsDouble()), nats.getAsDouble());
            setAccessibleText(
                    DisplayFormats.formatName(direction) + " neighbor, " + contributionLabel.valueText.getText());
            CellMrfResult cells = current.snapshot().cells();
            Hypothesis argmaxHypothesis =
                    current.snapshot().getArgmaxHypothesis(cells.grid().getNeighbor(current.cell(), direction));
            if (!argmaxHypothesis.equals(displayedHypothesis)) argmaxView.setPatch(cells.getMask(argmaxHypothesis));
            displayedHypothesis = argmaxHypothesis;
        }
    }
}

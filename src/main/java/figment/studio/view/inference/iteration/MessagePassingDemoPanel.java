package figment.studio.view.inference.iteration;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.mrf.Mrf;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.studio.controller.CellInspectionController;
import figment.studio.model.MessagePassingDemo;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.Icon;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/**
 * Steps through belief propagation on a chain or loop of a few cells, one message at a time, and displays each belief
 * beside the exact marginal.
 */
public final class MessagePassingDemoPanel extends StackPane {
    private static final double BAR_HEIGHT = 38;

    /** Probability differences below this round to zero in the display. */
    private static final double TOLERANCE = 0.0005;

    private final VBox nodeRows = PanelControls.createColumn();
    private final VBox messageBox = PanelControls.withId(PanelControls.createColumn(), "demo-message");
    private final Label explanation = PanelControls.withId(PanelControls.createNote(""), "demo-explanation");
    private final Label errorLabel = PanelControls.withId(PanelControls.createHeading(""), "demo-error");

    public MessagePassingDemoPanel(CellInspectionController inspectionController) {
        ObservableValue<Optional<MessagePassingDemo>> demo = inspectionController.demoProperty();
        ObservableValue<Boolean> isLoop =
                demo.map(current -> current.filter(MessagePassingDemo::isLoop).isPresent());
        Node content = PanelControls.createColumn(
                PanelControls.createRow(
                        CommandControls.createButton(Command.of(
                                        "Chain",
                                        () -> inspectionController
                                                .loopClosedProperty()
                                                .set(false))
                                .selectedWhen(isLoop.map(closed -> !closed))),
                        CommandControls.createButton(Command.of(
                                        "Loop",
                                        () -> inspectionController
                                                .loopClosedProperty()
                                                .set(true))
                                .selectedWhen(isLoop)
                                .withHelp("Link the last cell to the first. They must be adjacent.")
                                .enabledWhen(demo.map(current -> current.filter(
                                                state -> MessagePassingDemo.canCloseLoop(state.cells(), state.path()))
                                        .isPresent()))),
                        new Spacer(),
                        CommandControls.createIconButton(Command.of(
                                        "Restart",
                                        () -> demo.getValue()
                                                .ifPresent(current ->
                                                        inspectionController.stepDemo(-current.messageCount())))
                                .withIcon(Icon.RESTART)),
                        CommandControls.createIconButton(
                                Command.of("Undo a message", () -> inspectionController.stepDemo(-1))
                                        .withIcon(Icon.UNDO)),
                        PanelControls.withStyleClasses(
                                CommandControls.createButton(
                                        Command.of("Pass a message", () -> inspectionController.stepDemo(1))),
                                Styles.ACCENT)),
                errorLabel,
                PanelControls.createRow(
                        createLegendEntry("belief", "Belief"), createLegendEntry("exact", "Exact marginal")),
                nodeRows,
                explanation,
                messageBox);
        Label help = PanelControls.createNote(
                "Run belief propagation on a few grid cells, one message at a time. With the Inspect tool (I), "
                        + "click a cell for a block of four, or Shift-click its neighbors for a path of up to five.");
        Node startButton = CommandControls.createButton(
                Command.of("Start at the most uncertain cell", inspectionController::selectMostUncertainCell));
        getChildren().add(PanelControls.createScrollPage(content, startButton, help));
        getStyleClass().add("viewer");
        demo.subscribe(current -> {
            PanelControls.setDisplayed(content, current.isPresent());
            current.ifPresent(this::showDemo);
        });
    }

    private static Node createLegendEntry(String styleClass, String name) {
        return new Label(name, PanelControls.withStyleClasses(new Rectangle(9, 9), styleClass));
    }

    private void showDemo(MessagePassingDemo demo) {
        errorLabel.setText("Maximum error of the beliefs: " + DisplayFormats.formatPercent(demo.computeMaxError()));
        explanation.setText(describeState(demo));
        messageBox.getChildren().setAll(demo.messageCount() == 0 ? List.of() : createMessageNodes(demo));
        nodeRows.getChildren()
                .setAll(IntStream.range(0, demo.path().size())
                        .mapToObj(node -> createNodeRow(demo, node))
                        .toList());
    }

    private static String describeState(MessagePassingDemo demo) {
        if (demo.messageCount() == 0 && demo.computeMaxError() < TOLERANCE)
            return "The unary potentials already give the exact marginals, so messages have little effect. Try cells on the contour, or a higher coupling.";
        if (demo.messageCount() == 0)
            return "Each row is a cell with its hypotheses. Before any message, its belief is its normalized unary potential. The exact marginals come from enumerating all labelings.";
        Mrf mrf = demo.beliefs().mrf();
        int link = demo.getLinkIndex(demo.messageCount() - 1);
        String prefix = "Message " + demo.messageCount() + ": " + DisplayFormats.formatNodeLetter(mrf.getSource(link))
                + " to " + DisplayFormats.formatNodeLetter(mrf.getTarget(link)) + ". ";
        if (demo.messageCount() < demo.getMessagesPerSweep())
            return prefix + (demo.getMessagesPerSweep() - demo.messageCount())
                    + " more to complete the forward and backward pass.";
        if (!demo.isLoop())
            return prefix + "On a chain, one forward and backward pass is exact, and further messages change nothing.";
        if (demo.computeResidual() >= TOLERANCE)
            return prefix
                    + "On a loop, one forward and backward pass is not enough. Continue until the beliefs converge.";
        return prefix
                + "On a loop, a cell's unary potential returns to it and is counted again, so beliefs need not be exact. "
                + (demo.computeMaxError() < TOLERANCE
                        ? "Here the effect is negligible: try a higher coupling, or four uncertain cells."
                        : "That causes the remaining error.");
    }

    private static List<Node> createMessageNodes(MessagePassingDemo demo) {
        Mrf mrf = demo.beliefs().mrf();
        int link = demo.getLinkIndex(demo.messageCount() - 1);
        String from = DisplayFormats.formatNodeLetter(mrf.getSource(link)),
                to = DisplayFormats.formatNodeLetter(mrf.getTarget(link));
        double[] messageValues = demo.computeLastMessage();
        String reduction = demo.propagation().rule() == BeliefPropagationConfig.Rule.MAX_PRODUCT ? "maximizes" : "sums";
        return List.of(
                createHypothesisRow(
                        demo,
                        mrf.getTarget(link),
                        from + "→" + to,
                        label -> new BarGroup(
                                "message " + DisplayFormats.formatPercent(messageValues[label]) + " of the maximum",
                                List.of(createBar(messageValues[label], "belief")))),
                PanelControls.createNote(
                        "For each hypothesis of %2$s, %1$s %3$s over its own hypotheses the pairwise potential times its belief without the message from %2$s. The belief of %2$s is its unary potential times all incoming messages."
                                .formatted(from, to, reduction)));
    }

    private static Node createNodeRow(MessagePassingDemo demo, int node) {
        Mrf mrf = demo.beliefs().mrf();
        int link = demo.messageCount() == 0 ? -1 : demo.getLinkIndex(demo.messageCount() - 1);
        boolean isReceiver = link >= 0 && mrf.getTarget(link) == node;
        // Normalize per row: the belief of a high-entropy cell would be too flat to compare on a common scale.
        double maxProbability = IntStream.range(0, mrf.getLabelCount(node))
                .mapToDouble(label ->
                        Math.max(demo.beliefs().getProbability(node, label), demo.exactMarginals()[node][label]))
                .max()
                .orElseThrow();
        Node row = createHypothesisRow(
                demo,
                node,
                DisplayFormats.formatNodeLetter(node)
                        + (isReceiver ? "←" + DisplayFormats.formatNodeLetter(mrf.getSource(link)) : ""),
                label -> {
                    double belief = demo.beliefs().getProbability(node, label);
                    double exact = demo.exactMarginals()[node][label];
                    return new BarGroup(
                            "belief " + DisplayFormats.formatPercent(belief) + ", exact "
                                    + DisplayFormats.formatPercent(exact),
                            List.of(
                                    createBar(belief / maxProbability, "belief"),
                                    createBar(exact / maxProbability, "exact")));
                });
        row.pseudoClassStateChanged(PseudoClass.getPseudoClass("receiver"), isReceiver);
        return row;
    }

    /** Creates a row with the mask of each hypothesis of {@code node}, below that hypothesis's bars. */
    private static Node createHypothesisRow(
            MessagePassingDemo demo, int node, String title, IntFunction<BarGroup> barGroupByLabel) {
        Label name = PanelControls.createHeading(title);
        name.setMinWidth(36);
        HBox shapes = new HBox(2);
        List<Hypothesis> hypotheses = demo.cells().getHypotheses(demo.path().get(node));
        for (int label = 0; label < hypotheses.size(); label++) {
            BarGroup barGroup = barGroupByLabel.apply(label);
            HBox bars = new HBox(barGroup.bars().toArray(Node[]::new));
            bars.setAlignment(Pos.BOTTOM_CENTER);
            bars.setMinHeight(BAR_HEIGHT + 1);
            String description = DisplayFormats.formatName(
                            hypotheses.get(label), demo.cells().dictionary()) + ": " + barGroup.description();
            Node graphic = new VBox(
                    2,
                    bars,
                    new PatchView(hypotheses.size() > 12 ? 14 : 20, demo.cells().getMask(hypotheses.get(label))));
            shapes.getChildren().add(CommandControls.withDescription(new Label("", graphic), description, description));
        }
        return PanelControls.withStyleClasses(PanelControls.createRow(name, shapes), "hypothesis");
    }

    private static Node createBar(double fraction, String styleClass) {
        return PanelControls.withStyleClasses(new Rectangle(7, Math.max(0.5, BAR_HEIGHT * fraction)), styleClass);
    }

    private record BarGroup(String description, List<Node> bars) {}
}

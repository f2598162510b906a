package figment.studio.view.inference.inspector;

import figment.engine.Segmentation;
import figment.engine.shape.ShapePrototype;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.studio.controller.CellInspectionController;
import figment.studio.controller.IterationPlaybackController;
import figment.studio.model.BeliefComparison;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.IterationSnapshot;
import figment.studio.model.RecordedInference;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.FixedLayoutText;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import figment.studio.view.control.SourceRegionPane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Displays the selected grid cell at the current iteration: its observed patch, hypotheses, belief contributions,
 * source patches, fragment votes and stage outputs.
 */
public final class CellInspectorPanel extends StackPane {
    private static final int DEFAULT_CARD_COUNT = 4;

    private final IterationPlaybackController playbackController;
    private final CellInspectionController inspectionController;
    private final ObservableValue<Boolean> panelVisible;
    private final PatchView observedPatch = new PatchView(56);
    private final Label title = PanelControls.withId(PanelControls.createHeading(""), "cell-title");
    private final FixedLayoutText summary = new FixedLayoutText("note");
    private final Label appearanceNote = PanelControls.createNote(
            "This method has no appearance model: “render” uses the mean object and background colors.");
    private final List<HypothesisCard> cards = new ArrayList<>();
    private final VBox cardList = new VBox(3);
    private final ToggleButton showAllButton = PanelControls.withId(new ToggleButton(), "all-hypotheses");
    private final BeliefContributionPane contributions = new BeliefContributionPane();
    private final Label originLabel = PanelControls.createNote("");
    private final SourceRegionPane memberRegions;
    private final SourceRegionPane voteRegions;
    private final StageOutputPane stageOutputs;
    private final Node voteSection;
    private final SerialTaskQueue voteQueue;
    private final Node content;
    private final Node placeholder;
    private @Nullable InspectedCell inspectedCell;
    private int alternativeLabel = -1;

    public CellInspectorPanel(
            StudioModel model,
            TaskScheduler scheduler,
            IterationPlaybackController playbackController,
            CellInspectionController inspectionController,
            Supplier<SourceRegionPane> regionPaneFactory,
            ObservableValue<Boolean> panelVisible) {
        this.playbackController = playbackController;
        this.panelVisible = panelVisible;
        this.inspectionController = inspectionController;
        voteQueue = scheduler.createBackgroundQueue();
        memberRegions = regionPaneFactory.get();
        voteRegions = PanelControls.withId(regionPaneFactory.get(), "votes");
        stageOutputs = new StageOutputPane(scheduler);
        voteSection = PanelControls.createColumn(
                PanelControls.createHeading("Fragment votes"),
                PanelControls.createNote(
                        "Training fragments that match the image around this cell, each with the fraction of the cell that it labels object."),
                voteRegions);
        VBox titleBox = new VBox(2, title, summary);
        HBox.setHgrow(titleBox, Priority.ALWAYS);
        content = PanelControls.createColumn(
                PanelControls.createRow(observedPatch, titleBox),
                createHeader(),
                cardList,
                showAllButton,
                appearanceNote,
                contributions,
                PanelControls.createHeading("Source patches"),
                originLabel,
                memberRegions,
                voteSection,
                stageOutputs);
        Label hint = PanelControls.createNote("");
        hint.textProperty()
                .bind(model.finalResultProperty()
                        .map(result -> result.flatMap(DisplayedSegmentation::segmentation)
                                        .flatMap(Segmentation::cells)
                                        .isPresent()
                                ? "Select the Inspect tool (I) and click a grid cell to see its hypotheses and beliefs."
                                : DisplayedSegmentation.describeMissingCells(result)));
        placeholder = PanelControls.createColumn(
                hint,
                CommandControls.createButton(Command.of(
                                "Show the most uncertain cell", inspectionController::selectMostUncertainCell)
                        .enabledWhen(playbackController.snapshotProperty().map(Optional::isPresent))));
        getChildren().add(PanelControls.createScrollPage(content, placeholder));
        getStyleClass().add("viewer");
        Stream.of(
                        playbackController.snapshotProperty(),
                        inspectionController.selectedCellsProperty(),
                        showAllButton.selectedProperty(),
                        panelVisible)
                .forEach(value -> value.subscribe((_, _) -> refresh()));
        refresh();
    }

    private static Node createHeader() {
        return PanelControls.withStyleClasses(
                PanelControls.createRow(
                        createColumnHeader(
                                "shape",
                                "Orange is object, blue is background. The square is the cell; the border overlaps its neighbors.",
                                HypothesisCard.PATCH_SIZE),
                        createColumnHeader(
                                "render", "The patch that this hypothesis generates.", HypothesisCard.PATCH_SIZE),
                        createColumnHeader(
                                "error",
                                "The absolute difference from the observed patch. Brighter is larger.",
                                HypothesisCard.PATCH_SIZE),
                        createColumnHeader(
                                "unary → belief",
                                "The normalized unary potential (φ), and the belief after the neighbors' messages (b).",
                                HypothesisCard.TEXT_WIDTH),
                        createColumnHeader("by iteration", "The belief at each iteration, from 0 to 100 %.", 60)),
                "column-headers");
    }

    private static Node createColumnHeader(String name, String help, double width) {
        Label label =
                CommandControls.withDescription(PanelControls.withStyleClasses(new Label(name), "note"), name, help);
        label.setMinWidth(width);
        return label;
    }

    private void refresh() {
        Optional<IterationSnapshot> snapshot = playbackController
                .snapshotProperty()
                .getValue()
                .filter(_ ->
                        !inspectionController.selectedCellsProperty().getValue().isEmpty());
        if (snapshot.isEmpty()) {
            // Also while hidden, so that the panel does not retain the image of a closed project.
            inspectedCell = null;
            contributions.clear();
        }
        if (!panelVisible.getValue()) return;
        PanelControls.setDisplayed(content, snapshot.isPresent());
        PanelControls.setDisplayed(placeholder, snapshot.isEmpty());
        if (snapshot.isEmpty()) return;
        IterationSnapshot current = snapshot.get();
        InspectedCell next = new InspectedCell(
                current.recording(),
                inspectionController.selectedCellsProperty().getValue().getFirst(),
                showAllButton.isSelected());
        if (!next.equals(inspectedCell)) showCell(next);
        BeliefComparison comparison = BeliefComparison.of(current, next.cell, alternativeLabel);
        cards.subList(0, cardList.getChildren().size()).forEach(card -> card.showComparison(comparison));
        contributions.showComparison(comparison);
        summary.setText("Left: the observed patch. At iteration " + current.iteration() + " its entropy is "
                + DisplayFormats.formatDecimal(current.beliefs().computeEntropy(next.cell), 2) + " bits.");
    }

    private void showCell(InspectedCell next) {
        if (inspectedCell == null
                || inspectedCell.cell != next.cell
                || !inspectedCell.recording.cells().equals(next.recording.cells())) alternativeLabel = -1;
        inspectedCell = next;
        CellMrfResult cells = next.recording.cells();
        int columnCount = cells.grid().columns();
        observedPatch.setPatch(cells.getObservedPatch(next.cell));
        title.setText("Row " + (next.cell / columnCount + 1) + ", column " + (next.cell % columnCount + 1)
                + (cells.isPinned(next.cell) ? " · pinned" : ""));
        int hypothesisCount = cells.getHypotheses(next.cell).size();
        List<Integer> labels = next.selectLabels();
        while (cards.size() < labels.size()) cards.add(new HypothesisCard(inspectionController, this::compareWith));
        for (int i = 0; i < labels.size(); i++) cards.get(i).showHypothesis(next.recording, next.cell, labels.get(i));
        if (cardList.getChildren().size() != labels.size())
            cardList.getChildren().setAll(cards.subList(0, labels.size()));
        showAllButton.setText("Show all " + hypothesisCount + " hypotheses");
        PanelControls.setDisplayed(showAllButton, next.showAll || hypothesisCount > labels.size());
        PanelControls.setDisplayed(appearanceNote, !cells.hasAppearanceModel());
        showSources(next);
    }

    private void compareWith(int label) {
        alternativeLabel = label;
        refresh();
        if (inspectedCell != null)
            showOrigin(
                    inspectedCell
                            .recording
                            .cells()
                            .getHypotheses(inspectedCell.cell)
                            .get(label)
                            .shape(),
                    inspectedCell.recording.cells());
    }

    private void showSources(InspectedCell inspected) {
        showOrigin(
                inspected
                        .recording
                        .getLastSnapshot()
                        .getArgmaxHypothesis(inspected.cell)
                        .shape(),
                inspected.recording.cells());
        stageOutputs.showStages(
                inspected.recording.segmentation(),
                inspected.recording.cells().grid().getCellBounds(inspected.cell));
        voteQueue.replaceAll(
                _ -> inspected.recording.segmentation().diagnostics().listVotes(inspected.cell), cellVotes -> {
                    PanelControls.setDisplayed(voteSection, !cellVotes.isEmpty());
                    voteRegions.setRegions(cellVotes.stream()
                            .map(vote -> new SourceRegionPane.CaptionedRegion(
                                    vote.source(), DisplayFormats.formatWholePercent(vote.foregroundFraction())))
                            .toList());
                });
    }

    private void showOrigin(ShapePrototype shape, CellMrfResult cells) {
        originLabel.setText(DisplayFormats.describeShapeOrigin(shape, cells.dictionary()));
        memberRegions.setRegions(SourceRegionPane.listMemberRegions(shape));
    }

    private record InspectedCell(RecordedInference recording, int cell, boolean showAll) {
        /**
         * Returns the labels to display, sorted by final belief so that cards keep their order during playback.
         * Includes every label that ranks first or second at any iteration.
         */
        List<Integer> selectLabels() {
            Set<Integer> topTwoLabels = IntStream.rangeClosed(0, recording.getLastIteration())
                    .mapToObj(iteration -> BeliefComparison.of(recording.getSnapshot(iteration), cell, -1))
                    .flatMap(comparison -> Stream.of(comparison.getArgmaxLabel(), comparison.alternativeLabel()))
                    .collect(Collectors.toSet());
            IterationSnapshot lastSnapshot = recording.getLastSnapshot();
            List<Integer> rankedLabels = IntStream.range(
                            0, recording.cells().getHypotheses(cell).size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(label -> -lastSnapshot.computeLogBelief(cell, label)))
                    .toList();
            return rankedLabels.stream()
                    .filter(label ->
                            showAll || rankedLabels.indexOf(label) < DEFAULT_CARD_COUNT || topTwoLabels.contains(label))
                    .toList();
        }
    }
}

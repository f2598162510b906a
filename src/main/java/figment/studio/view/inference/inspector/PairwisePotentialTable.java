package figment.studio.view.inference.inspector;

import figment.engine.shape.Direction;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.image.Patch;
import figment.studio.model.IterationSnapshot;
import figment.studio.view.control.Command;
import figment.studio.view.control.CommandControls;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * A heat map of the log pairwise potentials between the hypotheses of a cell (rows) and of one neighbor (columns), in
 * total or by term.
 */
final class PairwisePotentialTable extends VBox {
    private static final double MAX_WIDTH = 300;
    private static final double MAX_ENTRY_SIZE = 26;

    private final ObjectProperty<Term> term = new SimpleObjectProperty<>(Term.ALL);
    private final Canvas heatMap = PanelControls.withId(new Canvas(), "pairwise-table");
    private final Rectangle cursor = PanelControls.withStyleClasses(new Rectangle(), "table-cursor");
    private final Label legend = PanelControls.createNote("");
    private final Label valueLabel = PanelControls.withId(PanelControls.createNote(""), "pairwise-value");
    private @Nullable CellPair cellPair;
    private double entrySize;
    private int row;
    private int column;

    PairwisePotentialTable() {
        getStyleClass().add("panel-column");
        HBox termButtons = PanelControls.createRow();
        for (Term option : Term.values()) {
            termButtons
                    .getChildren()
                    .add(CommandControls.createButton(Command.of(option.title, () -> term.set(option))
                            .withHelp(option.help)
                            .selectedWhen(term.isEqualTo(option))));
        }
        getChildren().addAll(termButtons, new Pane(heatMap, cursor), valueLabel, legend);
        cursor.setMouseTransparent(true);
        term.subscribe((_, _) -> drawHeatMap());
        heatMap.setFocusTraversable(true);
        heatMap.accessibleTextProperty().bind(valueLabel.textProperty());
        heatMap.setOnMouseMoved(
                event -> moveCursor((int) (event.getY() / entrySize) - 1, (int) (event.getX() / entrySize) - 1));
        heatMap.setOnKeyPressed(event -> {
            KeyCode code = event.getCode();
            if (!code.isArrowKey()) return;
            moveCursor(
                    row + (code == KeyCode.DOWN ? 1 : code == KeyCode.UP ? -1 : 0),
                    column + (code == KeyCode.RIGHT ? 1 : code == KeyCode.LEFT ? -1 : 0));
            event.consume();
        });
    }

    void showPair(IterationSnapshot snapshot, int cell, Direction direction) {
        CellPair next = new CellPair(snapshot.cells(), cell, direction);
        if (!next.equals(cellPair)) {
            cellPair = next;
            drawHeatMap();
        }
        moveCursor(snapshot.beliefs().getArgmaxLabel(cell), snapshot.beliefs().getArgmaxLabel(next.getNeighbor()));
    }

    void clear() {
        cellPair = null;
    }

    private void drawHeatMap() {
        CellPair currentPair = cellPair;
        if (currentPair == null) return;
        int rowCount = currentPair.getRowHypotheses().size();
        int columnCount = currentPair.getColumnHypotheses().size();
        entrySize = Math.min(MAX_ENTRY_SIZE, Math.floor(MAX_WIDTH / (columnCount + 1)));
        heatMap.setWidth(entrySize * (columnCount + 1));
        heatMap.setHeight(entrySize * (rowCount + 1));
        GraphicsContext graphics = heatMap.getGraphicsContext2D();
        graphics.clearRect(0, 0, heatMap.getWidth(), heatMap.getHeight());
        graphics.setImageSmoothing(false);
        for (int i = 0; i < rowCount; i++)
            drawShape(currentPair.cells.getMask(currentPair.getRowHypotheses().get(i)), 0, i + 1);
        for (int i = 0; i < columnCount; i++)
            drawShape(
                    currentPair.cells.getMask(currentPair.getColumnHypotheses().get(i)), i + 1, 0);
        double[] logPotentials = IntStream.range(0, rowCount * columnCount)
                .mapToDouble(i -> term.get().evaluate(currentPair.getTerms(i / columnCount, i % columnCount)))
                .toArray();
        DoubleSummaryStatistics range = Arrays.stream(logPotentials).summaryStatistics();
        for (int i = 0; i < logPotentials.length; i++) {
            double fraction = range.getMax() > range.getMin()
                    ? (logPotentials[i] - range.getMin()) / (range.getMax() - range.getMin())
                    : 1;
            graphics.setFill(Color.web("#1b1035").interpolate(Color.web("#ffe9a3"), fraction));
            graphics.fillRect(
                    entrySize * (i % columnCount + 1),
                    entrySize * (Math.floorDiv(i, columnCount) + 1),
                    entrySize - 1,
                    entrySize - 1);
        }
        legend.setText(
                "Rows are this cell's hypotheses, columns the " + DisplayFormats.formatName(currentPair.direction)
                        + " neighbor's. Dark is " + DisplayFormats.formatSigned(range.getMin()) + " and bright "
                        + DisplayFormats.formatSigned(range.getMax()) + " nats, before coupling.");
    }

    private void drawShape(Patch mask, int tableColumn, int tableRow) {
        heatMap.getGraphicsContext2D()
                .drawImage(
                        PatchView.toFxImage(mask, mask.side()),
                        entrySize * tableColumn,
                        entrySize * tableRow,
                        entrySize - 2,
                        entrySize - 2);
    }

    private void moveCursor(int newRow, int newColumn) {
        CellPair currentPair = cellPair;
        if (currentPair == null) return;
        row = Math.clamp(newRow, 0, currentPair.getRowHypotheses().size() - 1);
        column = Math.clamp(newColumn, 0, currentPair.getColumnHypotheses().size() - 1);
        cursor.setX(entrySize * (column + 1));
        cursor.setY(entrySize * (row + 1));
        cursor.setWidth(entrySize - 1);
        cursor.setHeight(entrySize - 1);
        CellMrfResult.PairwiseTerms terms = currentPair.getTerms(row, column);
        valueLabel.setText("Selected: adjacency " + DisplayFormats.formatSigned(terms.adjacency()) + ", overlap "
                + DisplayFormats.formatSigned(terms.overlap()) + ", contrast "
                + DisplayFormats.formatSigned(terms.contrast()) + ", sum "
                + DisplayFormats.formatSigned(Term.ALL.evaluate(terms)));
    }

    private record CellPair(CellMrfResult cells, int cell, Direction direction) {
        int getNeighbor() {
            return cells.grid().getNeighbor(cell, direction);
        }

        List<Hypothesis> getRowHypotheses() {
            return cells.getHypotheses(cell);
        }

        List<Hypothesis> getColumnHypotheses() {
            return cells.getHypotheses(getNeighbor());
        }

        CellMrfResult.PairwiseTerms getTerms(int label, int neighborLabel) {
            return cells.getPairwiseTerms(cell, label, direction, neighborLabel);
        }
    }

    private enum Term {
        ALL("Sum", "The log pairwise potential, log ψ."),
        ADJACENCY("Adjacency", "How often the two shapes co-occur in this direction in the training masks."),
        OVERLAP("Overlap", "How well the two hypotheses agree where their borders meet."),
        CONTRAST(
                "Contrast",
                "The cost of a contour between the two cells, which is lower at an image edge. Used only without a trained model.");

        final String title;
        final String help;

        Term(String title, String help) {
            this.title = title;
            this.help = help;
        }

        double evaluate(CellMrfResult.PairwiseTerms terms) {
            return switch (this) {
                case ALL -> terms.adjacency() + terms.overlap() + terms.contrast();
                case ADJACENCY -> terms.adjacency();
                case OVERLAP -> terms.overlap();
                case CONTRAST -> terms.contrast();
            };
        }
    }
}

package figment.studio.view.inference.inspector;

import figment.engine.Segmentation;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Plane;
import figment.image.Size;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.DisplayFormats;
import figment.studio.view.control.PanelControls;
import figment.studio.view.control.PatchView;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** Displays each pipeline stage's probability map around a cell, to locate the stage that introduced an error. */
final class StageOutputPane extends VBox {
    private static final int CROP_SIZE = 60;

    /** Side of a crop, in cells. The inspected cell is at its center. */
    private static final int CROP_CELL_COUNT = 5;

    private final TilePane tiles = PanelControls.withId(new TilePane(12, 6), "stages");
    private final SerialTaskQueue cropQueue;

    StageOutputPane(TaskScheduler scheduler) {
        cropQueue = scheduler.createBackgroundQueue();
        getStyleClass().add("panel-column");
        getChildren()
                .addAll(
                        PanelControls.createHeading("Stage outputs"),
                        PanelControls.createNote(
                                "Each stage's object probability around this cell, and its mean inside the cell."),
                        tiles);
        PanelControls.setDisplayed(this, false);
    }

    void showStages(Segmentation segmentation, BoundingBox cell) {
        cropQueue.replaceAll(
                _ -> segmentation.diagnostics().listStageOutputs().stream()
                        .map(stage -> new StageCrop(stage.name(), cropAround(cell, stage.probability())))
                        .toList(),
                crops -> {
                    PanelControls.setDisplayed(this, !crops.isEmpty());
                    tiles.getChildren()
                            .setAll(crops.stream()
                                    .map(StageOutputPane::createTile)
                                    .toList());
                });
    }

    private static Patch cropAround(BoundingBox cell, Plane probability) {
        Size size = probability.size();
        float[] values = new float[CROP_SIZE * CROP_SIZE];
        for (int i = 0; i < values.length; i++) {
            double x = cell.x() + cell.width() * toCellOffset(i % CROP_SIZE);
            double y = cell.y() + cell.height() * toCellOffset(i / CROP_SIZE);
            values[i] =
                    probability.get((int) Math.clamp(x, 0, size.width() - 1), (int) Math.clamp(y, 0, size.height() - 1))
                            / 255f;
        }
        return new Patch(CROP_SIZE, 1, values);
    }

    /** Converts a crop coordinate to an offset, in cells, from the inspected cell's top left corner. */
    private static double toCellOffset(int pixel) {
        return (pixel + 0.5) * CROP_CELL_COUNT / CROP_SIZE - (CROP_CELL_COUNT - 1) / 2.0;
    }

    private static Node createTile(StageCrop crop) {
        int side = CROP_SIZE / CROP_CELL_COUNT;
        float meanProbability = crop.probability
                .crop((CROP_SIZE - side) / 2, (CROP_SIZE - side) / 2, side)
                .computeMean();
        Node graphic = new StackPane(
                new PatchView(CROP_SIZE, crop.probability),
                PanelControls.withStyleClasses(new Rectangle(side, side), "cell-border"));
        Label tile = PanelControls.withStyleClasses(
                new Label(crop.name + "\n" + DisplayFormats.formatWholePercent(meanProbability), graphic), "stage");
        tile.setWrapText(true);
        return tile;
    }

    private record StageCrop(String name, Patch probability) {}
}

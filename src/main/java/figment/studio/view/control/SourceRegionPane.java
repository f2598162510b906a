package figment.studio.view.control;

import figment.engine.shape.ShapePrototype;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SourceRegion;
import figment.image.ops.PatchExtractor;
import figment.studio.controller.NavigationController;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;

/** Thumbnails of regions in training images, loaded in the background. Clicking one opens its image at that region. */
public final class SourceRegionPane extends FlowPane {
    private static final int MAX_REGION_COUNT = 6;
    private static final int THUMBNAIL_SIZE = 46;

    private final StudioModel model;
    private final NavigationController navigationController;
    private final SerialTaskQueue loadQueue;

    public SourceRegionPane(StudioModel model, TaskScheduler scheduler, NavigationController navigationController) {
        super(4, 4);
        this.model = model;
        this.navigationController = navigationController;
        loadQueue = scheduler.createBackgroundQueue();
        getStyleClass().add("source-regions");
    }

    public void setRegions(List<CaptionedRegion> regions) {
        loadQueue.cancel();
        getChildren().clear();
        model.projectProperty()
                .getValue()
                .ifPresent(project -> regions.stream().limit(MAX_REGION_COUNT).forEach(region -> {
                    Button button = PanelControls.withStyleClasses(
                            new Button(region.caption(), new PatchView(THUMBNAIL_SIZE)), "tile");
                    button.setOnAction(_ -> navigationController.openSourceRegion(region.location()));
                    getChildren()
                            .add(CommandControls.withDescription(
                                    button,
                                    "Open this training image " + region.caption(),
                                    "Open this training image at this region"));
                    loadQueue.submit(
                            _ -> project.images()
                                    .readByHash(region.location().image())
                                    .map(image -> cropThumbnail(
                                            image, region.location().area())),
                            patch -> patch.ifPresentOrElse(
                                    thumbnail -> button.setGraphic(new PatchView(THUMBNAIL_SIZE, thumbnail)),
                                    () -> markMissing(button)),
                            _ -> markMissing(button));
                }));
    }

    private static void markMissing(Button button) {
        button.setText("missing");
        button.setDisable(true);
    }

    private static Patch cropThumbnail(Photo image, BoundingBox area) {
        int side = 2 * THUMBNAIL_SIZE;
        int[] pixels = new int[side * side];
        Arrays.setAll(
                pixels,
                i -> image.getRgb(
                        Math.clamp(
                                area.x() + i % side * area.width() / side,
                                0,
                                image.size().width() - 1),
                        Math.clamp(
                                area.y() + i / side * area.height() / side,
                                0,
                                image.size().height() - 1)));
        return PatchExtractor.extract(new Photo(new Size(side, side), pixels), 0, 0, side);
    }

    public static List<CaptionedRegion> listMemberRegions(ShapePrototype shape) {
        return shape.members().stream()
                .map(location -> new CaptionedRegion(location, ""))
                .toList();
    }

    /** A region of a training image, and the caption below its thumbnail. */
    public record CaptionedRegion(SourceRegion location, String caption) {}
}

package figment.studio.view.importexport;

import figment.studio.controller.NotificationController;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.Task;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.FormDialog;
import figment.studio.view.control.PanelControls;
import java.io.ByteArrayInputStream;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.Background;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.ImagePattern;

/**
 * A captioned preview image on a checkerboard. It is rendered in the background, and only the latest request is shown.
 */
final class PreviewPane extends VBox {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 300;
    private static final int SQUARE_SIZE = 8;

    private final ImageView view = new ImageView();
    private final Label caption = FormDialog.createNote(3);
    private final SerialTaskQueue queue;

    /** @param encodedImage contents of an image file */
    record Content(byte[] encodedImage, String caption) {}

    PreviewPane(TaskScheduler scheduler) {
        super(8);
        queue = scheduler.createBackgroundQueue();
        view.setId("preview");
        view.setPreserveRatio(true);
        view.setFitWidth(WIDTH);
        view.setFitHeight(HEIGHT);
        caption.setId("caption");
        StackPane imageHolder = new StackPane(view);
        imageHolder.setBackground(Background.fill(createCheckerboard()));
        StackPane frame = PanelControls.withStyleClasses(new StackPane(new Group(imageHolder)), "preview-frame");
        imageHolder.visibleProperty().bind(view.imageProperty().isNotNull());
        frame.setMinSize(WIDTH, HEIGHT);
        setPrefWidth(WIDTH);
        getChildren().addAll(frame, caption);
    }

    private static ImagePattern createCheckerboard() {
        WritableImage tile = new WritableImage(2 * SQUARE_SIZE, 2 * SQUARE_SIZE);
        for (int y = 0; y < 2 * SQUARE_SIZE; y++) {
            for (int x = 0; x < 2 * SQUARE_SIZE; x++)
                tile.getPixelWriter().setArgb(x, y, x / SQUARE_SIZE == y / SQUARE_SIZE ? 0xFF9A9A9A : 0xFF808080);
        }
        return new ImagePattern(tile, 0, 0, 2 * SQUARE_SIZE, 2 * SQUARE_SIZE, false);
    }

    void show(Task<Content> renderTask) {
        showMessage("Rendering the preview…");
        queue.submit(
                job -> {
                    Content content = renderTask.run(job);
                    // Twice the displayed resolution, for HiDPI screens.
                    Image image = new Image(
                            new ByteArrayInputStream(content.encodedImage()), 2 * WIDTH, 2 * HEIGHT, true, true);
                    return Map.entry(image, content.caption());
                },
                imageAndCaption -> {
                    view.setImage(imageAndCaption.getKey());
                    caption.setText(imageAndCaption.getValue());
                },
                failure -> showMessage(NotificationController.describeFailure(failure)));
    }

    /** Shows {@code text} instead of an image, and cancels any pending preview. */
    void showMessage(String text) {
        queue.cancel();
        view.setImage(null);
        caption.setText(text);
    }
}

package figment.studio.view.editor.layer;

import figment.studio.model.DisplaySettings;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.RasterLayer;

/** Draws the open image with the brightness and contrast of the display settings. */
public final class ImageLayer extends RasterLayer {
    public ImageLayer(ImageCanvas canvas, StudioModel model, DisplaySettings displaySettings, TaskScheduler scheduler) {
        super(canvas, scheduler.createInteractiveQueue());
        Runnable refresh = () -> model.imageProperty()
                .getValue()
                .ifPresentOrElse(
                        image -> setPainter(new ImagePainter(
                                image.image(),
                                displaySettings.brightnessProperty().get(),
                                displaySettings.contrastProperty().get())),
                        this::clear);
        model.imageProperty().subscribe((_, _) -> refresh.run());
        displaySettings.brightnessProperty().subscribe((_, _) -> refresh.run());
        displaySettings.contrastProperty().subscribe((_, _) -> refresh.run());
    }
}

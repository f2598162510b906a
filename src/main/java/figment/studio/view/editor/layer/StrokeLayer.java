package figment.studio.view.editor.layer;

import figment.image.Label;
import figment.studio.model.DisplaySettings;
import figment.studio.model.MaskView;
import figment.studio.model.StudioModel;
import figment.studio.task.TaskScheduler;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Raster;
import figment.studio.view.editor.canvas.RasterLayer;

/**
 * Draws the user's strokes and shades the area outside boxes and lassos. It has its own render queue, so that brush
 * feedback never waits for the mask to be rendered.
 */
public final class StrokeLayer extends RasterLayer {
    private static final int[] PALETTE = new int[256];

    static {
        PALETTE[Label.OBJECT.value()] = Raster.premultiply(OverlayColors.OBJECT, 0.72);
        PALETTE[Label.BACKGROUND.value()] = Raster.premultiply(OverlayColors.BACKGROUND, 0.66);
        PALETTE[Label.OUTSIDE.value()] = Raster.premultiply(0x0B2A55, 0.5);
    }

    public StrokeLayer(
            ImageCanvas canvas, StudioModel model, DisplaySettings displaySettings, TaskScheduler scheduler) {
        super(canvas, scheduler.createInteractiveQueue());
        Runnable refresh = () -> {
            boolean visibleWhenIdle = displaySettings.strokesVisibleProperty().get()
                    && displaySettings.maskViewProperty().get() != MaskView.TRIMAP;
            model.strokesProperty()
                    .getValue()
                    .filter(strokes ->
                            model.strokeActiveProperty().getValue() || (visibleWhenIdle && !strokes.isBlank()))
                    .ifPresentOrElse(
                            strokes -> setPainter((raster, job) ->
                                    raster.applyPalette(raster.samplePlane(strokes, job), PALETTE, job)),
                            this::clear);
        };
        model.strokesProperty().subscribe((_, _) -> refresh.run());
        model.strokeActiveProperty().subscribe((_, _) -> refresh.run());
        displaySettings.strokesVisibleProperty().subscribe((_, _) -> refresh.run());
        displaySettings.maskViewProperty().subscribe((_, _) -> refresh.run());
    }
}

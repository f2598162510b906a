package figment.studio.view.inference.cover;

import boofcv.struct.image.GrayF32;
import figment.engine.borenstein.FragmentDetection;
import figment.engine.borenstein.NormalizedGrayImage;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Photo;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.control.OverlayGraphics;
import figment.studio.view.control.PatchView;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.VectorOverlayLayer;
import figment.studio.view.editor.canvas.Viewport;
import java.util.Arrays;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;

/**
 * Draws the inspected point and the hovered detection. Before the last step, it also draws the partial vote map and the
 * detection that the step added (white) or removed (red).
 */
public final class CoverLayer extends VectorOverlayLayer {
    private static final double OPACITY = 0.8;

    private final CoverPlayback playback;
    private final ObservableValue<Boolean> panelVisible;

    public CoverLayer(ImageCanvas canvas, CoverPlayback playback, ObservableValue<Boolean> panelVisible) {
        super(canvas);
        this.playback = playback;
        this.panelVisible = panelVisible;
        Stream.of(
                        playback.frameProperty(),
                        playback.inspectedPointProperty(),
                        playback.hoveredDetectionProperty(),
                        panelVisible)
                .forEach(value -> value.subscribe((_, _) -> refresh()));
    }

    private void refresh() {
        playback.frameProperty()
                .getValue()
                .filter(_ -> panelVisible.getValue())
                .ifPresentOrElse(
                        frame -> setRenderer((graphics, viewport) -> drawAll(frame, graphics, viewport)), this::clear);
    }

    private void drawAll(CoverPlayback.Frame frame, GraphicsContext graphics, Viewport viewport) {
        if (frame.step() < frame.lastStep()) {
            drawTranslucentImage(
                    renderVoteMap(frame.voteMap()), viewport.imageSize().bounds(), graphics, viewport);
            frame.latestStep()
                    .ifPresent(step -> drawDetection(
                            step.detection(), step.added() ? Color.WHITE : Color.RED, graphics, viewport));
        }
        playback.hoveredDetectionProperty()
                .get()
                .ifPresent(detection -> drawDetection(detection, Color.WHITE, graphics, viewport));
        playback.inspectedPointProperty()
                .getValue()
                .ifPresent(point -> OverlayGraphics.strokeWithHalo(
                        graphics,
                        Color.WHITE,
                        () -> graphics.strokeOval(
                                viewport.toCanvasX(point.x()) - 5, viewport.toCanvasY(point.y()) - 5, 10, 10)));
    }

    private static void drawDetection(
            FragmentDetection detection, Color color, GraphicsContext graphics, Viewport viewport) {
        BoundingBox box = detection.location().toBox(viewport.imageSize());
        Patch mask = detection.fragment().mask();
        drawTranslucentImage(PatchView.toFxImage(mask, mask.side()), box, graphics, viewport);
        OverlayGraphics.drawRectangle(graphics, viewport.toCanvasBounds(box), color);
    }

    private static void drawTranslucentImage(
            Image image, BoundingBox box, GraphicsContext graphics, Viewport viewport) {

        graphics.setGlobalAlpha(OPACITY);
        OverlayGraphics.drawScaledImage(graphics, image, viewport.toCanvasBounds(box));
        graphics.setGlobalAlpha(1);
    }

    private static Image renderVoteMap(GrayF32 voteMap) {
        int[] pixels = new int[voteMap.data.length];
        Arrays.setAll(pixels, i -> OverlayColors.getShapeColor(voteMap.data[i]));
        return PatchView.toFxImage(new Photo(NormalizedGrayImage.SIZE, pixels));
    }
}

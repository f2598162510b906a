package figment.studio.view.editor.layer;

import figment.engine.Segmentation;
import figment.engine.standard.boundary.AlphaMatting;
import figment.image.Mask;
import figment.image.Plane;
import figment.image.Trimap;
import figment.studio.model.DisplaySettings;
import figment.studio.model.DisplayedSegmentation;
import figment.studio.model.MaskView;
import figment.studio.model.OpenImage;
import figment.studio.model.StudioModel;
import figment.studio.task.SerialTaskQueue;
import figment.studio.task.TaskScheduler;
import figment.studio.view.editor.canvas.ImageCanvas;
import figment.studio.view.editor.canvas.Painter;
import figment.studio.view.editor.canvas.RasterLayer;
import java.util.Optional;

/** Draws the displayed segmentation in the selected {@link MaskView}. */
public final class SegmentationLayer extends RasterLayer {
    private final StudioModel model;
    private final DisplaySettings displaySettings;
    private final SerialTaskQueue mattingQueue;

    public SegmentationLayer(
            ImageCanvas canvas, StudioModel model, DisplaySettings displaySettings, TaskScheduler scheduler) {
        super(canvas, scheduler.createInteractiveQueue());
        this.model = model;
        this.displaySettings = displaySettings;
        mattingQueue = scheduler.createBackgroundQueue();
        model.displayedResultProperty().subscribe((_, _) -> refresh());
        displaySettings.maskViewProperty().subscribe((_, _) -> refresh());
        displaySettings.opacityProperty().subscribe((_, _) -> {
            if (displaySettings.maskViewProperty().get() == MaskView.TINT) refresh();
            else updateOpacity();
        });
        displaySettings.darkThemeProperty().subscribe((_, _) -> refresh());
        model.strokesProperty().subscribe((_, _) -> {
            if (displaySettings.maskViewProperty().get() == MaskView.TRIMAP) refresh();
            else if (!model.strokeActiveProperty().getValue()) requestAlphaMatte();
        });
    }

    private void refresh() {
        updateOpacity();
        createPainter().ifPresentOrElse(this::setPainter, this::clear);
        requestAlphaMatte();
    }

    /** In the tint view the painter applies the opacity instead, because the contour must stay opaque. */
    private void updateOpacity() {
        setOpacity(
                displaySettings.maskViewProperty().get() == MaskView.TINT
                        ? 1
                        : displaySettings.opacityProperty().get());
    }

    /**
     * Computes the alpha matte that an export would use, in the background. The cut-out view shows the binary mask
     * until then.
     */
    private void requestAlphaMatte() {
        mattingQueue.cancel();
        OpenImage image = model.imageProperty().getValue().orElse(null);
        Trimap strokes = model.strokesProperty().getValue().orElse(null);
        Mask mask = findCutOutMask().orElse(null);
        if (displaySettings.maskViewProperty().get() != MaskView.CUT_OUT
                || image == null
                || strokes == null
                || mask == null) return;
        mattingQueue.submit(
                job -> AlphaMatting.computeAlpha(image.image(), strokes.retainConsistentWith(mask), mask, job),
                alpha -> setPainter(SegmentationPainters.createCutOutPainter(
                        alpha, displaySettings.darkThemeProperty().get())));
    }

    /**
     * Empty if there is no stroke, accepted mask or trained model, since the checkerboard would then hide the whole
     * image.
     */
    private Optional<Mask> findCutOutMask() {
        boolean hasInput = model.hasTrainedModelProperty().getValue()
                || model.acceptedMaskProperty().getValue().isPresent()
                || model.strokesProperty()
                        .getValue()
                        .filter(strokes -> !strokes.isBlank())
                        .isPresent();
        return model.displayedResultProperty()
                .getValue()
                .map(DisplayedSegmentation::mask)
                .filter(_ -> hasInput);
    }

    private Optional<Painter> createPainter() {
        Optional<Mask> mask = model.displayedResultProperty().getValue().map(DisplayedSegmentation::mask);
        Optional<Segmentation> segmentation =
                model.displayedResultProperty().getValue().flatMap(DisplayedSegmentation::segmentation);
        Optional<Plane> probability = segmentation.map(Segmentation::probability);
        return switch (displaySettings.maskViewProperty().get()) {
            case TINT ->
                mask.map(displayedMask -> SegmentationPainters.createContourPainter(
                        displayedMask, displaySettings.opacityProperty().get()));
            case CONTOUR -> mask.map(displayedMask -> SegmentationPainters.createContourPainter(displayedMask, 0));
            case CUT_OUT ->
                findCutOutMask()
                        .map(displayedMask -> SegmentationPainters.createCutOutPainter(
                                displayedMask,
                                displaySettings.darkThemeProperty().get()));
            case PROBABILITY -> probability.map(SegmentationPainters::createProbabilityPainter);
            case UNCERTAINTY -> probability.map(SegmentationPainters::createEntropyPainter);
            case TRIMAP -> model.strokesProperty().getValue().map(SegmentationPainters::createTrimapPainter);
            case APPEARANCE ->
                segmentation
                        .flatMap(Segmentation::cells)
                        .flatMap(cells -> model.displayedResultProperty()
                                .getValue()
                                .flatMap(DisplayedSegmentation::beliefs)
                                .map(beliefs -> SegmentationPainters.createAppearancePainter(cells, beliefs)));
            case ERRORS ->
                segmentation.flatMap(prediction -> model.acceptedMaskProperty()
                        .getValue()
                        .map(acceptedMask -> SegmentationPainters.createErrorPainter(prediction.mask(), acceptedMask)));
        };
    }
}

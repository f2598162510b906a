package figment.evaluation;

import figment.engine.Example;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.format.ImagePreparation;
import figment.format.NamedExample;
import figment.image.Agreement;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Trimap;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The evaluation of a model on one image with ground truth. {@code prediction} is the mask before any click. */
public record EvaluationCase(ImageMetrics metrics, Photo image, Mask prediction, Mask groundTruth) {
    /**
     * Segments with {@code initialStrokes}, then simulates {@code clickCount} corrective clicks, each at the error
     * pixel farthest from the error region's boundary.
     */
    public static EvaluationCase evaluate(
            Model model, String name, Example example, Optional<Trimap> initialStrokes, int clickCount, Job job) {
        Photo image = example.image();
        Mask groundTruth = example.mask();
        Trimap strokes = initialStrokes.orElseGet(() -> Trimap.blank(image.size()));
        Segmenter segmenter = example instanceof NamedExample named
                ? ImagePreparation.prepareSegmenter(
                        model, image, named.imageFile().file(), job)
                : model.prepare(image, job);
        Segmentation initialSegmentation = segmenter.segment(strokes, List.of(), job);
        Mask initialMask = initialSegmentation.mask().materialize(job);
        Mask mask = initialMask;
        List<Double> ious = new ArrayList<>();
        while (ious.size() < clickCount) {
            Optional<SimulatedClick> click = SimulatedClick.findCorrection(mask, groundTruth, strokes);
            if (click.isPresent()) {
                strokes = click.get().addTo(strokes);
                mask = segmenter.segment(strokes, List.of(), job).mask().materialize(job);
            }
            ious.add(Agreement.computeIou(mask, groundTruth));
        }
        return new EvaluationCase(
                new ImageMetrics(name, Agreement.of(initialMask, groundTruth), ious, initialSegmentation.confidence()),
                image,
                initialMask,
                groundTruth);
    }
}

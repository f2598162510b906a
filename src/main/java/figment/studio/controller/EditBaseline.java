package figment.studio.controller;

import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.image.Mask;
import figment.image.PatchConstraint;
import figment.image.Trimap;
import figment.job.Job;
import figment.project.ImageAnnotation;
import figment.project.workflow.LocalMaskUpdater;
import figment.studio.model.DisplayedSegmentation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The annotation from which a sequence of edits under one model started. If it has a mask, later strokes change that
 * mask only locally.
 */
final class EditBaseline {
    private final ImageAnnotation annotation;
    private @Nullable LocalMaskUpdater maskUpdater;

    EditBaseline(ImageAnnotation annotation) {
        this.annotation = annotation;
    }

    boolean hasMask() {
        return annotation.mask().isPresent();
    }

    /** Runs inference and merges its result into the baseline mask. Called on a worker thread. */
    DisplayedSegmentation segment(Segmenter segmenter, Trimap strokes, List<PatchConstraint> constraints, Job job) {
        Segmentation segmentation = segmenter.segment(strokes, constraints, job);
        Mask mask = getMaskUpdater(segmenter, job).apply(strokes, constraints, segmentation);
        return new DisplayedSegmentation(mask, Optional.of(segmentation));
    }

    private synchronized LocalMaskUpdater getMaskUpdater(Segmenter segmenter, Job job) {
        if (maskUpdater == null) maskUpdater = LocalMaskUpdater.of(annotation, segmenter, job);
        return maskUpdater;
    }
}

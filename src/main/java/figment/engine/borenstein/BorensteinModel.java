package figment.engine.borenstein;

import boofcv.struct.image.GrayF32;
import figment.engine.Diagnostics;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.ModelDescription;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.engine.features.ScribbleMaps;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Settings;
import figment.engine.shape.GenericShapes;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.ModelWithMetadata;
import figment.engine.standard.StandardTrainer;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.LogitMath;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * A {@code borenstein-2002} or {@code borenstein-2004} model: a set of fragments and their detector.
 *
 * <p>The papers have no strokes. Here, detections that contradict the strokes are excluded from the cover, and painted
 * pixels keep their label. A model without fragments segments from strokes alone, as {@code standard} does.
 */
record BorensteinModel(
        ModelMetadata metadata, BorensteinTrainer trainer, FragmentSet fragments, FragmentDetector detector)
        implements ModelWithMetadata {
    /** The minimum fraction of the painted pixels under a detection that its mask must agree with. */
    private static final float MIN_STROKE_AGREEMENT = 0.75f;

    @Override
    public Model withSettings(Settings settings) {
        return new BorensteinModel(metadata.withSettings(settings), trainer, fragments, detector);
    }

    @Override
    public Segmenter prepare(Photo image, Job job) {
        if (fragments.fragments().isEmpty())
            return Method.STANDARD.untrained(Settings.DEFAULT).prepare(image, job);
        Size size = image.size();
        List<FragmentDetection> detections = detector.findBestMatches(NormalizedGrayImage.of(image), job).stream()
                .filter(FragmentDetection::isAboveThreshold)
                .toList();
        return (trimap, pins, segmentJob) -> {
            trimap.requireSize(size);
            ScribbleMaps scribbles = ScribbleMaps.of(trimap, NormalizedGrayImage.SIZE);
            FragmentCover cover = trainer.computeCover(
                    detections.stream()
                            .filter(detection -> detection.computeAgreement(scribbles) >= MIN_STROKE_AGREEMENT)
                            .toList(),
                    segmentJob);
            GrayF32 logits = LogitMath.toLogits(FragmentCover.computeVoteMap(cover.getDetections()));
            pins.forEach(pin -> pin.writeLogits(logits, size));
            return new CoverSegmentation(
                    trimap.overlayOn(new UpsampledPlane(LogitMath.toProbabilities(logits), size)), cover);
        };
    }

    @Override
    public ModelArchive save() {
        ModelArchive archive = metadata.toArchive();
        fragments.save(archive);
        return archive;
    }

    @Override
    public ModelDescription describe() {
        return ModelDescription.of(GenericShapes.createEmptyDictionary(StandardTrainer.CELL_GEOMETRY), List.of());
    }

    @Override
    public boolean containsImagePatches() {
        return !fragments.fragments().isEmpty();
    }

    private record CoverSegmentation(Plane probability, FragmentCover cover) implements Segmentation, Diagnostics {
        @Override
        public Diagnostics diagnostics() {
            return this;
        }

        @Override
        public Optional<FragmentCover> findCover() {
            return Optional.of(cover);
        }
    }
}

package figment.format.export;

import figment.engine.Segmentation;
import figment.engine.standard.boundary.AlphaMatting;
import figment.format.NamedFile;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Trimap;
import figment.job.Job;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * One image's mask and the related data that exporters need. Expensive values are supplied lazily.
 *
 * @param state the annotation status that is written to the output, such as {@code checked} or {@code proposed}
 * @param isChecked whether a user accepted exactly this mask, in Figment or in another tool
 * @param segmentation the prediction that produced the mask; empty for a stored mask
 * @param scribbles the user's scribbles, which constrain the alpha matting of a stored mask
 */
public record ExportItem(
        NamedFile imageFile,
        PageChannelSelection selection,
        String state,
        boolean isChecked,
        Mask mask,
        Optional<Segmentation> segmentation,
        Supplier<Photo> image,
        Supplier<Trimap> scribbles,
        Supplier<Optional<PixelCalibration>> calibration) {
    public OptionalDouble confidence() {
        return segmentation.map(Segmentation::confidence).orElse(OptionalDouble.empty());
    }

    public ExportItem withCalibration(PixelCalibration newCalibration) {
        return new ExportItem(
                imageFile,
                selection,
                state,
                isChecked,
                mask,
                segmentation,
                image,
                scribbles,
                () -> Optional.of(newCalibration));
    }

    Plane getProbability() {
        return segmentation.map(Segmentation::probability).orElse(mask);
    }

    /**
     * Returns the alpha matte. Scribbles that contradict a stored mask are ignored, because they may predate or
     * postdate it.
     */
    Plane computeAlpha(Job job) {
        return segmentation
                .map(result -> result.alpha(job))
                .orElseGet(() ->
                        AlphaMatting.computeAlpha(image.get(), scribbles.get().retainConsistentWith(mask), mask, job));
    }
}

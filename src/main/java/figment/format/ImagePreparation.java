package figment.format;

import figment.engine.IncompatibleImageException;
import figment.engine.Model;
import figment.engine.Segmenter;
import figment.image.Photo;
import figment.job.Job;
import java.nio.file.Path;

/** Runs {@link Model#prepare} on an image that was read from a file. */
public final class ImagePreparation {
    private ImagePreparation() {}

    /** Throws a {@link FileException} that names {@code file} if {@code image} lacks the channels that the model reads. */
    public static Segmenter prepareSegmenter(Model model, Photo image, Path file, Job job) {
        try {
            return model.prepare(image, job);
        } catch (IncompatibleImageException e) {
            throw new FileException(file, "cannot be segmented: " + e.getMessage(), e);
        }
    }
}

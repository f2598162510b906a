package figment.format.export;

import figment.format.Disk;
import figment.format.ImageFile;
import figment.format.PageChannelSelection;
import figment.format.Png;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Copies an image into an exported dataset, so that other tools decode the same pixels whether or not they apply EXIF
 * orientation.
 */
final class DatasetImageWriter {
    static final String IMAGE_DIRECTORY = "images/";

    private DatasetImageWriter() {}

    /** Copies a portable file unchanged, and encodes any other as an upright PNG. */
    static Exporter.Output<ExportItem> createOutput(Exporter.Target target, PageChannelSelection selection) {
        Path file = target.image().file();
        Optional<String> extension = ImageFile.findPortableExtension(file, selection);
        return new Exporter.Output<>(
                IMAGE_DIRECTORY + target.stem() + extension.orElse(".png"),
                item -> extension.isPresent()
                        ? Disk.Content.copyOf(file)
                        : Png.rgb(item.image().get()));
    }
}

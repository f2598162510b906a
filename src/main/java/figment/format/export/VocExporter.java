package figment.format.export;

import figment.format.Disk;
import figment.format.FileException;
import figment.image.Photo;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Exports the content of a Pascal VOC year directory, as torchvision's {@code VOCSegmentation} reads it. */
final class VocExporter implements Exporter {
    private static final String SPLIT_DIRECTORY = "ImageSets/Segmentation/";
    private static final int MAX_JPEG_SIDE = 65_500;

    /** Readers strip each line of a split list. */
    @Override
    public String sanitizeStem(String stem) {
        return stem.replaceAll("^\\h|\\h$", "_");
    }

    @Override
    public List<Output<ExportItem>> getImageOutputs(Target target, Context context) {
        // Readers append ".jpg" to each listed name.
        Output<ExportItem> copy = DatasetImageWriter.createOutput(target, context.selection());
        return List.of(
                new Output<>(
                        "JPEGImages/" + target.stem() + ".jpg",
                        copy.name().endsWith(".jpg") ? copy.content() : VocExporter::encodeImage),
                PngExporter.VOC.getImageOutputs(target, context).getFirst(),
                DatasetSplit.createPartialRecord(target, target.stem()));
    }

    @Override
    public List<Output<List<Path>>> getSummaryOutputs(Context context) {
        return List.of(
                new Output<>(SPLIT_DIRECTORY + "train.txt", DatasetSplit::formatTrainingList),
                new Output<>(SPLIT_DIRECTORY + "val.txt", DatasetSplit::formatValidationList),
                new Output<>(
                        SPLIT_DIRECTORY + "trainval.txt",
                        partialFiles -> DatasetSplit.formatLines(
                                DatasetSplit.readMembers(partialFiles).stream().map(DatasetSplit.Member::line))),
                new Output<>(
                        "class_names.txt",
                        _ -> DatasetSplit.formatLines(
                                Stream.of("_background_", context.className().replaceAll("\\R", " ")))));
    }

    private static Disk.Content encodeImage(ExportItem item) {
        Photo image = item.image().get();
        if (Math.max(image.size().width(), image.size().height()) > MAX_JPEG_SIDE) {
            throw new FileException(
                    item.imageFile().file(),
                    "is " + image.size() + ", but a JPEG for Pascal VOC has at most " + MAX_JPEG_SIDE
                            + " pixels a side");
        }
        return out -> writeJpeg(image, out);
    }

    private static void writeJpeg(Photo image, OutputStream out) throws IOException {
        int width = image.size().width();
        BufferedImage buffer = new BufferedImage(width, image.size().height(), BufferedImage.TYPE_INT_RGB);
        buffer.getRaster().setDataElements(0, 0, width, buffer.getHeight(), image.pixels());
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageWriteParam parameters = writer.getDefaultWriteParam();
            parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            parameters.setCompressionQuality(1);
            writer.setOutput(stream);
            writer.write(null, new IIOImage(buffer, null, null), parameters);
        } finally {
            writer.dispose();
        }
    }
}

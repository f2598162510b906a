package figment.format.codec;

import com.twelvemonkeys.imageio.util.ProgressListenerBase;
import figment.format.AmbiguousInputException;
import figment.format.FileException;
import figment.format.ImageFile;
import figment.format.ImportOption;
import figment.format.PageChannelSelection;
import figment.format.PixelCalibration;
import figment.image.Size;
import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/**
 * Decodes the selected page and channel of one open file. This class reads a single image with ImageIO, and subclasses
 * add what their format needs.
 */
public class ImageDecoder {
    final Path file;
    final ImageInputStream in;
    final ImageReader reader;
    private final String format;

    /**
     * The parameters of one decoding.
     *
     * @param isForDisplay whether the decoder may apply the ICC profile to the samples
     * @param subsampling the row and column step, which only the JPEG decoder applies
     * @param progress receives fractions in [0, 1], and may throw to cancel
     */
    public record Request(boolean isForDisplay, int subsampling, DoubleConsumer progress) {
        public static final Request STORED_SAMPLES = new Request(false, 1, _ -> {});
    }

    /** An image stream, the ImageIO reader that recognizes it, and the file that error messages name. */
    public record Source(Path file, ImageInputStream in, ImageReader reader, String format) {}

    ImageDecoder(Source source) {
        file = source.file();
        in = source.in();
        reader = source.reader();
        format = source.format();
        reader.setInput(in, false, !format.equals("gif"));
    }

    /** Returns a decoder, or nothing if the source's format is not one that Figment reads. */
    public static Optional<ImageDecoder> open(Source source, PageChannelSelection selection) throws IOException {
        return Optional.ofNullable(
                switch (source.format()) {
                    case "jpeg" -> new JpegDecoder(source);
                    case "png" -> new PngDecoder(source, selection.page());
                    case "tiff" -> new TiffDecoder(source, selection);
                    case "gif" -> new GifDecoder(source, selection.page());
                    case "webp" -> new WebpDecoder(source, selection.page());
                    case "bmp" -> new ImageDecoder(source);
                    default -> null;
                });
    }

    public String getFormat() {
        return format;
    }

    /** Returns the validated size, before the orientation is applied. */
    public Size readStoredSize() throws IOException {
        return ImageFile.validateSize(file, reader.getWidth(0), reader.getHeight(0));
    }

    public Orientation readOrientation() {
        return Orientation.read(file, format);
    }

    /** Returns the pixel size before the orientation is applied. */
    public Optional<PixelCalibration> readCalibration() {
        return Optional.empty();
    }

    /** Returns the approximate memory that the decoded samples of one pixel occupy. */
    public int getSampleBytesPerPixel() {
        return 3;
    }

    /** Returns whether the file is one opaque gray, RGB or palette image of at most 8 bits per sample. */
    public boolean isPlainImage() throws IOException {
        return Optional.ofNullable(reader.getRawImageType(0))
                .filter(type -> type.getNumComponents() <= 3 && type.getBitsPerBand(0) <= Byte.SIZE)
                .filter(type -> !type.getColorModel().hasAlpha())
                .isPresent();
    }

    /** Decodes the image, upright. */
    public final DecodedRaster decode(Request request) throws IOException {
        long pixelCount = readStoredSize().area() / ((long) request.subsampling() * request.subsampling());
        if (pixelCount * (getSampleBytesPerPixel() + Integer.BYTES)
                > Runtime.getRuntime().maxMemory()) throw FileException.outOfMemory(file);
        // On truncated input, ImageIO readers fill the missing pixels with gray or black and only emit a warning.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning.toLowerCase(Locale.ROOT)));
        reader.addIIOReadProgressListener(new ProgressListenerBase() {
            @Override
            public void imageProgress(ImageReader source, float percent) {
                request.progress().accept(percent / 100);
            }
        });
        DecodedRaster raster = decodeStored(request);
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) throw new EOFException();
        return raster.toUpright(readOrientation());
    }

    /** Decodes the image in its stored orientation. */
    DecodedRaster decodeStored(Request request) throws IOException {
        return DecodedRaster.of(readImage(0, 1), false);
    }

    final BufferedImage readImage(int imageIndex, int subsampling) throws IOException {
        ImageReadParam parameters = reader.getDefaultReadParam();
        parameters.setSourceSubsampling(subsampling, subsampling, 0, 0);
        return reader.read(imageIndex, parameters);
    }

    /** Returns the zero-based index of the one-based {@code selectedPage}, which a single-page file ignores. */
    final int resolvePageIndex(int pageCount, int selectedPage) {
        if (pageCount <= 1) return 0;
        if (selectedPage >= 1 && selectedPage <= pageCount) return selectedPage - 1;
        throw new AmbiguousInputException(
                file, "has " + pageCount + " pages", ImportOption.PAGE, listOneBasedIndices(pageCount));
    }

    static List<String> listOneBasedIndices(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Integer::toString).toList();
    }

    /** Returns the error for a valid file of a kind that has no decoder, such as {@code a 12-bit JPEG}. */
    final FileException createUnsupportedException(String description, String advice) {
        return new FileException(file, "is " + description + ", which Figment does not read; " + advice);
    }
}

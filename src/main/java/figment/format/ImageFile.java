package figment.format;

import figment.format.codec.DecodedRaster;
import figment.format.codec.FileChannelImageInputStream;
import figment.format.codec.ImageDecoder;
import figment.format.codec.Orientation;
import figment.format.codec.UnsupportedFormats;
import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/**
 * The entry point for all image decoding. The format is detected from the file's content, not its extension. Images are
 * returned upright, that is, with the EXIF or TIFF orientation applied.
 */
public final class ImageFile {
    public static final int MAX_MEGAPIXELS = 250;
    private static final int MAX_SIDE_LENGTH = 1 << 17;

    private ImageFile() {}

    /**
     * Decodes the selected page and channel to 8-bit sRGB, with transparency composited on white. If the stored values
     * differ from these display values, {@link Photo#samples()} has them.
     */
    public static Photo read(Path file, PageChannelSelection selection) {
        return open(file, selection, decoder -> decodePhoto(decoder, 1, _ -> {}));
    }

    /** Like {@link #read(Path, PageChannelSelection)}, with progress and cancellation at each decoder callback. */
    public static Photo read(Path file, PageChannelSelection selection, Job job) {
        String stage = "Reading " + Disk.getFileName(file);
        return open(
                file, selection, decoder -> decodePhoto(decoder, 1, fraction -> job.reportProgress(stage, fraction)));
    }

    /** Decodes an image. Throws {@link AmbiguousInputException} if it has several pages or extra channels. */
    public static Photo read(Path file) {
        return read(file, PageChannelSelection.UNSPECIFIED);
    }

    /**
     * Decodes an image for a thumbnail. A large JPEG is subsampled to save memory, but its longer side stays at least
     * {@code 4 * previewSide} pixels.
     */
    public static Photo readPreview(Path file, PageChannelSelection selection, int previewSide) {
        return open(file, selection, decoder -> {
            Size size = decoder.readStoredSize();
            int subsampling = Math.max(1, Math.max(size.width(), size.height()) / (4 * previewSide));
            return decodePhoto(decoder, decoder.getFormat().equals("jpeg") ? subsampling : 1, _ -> {});
        });
    }

    private static Photo decodePhoto(ImageDecoder decoder, int subsampling, DoubleConsumer progress)
            throws IOException {
        return decoder.decode(new ImageDecoder.Request(true, subsampling, progress))
                .toPhoto();
    }

    /** Reads an image's metadata without decoding its pixels. */
    public static Header readHeader(Path file, PageChannelSelection selection) {
        return open(file, selection, Header::new);
    }

    /**
     * Returns {@code .jpg} or {@code .png} if the file is an upright, opaque JPEG or PNG of at most 8 bits per sample,
     * which other programs decode to the same pixels.
     */
    public static Optional<String> findPortableExtension(Path file, PageChannelSelection selection) {
        return open(file, selection, decoder -> {
            boolean isJpeg = decoder.getFormat().equals("jpeg");
            boolean isPortable = (isJpeg || decoder.getFormat().equals("png"))
                    && new Header(decoder).orientation() == Orientation.UPRIGHT
                    && decoder.isPlainImage();
            return isPortable ? Optional.of(isJpeg ? ".jpg" : ".png") : Optional.empty();
        });
    }

    /** Decodes an image's stored samples. */
    public static DecodedRaster readRaster(Path file, PageChannelSelection selection) {
        return open(file, selection, decoder -> decoder.decode(ImageDecoder.Request.STORED_SAMPLES));
    }

    /** Decodes an embedded image; {@code container} is the file that error messages name. */
    public static DecodedRaster readRaster(Path container, ImageInputStream in) {
        try {
            return open(
                    container,
                    in,
                    PageChannelSelection.UNSPECIFIED,
                    decoder -> decoder.decode(ImageDecoder.Request.STORED_SAMPLES));
        } catch (IOException e) {
            throw new FileException(container, e);
        }
    }

    private static <T> T open(Path file, PageChannelSelection selection, DecoderCallback<T> callback) {
        try (ImageInputStream in = new FileChannelImageInputStream(Disk.requireRegularFile(file))) {
            return open(file, in, selection, callback);
        } catch (IOException e) {
            throw new FileException(file, e);
        }
    }

    private static <T> T open(
            Path file, ImageInputStream in, PageChannelSelection selection, DecoderCallback<T> callback)
            throws IOException {
        for (Iterator<ImageReader> readers = ImageIO.getImageReaders(in); readers.hasNext(); ) {
            ImageReader reader = readers.next();
            String name = reader.getFormatName().toLowerCase(Locale.ROOT);
            String format = name.contains("tif") ? "tiff" : name;
            try {
                Optional<ImageDecoder> decoder =
                        ImageDecoder.open(new ImageDecoder.Source(file, in, reader, format), selection);
                if (decoder.isPresent()) return callback.apply(decoder.get());
            } catch (FileException | CancellationException e) {
                throw e;
            } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
                throw translateFailure(file, format, e);
            } finally {
                reader.dispose();
            }
        }
        throw new FileException(file, UnsupportedFormats.describeProblem(in, Disk.getFileName(file)));
    }

    /** On corrupt input, ImageIO readers throw unchecked exceptions and errors as well as {@link IOException}. */
    private static FileException translateFailure(Path file, String format, Throwable failure) {
        if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError)
            return FileException.outOfMemory(file);
        String formatName = format.equals("webp") ? "WebP" : format.toUpperCase(Locale.ROOT);
        if (failure instanceof EOFException || failure.getCause() instanceof EOFException)
            return new FileException(file, "is a corrupt " + formatName + " image: its data is truncated");
        String detail =
                failure instanceof IOException && failure.getMessage() != null ? " (" + failure.getMessage() + ")" : "";
        return new FileException(file, "is a corrupt or unsupported " + formatName + " image" + detail, failure);
    }

    /** Returns the size that {@code file} declares, or throws if it is not positive or exceeds the limits. */
    public static Size validateSize(Path file, int width, int height) {
        if (width < 1 || height < 1) {
            throw new FileException(
                    file, "is corrupt: width and height must be positive, but are " + width + " and " + height);
        }
        if ((long) width * height > MAX_MEGAPIXELS * 1_000_000L || Math.max(width, height) > MAX_SIDE_LENGTH) {
            throw new FileException(
                    file,
                    "is " + width + "x" + height + " pixels, which exceeds the limit of " + MAX_MEGAPIXELS
                            + " megapixels or " + MAX_SIDE_LENGTH + " pixels per side");
        }
        return new Size(width, height);
    }

    /** Image metadata that is available without decoding the pixels. */
    public static final class Header {
        private final String format;
        private final Size size;
        private final Orientation orientation;
        private final Optional<PixelCalibration> calibration;
        private final int sampleBytesPerPixel;

        private Header(ImageDecoder decoder) throws IOException {
            Size storedSize = decoder.readStoredSize();
            format = decoder.getFormat();
            orientation = decoder.readOrientation();
            size = orientation.transformSize(storedSize);
            calibration = decoder.readCalibration().map(orientation::transformCalibration);
            sampleBytesPerPixel = decoder.getSampleBytesPerPixel();
        }

        /** Returns the approximate memory that the decoded samples of one pixel occupy. */
        public int sampleBytesPerPixel() {
            return sampleBytesPerPixel;
        }

        /** Returns the size after the orientation is applied. */
        public Size size() {
            return size;
        }

        /** Returns the pixel size from ImageJ or OME metadata, if present. */
        public Optional<PixelCalibration> calibration() {
            return calibration;
        }

        /** Returns the format name: jpeg, png, tiff, webp, bmp or gif. */
        public String format() {
            return format;
        }

        public Orientation orientation() {
            return orientation;
        }
    }

    private interface DecoderCallback<T> {
        T apply(ImageDecoder decoder) throws IOException;
    }
}

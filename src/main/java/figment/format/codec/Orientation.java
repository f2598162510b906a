package figment.format.codec;

import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.webp.WebpMetadataReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.StreamReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import figment.format.PixelCalibration;
import figment.image.BoundingBox;
import figment.image.Size;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The transform from stored to upright pixel order. The constants are in the order of the EXIF orientation values 1 to
 * 8.
 */
public enum Orientation {
    UPRIGHT(false, false, false),
    FLIP_HORIZONTAL(false, true, false),
    ROTATE_180(false, true, true),
    FLIP_VERTICAL(false, false, true),
    TRANSPOSED(true, false, false),
    ROTATE_90_CLOCKWISE(true, true, false),
    TRANSVERSE(true, true, true),
    ROTATE_90_COUNTERCLOCKWISE(true, false, true);

    private final boolean transposed;
    private final boolean rightToLeft;
    private final boolean bottomToTop;

    Orientation(boolean transposed, boolean rightToLeft, boolean bottomToTop) {
        this.transposed = transposed;
        this.rightToLeft = rightToLeft;
        this.bottomToTop = bottomToTop;
    }

    static Orientation ofTag(@Nullable Integer value) {
        return value == null || value < 1 || value > values().length ? UPRIGHT : values()[value - 1];
    }

    /** Reads the EXIF orientation of a JPEG, PNG or WebP file. As in web browsers, corrupt metadata is ignored. */
    public static Orientation read(Path file, String format) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            Metadata metadata = switch (format) {
                case "jpeg" -> JpegMetadataReader.readMetadata(in, List.of(new ExifReader()));
                case "webp" -> WebpMetadataReader.readMetadata(in);
                case "png" -> readPngExif(in);
                default -> new Metadata();
            };
            ExifIFD0Directory exif = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
            return exif == null ? UPRIGHT : ofTag(exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION));
        } catch (IOException | ImageProcessingException | RuntimeException _) {
            return UPRIGHT;
        }
    }

    private static Metadata readPngExif(InputStream in) throws IOException, ImageProcessingException {
        Metadata metadata = new Metadata();
        for (PngChunk chunk : new PngChunkReader().extract(new StreamReader(in), Set.of(PngChunkType.eXIf))) {
            new ExifReader().extract(new ByteArrayReader(chunk.getBytes()), metadata);
        }
        return metadata;
    }

    /** Converts a stored size to the upright size, or the reverse. */
    public Size transformSize(Size size) {
        return transposed ? new Size(/* width= */ size.height(), /* height= */ size.width()) : size;
    }

    /** Returns the row-major index in the upright image of the stored pixel ({@code x}, {@code y}). */
    int getUprightIndex(int x, int y, Size uprightSize) {
        int column = transposed ? y : x;
        int row = transposed ? x : y;
        return (bottomToTop ? uprightSize.height() - 1 - row : row) * uprightSize.width()
                + (rightToLeft ? uprightSize.width() - 1 - column : column);
    }

    /** Converts a box from upright to stored coordinates. */
    BoundingBox toStoredBox(BoundingBox uprightBox, Size uprightSize) {
        int x = rightToLeft ? uprightSize.width() - uprightBox.right() : uprightBox.x();
        int y = bottomToTop ? uprightSize.height() - uprightBox.bottom() : uprightBox.y();
        return transposed
                ? new BoundingBox(y, x, uprightBox.height(), uprightBox.width())
                : new BoundingBox(x, y, uprightBox.width(), uprightBox.height());
    }

    /** Reorders row-major pixels to upright. {@link #UPRIGHT} returns the same array. */
    public byte[] toUpright(byte[] storedPixels, Size storedSize) {
        if (this == UPRIGHT) return storedPixels;
        byte[] uprightPixels = new byte[storedPixels.length];
        Size uprightSize = transformSize(storedSize);
        for (int y = 0, offset = 0; y < storedSize.height(); y++) {
            for (int x = 0; x < storedSize.width(); x++)
                uprightPixels[getUprightIndex(x, y, uprightSize)] = storedPixels[offset++];
        }
        return uprightPixels;
    }

    /** Converts a stored pixel size to the upright one. */
    public PixelCalibration transformCalibration(PixelCalibration stored) {
        return transposed
                ? new PixelCalibration(
                        /* pixelWidth= */ stored.pixelHeight(), /* pixelHeight= */ stored.pixelWidth(), stored.unit())
                : stored;
    }
}

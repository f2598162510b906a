package figment.format.codec;

import com.twelvemonkeys.imageio.metadata.CompoundDirectory;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The tags of one image file directory (IFD) of a TIFF file.
 *
 * @param index the zero-based IFD index
 */
record TiffDirectory(int index, Directory tags) {
    static final int WHITE_IS_ZERO = 0;
    static final int BLACK_IS_ZERO = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;

    private static final int REDUCED_OR_MASK_SUBFILE_BITS = 0b101;

    /** Reads all IFDs, and sets the stream's byte order to that of the file. */
    static List<TiffDirectory> readAll(ImageInputStream in) throws IOException {
        CompoundDirectory directories = (CompoundDirectory) new TIFFReader().read(in);
        if (directories.directoryCount() == 0) throw new EOFException();
        return IntStream.range(0, directories.directoryCount())
                .mapToObj(index -> new TiffDirectory(index, directories.getDirectory(index)))
                .toList();
    }

    /** Returns whether this is neither a thumbnail, a reduced pyramid level nor a transparency mask. */
    boolean isFullImage() {
        return (getInteger(TIFF.TAG_SUBFILE_TYPE, 0) & REDUCED_OR_MASK_SUBFILE_BITS) == 0;
    }

    int getWidth() {
        return getInteger(TIFF.TAG_IMAGE_WIDTH, 0);
    }

    int getHeight() {
        return getInteger(TIFF.TAG_IMAGE_HEIGHT, 0);
    }

    int getSamplesPerPixel() {
        return Math.clamp(getInteger(TIFF.TAG_SAMPLES_PER_PIXEL, 1), 1, 0xFFFF);
    }

    int getBitDepth() {
        return getInteger(TIFF.TAG_BITS_PER_SAMPLE, 1);
    }

    int getPhotometricInterpretation() {
        return getInteger(TIFF.TAG_PHOTOMETRIC_INTERPRETATION, getSamplesPerPixel() >= 3 ? RGB : BLACK_IS_ZERO);
    }

    int getCompression() {
        return getInteger(TIFF.TAG_COMPRESSION, 1);
    }

    /** Returns the size of the uncompressed samples. */
    long getImageByteCount() {
        return Math.ceilDiv((long) getWidth() * getSamplesPerPixel() * getBitDepth(), Byte.SIZE) * getHeight();
    }

    /** Returns the ImageDescription values. Micro-Manager writes two: one for OME and one for ImageJ. */
    List<String> getDescriptions() {
        return StreamSupport.stream(tags.spliterator(), false)
                .filter(entry -> entry.getIdentifier().equals(TIFF.TAG_IMAGE_DESCRIPTION))
                .map(entry -> entry.getValue() instanceof String[] parts ? parts[0] : String.valueOf(entry.getValue()))
                .toList();
    }

    boolean hasTag(int tag) {
        return tags.getEntryById(tag) != null;
    }

    @Nullable
    Object getValue(int tag) {
        Entry entry = tags.getEntryById(tag);
        return entry == null ? null : entry.getValue();
    }

    int getInteger(int tag, int defaultValue) {
        return (int) getNumber(tag, defaultValue);
    }

    /** Returns the tag's first value, or {@code defaultValue} if it is absent or not numeric. */
    double getNumber(int tag, double defaultValue) {
        Object value = getValue(tag);
        if (value != null && value.getClass().isArray() && Array.getLength(value) > 0) value = Array.get(value, 0);
        return value instanceof Number number ? number.doubleValue() : defaultValue;
    }

    /** Returns the tag's integer values, or none if it is absent or has another type. */
    long[] getIntegers(int tag) {
        return switch (getValue(tag)) {
            case Number number -> new long[] {number.longValue()};
            case int[] values -> IntStream.of(values).asLongStream().toArray();
            case long[] values -> values;
            case null, default -> new long[0];
        };
    }
}

package figment.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFTag;

/** Writes little-endian TIFF files with arbitrary tags, which all directories share, and one strip per directory. */
final class TiffBuilder {
    static final int UNSIGNED = 1;
    static final int SIGNED = 2;
    static final int FLOAT = 3;

    private static final int HEADER_LENGTH = 8;
    private static final int MAX_METADATA_LENGTH = 1 << 16;

    private record Field(int type, int count, byte[] bytes) {}

    private final Map<Integer, Field> fields = new TreeMap<>();
    private final List<byte[]> strips = new ArrayList<>();
    private final int bitDepth;
    private final int sampleFormat;

    TiffBuilder(int width, int height, int bitDepth, int sampleFormat) {
        this.bitDepth = bitDepth;
        this.sampleFormat = sampleFormat;
        setShorts(BaselineTIFFTagSet.TAG_IMAGE_WIDTH, width);
        setShorts(BaselineTIFFTagSet.TAG_IMAGE_LENGTH, height);
        setShorts(BaselineTIFFTagSet.TAG_BITS_PER_SAMPLE, bitDepth);
        setShorts(BaselineTIFFTagSet.TAG_PHOTOMETRIC_INTERPRETATION, 1);
        setShorts(BaselineTIFFTagSet.TAG_SAMPLE_FORMAT, sampleFormat);
    }

    TiffBuilder setShorts(int tag, int... values) {
        ByteBuffer buffer = allocate(Short.BYTES * values.length);
        for (int value : values) buffer.putShort((short) value);
        fields.put(tag, new Field(TIFFTag.TIFF_SHORT, values.length, buffer.array()));
        return this;
    }

    TiffBuilder setBytes(int tag, byte[] bytes) {
        fields.put(tag, new Field(TIFFTag.TIFF_UNDEFINED, bytes.length, bytes));
        return this;
    }

    TiffBuilder setDescription(String text) {
        byte[] bytes = (text + "\0").getBytes(StandardCharsets.UTF_8);
        fields.put(BaselineTIFFTagSet.TAG_IMAGE_DESCRIPTION, new Field(TIFFTag.TIFF_ASCII, bytes.length, bytes));
        return this;
    }

    TiffBuilder addStrip(byte[] bytes) {
        strips.add(bytes);
        return this;
    }

    /** Adds a directory with uncompressed samples. */
    TiffBuilder addImage(double... samples) {
        ByteBuffer buffer = allocate(samples.length * bitDepth / Byte.SIZE);
        for (double sample : samples) {
            long bits = sampleFormat == FLOAT ? getFloatBits(sample) : (long) sample;
            for (int shift = 0; shift < bitDepth; shift += Byte.SIZE) buffer.put((byte) (bits >> shift));
        }
        return addStrip(buffer.array());
    }

    private long getFloatBits(double sample) {
        return switch (bitDepth) {
            case 16 -> Float.floatToFloat16((float) sample);
            case 32 -> Float.floatToIntBits((float) sample);
            default -> Double.doubleToLongBits(sample);
        };
    }

    Path write(Path file) {
        ByteBuffer buffer =
                allocate(strips.stream().mapToInt(strip -> strip.length).sum() + MAX_METADATA_LENGTH);
        buffer.putInt(0x002A4949).position(HEADER_LENGTH);
        int linkPosition = Integer.BYTES;
        for (byte[] strip : strips) {
            setLong(BaselineTIFFTagSet.TAG_STRIP_OFFSETS, buffer.position());
            setLong(BaselineTIFFTagSet.TAG_STRIP_BYTE_COUNTS, strip.length);
            buffer.put(strip);
            ByteBuffer directory = allocate(2 + 12 * fields.size()).putShort((short) fields.size());
            fields.forEach((tag, field) -> {
                directory
                        .putShort(tag.shortValue())
                        .putShort((short) field.type())
                        .putInt(field.count());
                if (field.bytes().length <= Integer.BYTES) directory.put(Arrays.copyOf(field.bytes(), Integer.BYTES));
                else {
                    directory.putInt(buffer.position());
                    buffer.put(field.bytes());
                }
            });
            buffer.putInt(linkPosition, buffer.position()).put(directory.array());
            linkPosition = buffer.position();
            buffer.putInt(0);
        }
        Disk.write(file, out -> out.write(buffer.array(), 0, buffer.position()));
        return file;
    }

    private void setLong(int tag, int value) {
        fields.put(
                tag,
                new Field(
                        TIFFTag.TIFF_LONG,
                        1,
                        allocate(Integer.BYTES).putInt(value).array()));
    }

    static ByteBuffer allocate(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }
}

package figment.format;

import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * A streaming encoder for 8-bit PNG that always uses the Up filter. ImageIO's encoder needs the whole image in memory
 * and tries five filters on each row.
 */
public final class Png implements Disk.Content {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int CHUNK_BYTES = 1 << 16;
    private static final byte FILTER_UP = 2;

    private enum ColorType {
        GRAYSCALE(0, 1),
        RGB(2, 3),
        PALETTE(3, 1),
        RGBA(6, 4);

        final int code;
        final int samplesPerPixel;

        ColorType(int code, int samplesPerPixel) {
            this.code = code;
            this.samplesPerPixel = samplesPerPixel;
        }
    }

    private final Size size;
    private final ColorType colorType;
    private final byte[] palette;
    private final RowReader rowReader;
    private final String comment;

    private Png(Size size, ColorType colorType, byte[] palette, RowReader rowReader, String comment) {
        this.size = size;
        this.colorType = colorType;
        this.palette = palette;
        this.rowReader = rowReader;
        this.comment = comment;
    }

    /** Encodes a plane, such as a mask or a trimap, as grayscale. */
    public static Png grey(Plane plane) {
        return new Png(plane.size(), ColorType.GRAYSCALE, new byte[0], createRowReader(plane), "");
    }

    /** Encodes a plane of palette indices; {@code palette} has three bytes (red, green, blue) per entry. */
    public static Png indexed(Plane indices, byte[] palette) {
        return new Png(indices.size(), ColorType.PALETTE, palette, createRowReader(indices), "");
    }

    /** Encodes an image as RGB, without alpha. */
    public static Png rgb(Photo image) {
        return fromPackedPixels(image.size(), image.pixels(), ColorType.RGB);
    }

    /** Encodes row-major {@code 0xAARRGGBB} pixels, not premultiplied, as RGBA. */
    public static Png rgba(Size size, int[] pixels) {
        return fromPackedPixels(size, pixels, ColorType.RGBA);
    }

    private static RowReader createRowReader(Plane plane) {
        return (y, destination) -> plane.read(0, y, 1, destination.length, destination, 0);
    }

    private static Png fromPackedPixels(Size size, int[] pixels, ColorType colorType) {
        RowReader rowReader = (y, destination) -> {
            for (int offset = 0, index = y * size.width();
                    offset < destination.length;
                    offset += colorType.samplesPerPixel, index++) {
                destination[offset] = (byte) (pixels[index] >> 16);
                destination[offset + 1] = (byte) (pixels[index] >> 8);
                destination[offset + 2] = (byte) pixels[index];
                if (colorType == ColorType.RGBA) destination[offset + 3] = (byte) (pixels[index] >> 24);
            }
        };
        return new Png(size, colorType, new byte[0], rowReader, "");
    }

    /** Returns a copy with a {@code tEXt} comment chunk, which is encoded as ISO 8859-1. */
    public Png withComment(String text) {
        return new Png(size, colorType, palette, rowReader, text);
    }

    @Override
    public void writeTo(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        out.writeLong(SIGNATURE);
        ByteBuffer header = ByteBuffer.allocate(13).putInt(size.width()).putInt(size.height());
        writeChunk(out, "IHDR", header.put((byte) 8).put((byte) colorType.code).position(13));
        if (colorType == ColorType.PALETTE)
            writeChunk(out, "PLTE", ByteBuffer.wrap(palette).position(palette.length));
        byte[] text = ("Comment\0" + comment).getBytes(StandardCharsets.ISO_8859_1);
        if (!comment.isEmpty()) writeChunk(out, "tEXt", ByteBuffer.wrap(text).position(text.length));
        byte[] row = new byte[size.width() * colorType.samplesPerPixel];
        byte[] previousRow = new byte[row.length];
        byte[] filteredRow = new byte[row.length + 1];
        ByteBuffer data = ByteBuffer.allocate(CHUNK_BYTES);
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            for (int y = 0; y < size.height(); y++) {
                rowReader.read(y, row);
                applyUpFilter(row, previousRow, filteredRow);
                System.arraycopy(row, 0, previousRow, 0, row.length);
                deflater.setInput(filteredRow);
                boolean isLastRow = y == size.height() - 1;
                if (isLastRow) deflater.finish();
                while (isLastRow ? !deflater.finished() : !deflater.needsInput()) {
                    deflater.deflate(data);
                    if (!data.hasRemaining() || deflater.finished()) writeChunk(out, "IDAT", data);
                }
            }
        }
        writeChunk(out, "IEND", data);
    }

    private static void applyUpFilter(byte[] row, byte[] previousRow, byte[] destination) {
        destination[0] = FILTER_UP;
        for (int i = 0; i < row.length; i++) destination[i + 1] = (byte) (row[i] - previousRow[i]);
    }

    /** Writes the bytes before the buffer's position as one chunk, then clears the buffer. */
    @SuppressWarnings("ByteBufferBackingArray") // Every caller passes a heap buffer with array offset 0.
    private static void writeChunk(DataOutputStream out, String chunkType, ByteBuffer data) throws IOException {
        byte[] name = chunkType.getBytes(StandardCharsets.US_ASCII);
        CRC32 checksum = new CRC32();
        checksum.update(name);
        checksum.update(data.array(), 0, data.position());
        out.writeInt(data.position());
        out.write(name);
        out.write(data.array(), 0, data.position());
        out.writeInt((int) checksum.getValue());
        data.clear();
    }

    @FunctionalInterface
    private interface RowReader {
        void read(int y, byte[] destination);
    }
}

package figment.format;

import figment.image.BoundingBox;
import figment.image.Size;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Writes extended WebP files whose images are lossless rectangles of one color. */
final class WebpBuilder {
    static final int ANIMATION = 0x02;
    static final int ALPHA = 0x10;
    static final int ICC_PROFILE = 0x20;

    private final ByteArrayOutputStream chunks = new ByteArrayOutputStream();

    WebpBuilder(Size canvasSize, int flags) {
        addChunk("VP8X", packBits(flags, 32, canvasSize.width() - 1, 24, canvasSize.height() - 1, 24));
    }

    WebpBuilder addChunk(String type, byte[] payload) {
        chunks.writeBytes(encodeChunk(type, payload));
        return this;
    }

    WebpBuilder addFrame(BoundingBox box, int argb, int flags) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        frame.writeBytes(packBits(box.x() / 2, 24, box.y() / 2, 24, box.width() - 1, 24, box.height() - 1, 24));
        frame.writeBytes(packBits(100, 24, flags, 8));
        frame.writeBytes(encodeChunk("VP8L", encodeRectangle(new Size(box.width(), box.height()), argb)));
        return addChunk("ANMF", frame.toByteArray());
    }

    /** Returns a VP8L stream in which each prefix code has one symbol, so that the pixels take no bits. */
    static byte[] encodeRectangle(Size size, int argb) {
        int header = (size.width() - 1) | (size.height() - 1) << 14 | 1 << 28;
        int green = argb >> 8 & 0xFF, red = argb >> 16 & 0xFF, blue = argb & 0xFF, alpha = argb >>> 24;
        int oneSymbol = 0b101;
        return packBits(
                0x2F,
                8,
                header,
                32,
                0,
                3,
                oneSymbol | green << 3,
                11,
                oneSymbol | red << 3,
                11,
                oneSymbol | blue << 3,
                11,
                oneSymbol | alpha << 3,
                11,
                oneSymbol,
                11,
                0,
                64);
    }

    Path write(Path file) {
        Disk.write(file, out -> {
            out.write("RIFF".getBytes(StandardCharsets.US_ASCII));
            out.write(packBits(4 + chunks.size(), 32));
            out.write("WEBP".getBytes(StandardCharsets.US_ASCII));
            chunks.writeTo(out);
        });
        return file;
    }

    private static byte[] encodeChunk(String type, byte[] payload) {
        return TiffBuilder.allocate(8 + payload.length + payload.length % 2)
                .put(type.getBytes(StandardCharsets.US_ASCII))
                .putInt(payload.length)
                .put(payload)
                .array();
    }

    /** Packs pairs of a value and its bit count, least significant bit first. */
    private static byte[] packBits(int... valuesAndLengths) {
        BigInteger bits = BigInteger.ZERO;
        int length = 0;
        for (int i = 0; i < valuesAndLengths.length; i += 2) {
            bits = bits.or(BigInteger.valueOf(valuesAndLengths[i]).shiftLeft(length));
            length += valuesAndLengths[i + 1];
        }
        byte[] bytes = new byte[Math.ceilDiv(length, Byte.SIZE)];
        for (int i = 0; i < bytes.length; i++)
            bytes[i] = bits.shiftRight(Byte.SIZE * i).byteValue();
        return bytes;
    }
}

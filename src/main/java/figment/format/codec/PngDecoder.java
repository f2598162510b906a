package figment.format.codec;

import figment.format.FileException;
import java.awt.color.ColorSpace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.zip.InflaterInputStream;

/** Decodes PNG, with the ICC profile and animation chunks that ImageIO's reader ignores. */
final class PngDecoder extends ImageDecoder {
    private static final int SIGNATURE_LENGTH = 8;
    private static final int CHUNK_OVERHEAD = 12;
    private static final int MAX_PROFILE_BYTES = 1 << 24;
    private static final int MAX_FRAME_COUNT = 1 << 20;
    private static final int COLOR_TYPE_HAS_COLOR = 2;

    private byte[] profileChunk = new byte[0];
    private int frameCount = 1;
    private int bitDepth;
    private boolean hasColor;

    PngDecoder(Source source, int selectedPage) throws IOException {
        super(source);
        readChunksBeforeImageData();
        in.seek(0);
        if (resolvePageIndex(frameCount, selectedPage) > 0) {
            throw new FileException(
                    file,
                    "is an animated PNG, of which Figment reads only page 1; extract the other frames, as with FFmpeg");
        }
    }

    private void readChunksBeforeImageData() throws IOException {
        byte[] type = new byte[4];
        for (long position = SIGNATURE_LENGTH; ; ) {
            in.seek(position);
            long length = in.readUnsignedInt();
            in.readFully(type);
            switch (new String(type, StandardCharsets.ISO_8859_1)) {
                case "IHDR" -> {
                    in.skipBytes(2 * Integer.BYTES);
                    bitDepth = in.readUnsignedByte();
                    hasColor = (in.readUnsignedByte() & COLOR_TYPE_HAS_COLOR) != 0;
                }
                case "acTL" -> frameCount = Math.min(in.readInt(), MAX_FRAME_COUNT);
                case "iCCP" -> {
                    profileChunk = new byte[(int) Math.min(length, MAX_PROFILE_BYTES)];
                    in.readFully(profileChunk);
                }
                case "IDAT", "IEND" -> {
                    return;
                }
                default -> {}
            }
            position += length + CHUNK_OVERHEAD;
        }
    }

    @Override
    public int getSampleBytesPerPixel() {
        return (hasColor ? 3 : 1) * Math.ceilDiv(bitDepth, Byte.SIZE);
    }

    @Override
    public boolean isPlainImage() throws IOException {
        return frameCount <= 1 && super.isPlainImage();
    }

    @Override
    DecodedRaster decodeStored(Request request) throws IOException {
        DecodedRaster raster = super.decodeStored(request);
        if (!request.isForDisplay() || !hasColor || profileChunk.length == 0) return raster;
        return readColorSpace().map(raster::withColorSpace).orElse(raster);
    }

    /** The chunk holds a null-terminated name, a compression method byte and the deflated profile. */
    private Optional<ColorSpace> readColorSpace() {
        int start = new String(profileChunk, StandardCharsets.ISO_8859_1).indexOf('\0') + 2;
        try (InputStream profile =
                new InflaterInputStream(new ByteArrayInputStream(profileChunk, start, profileChunk.length - start))) {
            return IccProfiles.parseRgbColorSpace(profile.readNBytes(MAX_PROFILE_BYTES));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}

package figment.format.codec;

import figment.format.ImageFile;
import figment.image.BoundingBox;
import figment.image.Size;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes one frame of a WebP file. The RIFF chunks are parsed here, because the ImageIO reader exposes no metadata. */
final class WebpDecoder extends AnimationDecoder {
    private static final int FIRST_CHUNK_POSITION = 12;
    private static final int CHUNK_HEADER_LENGTH = 8;
    private static final int FRAME_HEADER_LENGTH = 16;
    private static final long FLAGS_POSITION = 20;
    private static final int PROFILE_FLAG = 0x20;
    private static final int NO_BLEND_FLAG = 2;
    private static final int DISPOSE_FLAG = 1;

    private final List<Frame> frames = new ArrayList<>();
    private final int frameIndex;
    private @Nullable Size canvasSize;
    private int flags;
    private boolean isLossy;

    WebpDecoder(Source source, int selectedPage) throws IOException {
        super(source);
        in.setByteOrder(ByteOrder.LITTLE_ENDIAN);
        in.seek(Integer.BYTES);
        long end = CHUNK_HEADER_LENGTH + in.readUnsignedInt();
        if (in.length() >= 0 && in.length() < end - 1) throw new EOFException();
        for (long position = FIRST_CHUNK_POSITION; position + CHUNK_HEADER_LENGTH <= end; ) {
            position += CHUNK_HEADER_LENGTH + readChunk(position);
        }
        frameIndex = resolvePageIndex(frames.size(), selectedPage);
    }

    /** Returns the number of bytes to skip. The chunks nested in a frame are not skipped. */
    private long readChunk(long position) throws IOException {
        byte[] type = new byte[4];
        in.seek(position);
        in.readFully(type);
        long length = in.readUnsignedInt();
        switch (new String(type, StandardCharsets.ISO_8859_1)) {
            case "VP8X" -> {
                flags = in.readInt();
                canvasSize = ImageFile.validateSize(file, readUint24() + 1, readUint24() + 1);
            }
            case "ANMF" -> {
                BoundingBox bounds =
                        new BoundingBox(2 * readUint24(), 2 * readUint24(), readUint24() + 1, readUint24() + 1);
                int frameFlags = in.readInt() >>> 24;
                Disposal disposal = (frameFlags & DISPOSE_FLAG) == 0 ? Disposal.KEEP : Disposal.CLEAR;
                frames.add(new Frame(bounds, (frameFlags & NO_BLEND_FLAG) == 0, disposal));
                return FRAME_HEADER_LENGTH;
            }
            case "VP8 " -> isLossy = true;
            default -> {}
        }
        return length + (length & 1);
    }

    private int readUint24() throws IOException {
        return in.readUnsignedShort() | in.readUnsignedByte() << 16;
    }

    @Override
    public Size readStoredSize() throws IOException {
        return canvasSize == null ? super.readStoredSize() : canvasSize;
    }

    @Override
    Frame readFrame(int index) {
        return frames.get(index);
    }

    @Override
    DecodedRaster decodeStored(Request request) throws IOException {
        boolean hidesProfile = !request.isForDisplay() && (flags & PROFILE_FLAG) != 0;
        Map<Long, Byte> patches = hidesProfile ? Map.of(FLAGS_POSITION, (byte) (flags & ~PROFILE_FLAG)) : Map.of();
        reader.setInput(new PatchedImageInputStream(in, patches), false, true);
        return DecodedRaster.of(frames.isEmpty() ? readImage(0, 1) : compositeFrames(frameIndex), isLossy);
    }
}

package figment.format.codec;

import java.io.IOException;
import java.util.Map;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageInputStreamImpl;

/**
 * A view of a stream with some bytes replaced, which hides metadata from a reader that has no option to ignore it. Its
 * length is unknown, because TwelveMonkeys' readers reject valid files that are small for their pixel count.
 */
final class PatchedImageInputStream extends ImageInputStreamImpl {
    private final ImageInputStream source;
    private final Map<Long, Byte> bytesByPosition;
    private final byte[] singleByte = new byte[1];

    PatchedImageInputStream(ImageInputStream source, Map<Long, Byte> bytesByPosition) {
        this.source = source;
        this.bytesByPosition = bytesByPosition;
    }

    @Override
    public int read() throws IOException {
        return read(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xFF;
    }

    @Override
    public int read(byte[] destination, int offset, int maxLength) throws IOException {
        bitOffset = 0;
        source.seek(streamPos);
        int length = source.read(destination, offset, maxLength);
        if (!bytesByPosition.isEmpty()) {
            bytesByPosition.forEach((position, value) -> {
                if (position >= streamPos && position < streamPos + length)
                    destination[offset + (int) (position - streamPos)] = value;
            });
        }
        streamPos += Math.max(0, length);
        return length;
    }
}

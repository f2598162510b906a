package figment.format.codec;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import javax.imageio.stream.ImageInputStreamImpl;

/**
 * A buffered ImageIO stream over a {@link FileChannel}. ImageIO's own file stream takes a {@code File}, which cannot
 * represent every {@link Path}.
 */
public final class FileChannelImageInputStream extends ImageInputStreamImpl {
    private final FileChannel channel;
    private final long length;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 15).limit(0);
    private long bufferStart;

    public FileChannelImageInputStream(Path file) throws IOException {
        channel = FileChannel.open(file);
        length = channel.size();
    }

    @Override
    public int read() throws IOException {
        return fillBuffer() ? buffer.get((int) (streamPos++ - bufferStart)) & 0xFF : -1;
    }

    /**
     * Reads {@code maxLength} bytes unless the file ends, because the inherited {@code readInt} and similar methods
     * treat a short read as end of file.
     */
    @Override
    public int read(byte[] destination, int offset, int maxLength) throws IOException {
        int bytesRead = 0;
        while (bytesRead < maxLength && fillBuffer()) {
            int bufferOffset = (int) (streamPos - bufferStart);
            int chunkLength = Math.min(maxLength - bytesRead, buffer.limit() - bufferOffset);
            buffer.get(bufferOffset, destination, offset + bytesRead, chunkLength);
            streamPos += chunkLength;
            bytesRead += chunkLength;
        }
        return bytesRead == 0 && maxLength > 0 ? -1 : bytesRead;
    }

    /** Ensures that the buffer contains the byte at {@code streamPos}. Returns false at end of file. */
    private boolean fillBuffer() throws IOException {
        bitOffset = 0;
        if (streamPos >= bufferStart && streamPos < bufferStart + buffer.limit()) return true;
        bufferStart = streamPos;
        channel.read(buffer.clear(), streamPos);
        return buffer.flip().hasRemaining();
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}

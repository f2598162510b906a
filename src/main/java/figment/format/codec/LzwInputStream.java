package figment.format.codec;

import java.io.IOException;
import java.io.InputStream;

/** Decompresses TIFF's LZW, which TwelveMonkeys and ImageJ offer only inside readers that alter the samples. */
final class LzwInputStream extends InputStream {
    private static final int CLEAR_CODE = 256;
    private static final int END_CODE = 257;
    private static final int MAX_CODE_LENGTH = 12;
    private static final int TABLE_SIZE = 1 << MAX_CODE_LENGTH;

    private final InputStream in;
    private final byte[] input = new byte[TABLE_SIZE];
    private final short[] prefixes = new short[TABLE_SIZE];
    private final byte[] suffixes = new byte[TABLE_SIZE];

    /** The unread part of the current string occupies the end of this array. */
    private final byte[] string = new byte[TABLE_SIZE];

    private int stringStart = TABLE_SIZE;
    private int inputPosition;
    private int inputLength;
    private int bitBuffer;
    private int bitCount;
    private int nextCode = END_CODE + 1;
    private int previousCode = CLEAR_CODE;
    private byte firstByte;

    LzwInputStream(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        return stringStart < TABLE_SIZE || decodeString() ? string[stringStart++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] destination, int offset, int maxLength) throws IOException {
        int length = 0;
        while (length < maxLength && (stringStart < TABLE_SIZE || decodeString())) {
            int count = Math.min(maxLength - length, TABLE_SIZE - stringStart);
            System.arraycopy(string, stringStart, destination, offset + length, count);
            stringStart += count;
            length += count;
        }
        return length == 0 && maxLength > 0 ? -1 : length;
    }

    /** Returns false at the end of the data. */
    private boolean decodeString() throws IOException {
        int code = previousCode == END_CODE ? END_CODE : readCode();
        for (; code == CLEAR_CODE; code = readCode()) {
            nextCode = END_CODE + 1;
            previousCode = CLEAR_CODE;
        }
        if (code == END_CODE) {
            previousCode = END_CODE;
            return false;
        }
        if (code > nextCode || (code == nextCode && previousCode == CLEAR_CODE))
            throw new IOException("the LZW code " + code + " is undefined");
        int start = TABLE_SIZE, link = code;
        if (code == nextCode) {
            string[--start] = firstByte;
            link = previousCode;
        }
        for (; link > END_CODE; link = prefixes[link]) string[--start] = suffixes[link];
        firstByte = (byte) link;
        stringStart = start - 1;
        string[stringStart] = firstByte;
        if (previousCode != CLEAR_CODE && nextCode < TABLE_SIZE) {
            prefixes[nextCode] = (short) previousCode;
            suffixes[nextCode++] = firstByte;
        }
        previousCode = code;
        return true;
    }

    /** In TIFF, the code length grows one code earlier than the table requires. */
    private int readCode() throws IOException {
        int codeLength = Math.min(MAX_CODE_LENGTH, Integer.SIZE - Integer.numberOfLeadingZeros(nextCode + 1));
        for (; bitCount < codeLength; bitCount += Byte.SIZE) {
            if (inputPosition >= inputLength) {
                inputPosition = 0;
                inputLength = in.read(input);
                if (inputLength <= 0) return END_CODE;
            }
            bitBuffer = bitBuffer << Byte.SIZE | (input[inputPosition++] & 0xFF);
        }
        bitCount -= codeLength;
        return bitBuffer >> bitCount & ((1 << codeLength) - 1);
    }
}

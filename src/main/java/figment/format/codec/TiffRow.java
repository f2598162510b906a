package figment.format.codec;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer for one decompressed row of a TIFF strip or tile. It reverses the predictor and unpacks the samples. */
final class TiffRow {
    static final int SIGNED = 2;
    static final int FLOATING_POINT = 3;

    private static final int HORIZONTAL_PREDICTOR = 2;
    private static final int FLOATING_POINT_PREDICTOR = 3;

    private final int bitDepth;
    private final int sampleFormat;
    private final int predictor;
    private final int samplesPerPixel;
    private final byte[] bytes;
    private final ByteBuffer buffer;

    TiffRow(TiffDirectory directory, int width, int samplesPerPixel, ByteOrder byteOrder) {
        this.samplesPerPixel = samplesPerPixel;
        bitDepth = directory.getBitDepth();
        sampleFormat = directory.getInteger(TIFF.TAG_SAMPLE_FORMAT, 1);
        predictor = directory.getCompression() == TiffSampleReader.UNCOMPRESSED
                ? 1
                : directory.getInteger(TIFF.TAG_PREDICTOR, 1);
        bytes = new byte[Math.toIntExact(Math.ceilDiv((long) width * samplesPerPixel * bitDepth, Byte.SIZE))];
        buffer = ByteBuffer.wrap(bytes).order(predictor == FLOATING_POINT_PREDICTOR ? ByteOrder.BIG_ENDIAN : byteOrder);
    }

    /** Returns whether this class unpacks the directory's sample type and predictor. */
    static boolean supportsSampleType(TiffDirectory directory) {
        int bitDepth = directory.getBitDepth();
        int predictor = directory.getInteger(TIFF.TAG_PREDICTOR, 1);
        boolean isWholeWord = bitDepth >= Byte.SIZE && bitDepth <= Long.SIZE && Integer.bitCount(bitDepth) == 1;
        if (predictor > (isWholeWord ? FLOATING_POINT_PREDICTOR : 1)) return false;
        return switch (directory.getInteger(TIFF.TAG_SAMPLE_FORMAT, 1)) {
            case 1, 4 -> isWholeWord || (bitDepth >= 1 && bitDepth < Short.SIZE);
            case SIGNED -> isWholeWord;
            case FLOATING_POINT -> isWholeWord && bitDepth > Byte.SIZE;
            default -> false;
        };
    }

    /** Returns the smallest {@link DataBuffer} type that holds the directory's samples. */
    static int getDataType(TiffDirectory directory) {
        int bitDepth = directory.getBitDepth();
        int sampleFormat = directory.getInteger(TIFF.TAG_SAMPLE_FORMAT, 1);
        if (bitDepth > Integer.SIZE) return DataBuffer.TYPE_DOUBLE;
        if (sampleFormat == FLOATING_POINT) return DataBuffer.TYPE_FLOAT;
        if (sampleFormat == SIGNED) return bitDepth > Short.SIZE ? DataBuffer.TYPE_INT : DataBuffer.TYPE_SHORT;
        if (bitDepth > Short.SIZE) return DataBuffer.TYPE_DOUBLE;
        return bitDepth > Byte.SIZE ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE;
    }

    void readFrom(InputStream in) throws IOException {
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) throw new EOFException();
        if (predictor == HORIZONTAL_PREDICTOR) accumulateDifferences(bitDepth / Byte.SIZE);
        if (predictor == FLOATING_POINT_PREDICTOR) {
            accumulateDifferences(1);
            // The row holds the most significant byte of every sample, then the next byte of every sample, and so on.
            byte[] bytePlanes = bytes.clone();
            int sampleBytes = bitDepth / Byte.SIZE, sampleCount = bytes.length / sampleBytes;
            for (int plane = 0; plane < sampleBytes; plane++) {
                for (int i = 0; i < sampleCount; i++)
                    bytes[i * sampleBytes + plane] = bytePlanes[plane * sampleCount + i];
            }
        }
    }

    private void accumulateDifferences(int wordBytes) {
        for (int previous = 0, i = samplesPerPixel * wordBytes;
                i < bytes.length;
                previous += wordBytes, i += wordBytes) {
            switch (wordBytes) {
                case Byte.BYTES -> bytes[i] += bytes[previous];
                case Short.BYTES -> buffer.putShort(i, (short) (buffer.getShort(i) + buffer.getShort(previous)));
                case Integer.BYTES -> buffer.putInt(i, buffer.getInt(i) + buffer.getInt(previous));
                default -> buffer.putLong(i, buffer.getLong(i) + buffer.getLong(previous));
            }
        }
    }

    /** Copies one sample of each of the first {@code pixelCount} pixels to {@code destination}, from {@code offset}. */
    void copySamples(int sampleIndex, int pixelCount, DataBuffer destination, int offset) {
        if (bitDepth == Byte.SIZE && destination instanceof DataBufferByte byteBuffer) {
            byte[] data = byteBuffer.getData();
            for (int x = 0; x < pixelCount; x++) data[offset + x] = bytes[x * samplesPerPixel + sampleIndex];
            return;
        }
        for (int x = 0; x < pixelCount; x++)
            destination.setElemDouble(offset + x, getSample(x * samplesPerPixel + sampleIndex));
    }

    private double getSample(int index) {
        long bits = switch (bitDepth) {
            case Byte.SIZE -> bytes[index];
            case Short.SIZE -> buffer.getShort(index * Short.BYTES);
            case Integer.SIZE -> buffer.getInt(index * Integer.BYTES);
            case Long.SIZE -> buffer.getLong(index * Long.BYTES);
            default -> getPackedBits(index);
        };
        if (sampleFormat == FLOATING_POINT) {
            if (bitDepth == Short.SIZE) return Float.float16ToFloat((short) bits);
            return bitDepth == Integer.SIZE ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        }
        if (sampleFormat == SIGNED) return (double) bits;
        if (bitDepth == Long.SIZE) return bits < 0 ? (double) bits + 0x1p64 : (double) bits;
        return (double) (bits & ((1L << bitDepth) - 1));
    }

    /** Returns a value whose low bits are the sample. Packed samples are big-endian in either byte order. */
    private long getPackedBits(int index) {
        long startBit = (long) index * bitDepth, endBit = startBit + bitDepth;
        long bits = 0;
        for (int i = (int) (startBit / Byte.SIZE); (long) i * Byte.SIZE < endBit; i++)
            bits = bits << Byte.SIZE | (bytes[i] & 0xFF);
        return bits >> (-endBit & 7);
    }
}

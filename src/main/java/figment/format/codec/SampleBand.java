package figment.format.codec;

import figment.image.BoundingBox;
import figment.image.Size;
import java.awt.image.ComponentSampleModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferDouble;
import java.awt.image.DataBufferFloat;
import java.awt.image.DataBufferInt;
import java.awt.image.DataBufferShort;
import java.awt.image.DataBufferUShort;
import java.awt.image.Raster;

/**
 * One channel of stored samples, as a strided view of a buffer. Interleaving and orientation need no copy.
 *
 * @param data a buffer whose type holds every sample value, which may be wider than the file's type
 * @param bitDepth the bits per sample in the file
 * @param offset the index in {@code data} of the pixel (0, 0)
 */
record SampleBand(
        DataBuffer data, int bitDepth, boolean isFloatingPoint, Size size, int offset, int strideX, int strideY) {

    /** Allocates a row-major band of zeros; {@code dataType} is a {@link DataBuffer} type constant. */
    static SampleBand allocate(int dataType, int bitDepth, boolean isFloatingPoint, Size size) {
        DataBuffer data = switch (dataType) {
            case DataBuffer.TYPE_BYTE -> new DataBufferByte(size.area());
            case DataBuffer.TYPE_USHORT -> new DataBufferUShort(size.area());
            case DataBuffer.TYPE_SHORT -> new DataBufferShort(size.area());
            case DataBuffer.TYPE_INT -> new DataBufferInt(size.area());
            case DataBuffer.TYPE_FLOAT -> new DataBufferFloat(size.area());
            default -> new DataBufferDouble(size.area());
        };
        return new SampleBand(data, bitDepth, isFloatingPoint, size, 0, 1, size.width());
    }

    /** Returns a view of one band of {@code raster}, or a copy if its samples are bit-packed or in several banks. */
    static SampleBand of(Raster raster, int band) {
        Size size = new Size(raster.getWidth(), raster.getHeight());
        DataBuffer data = raster.getDataBuffer();
        int bitDepth = raster.getSampleModel().getSampleSize(band);
        boolean isFloat = data instanceof DataBufferFloat || data instanceof DataBufferDouble;
        if (raster.getSampleModel() instanceof ComponentSampleModel model && data.getNumBanks() == 1) {
            int offset = model.getOffset(-raster.getSampleModelTranslateX(), -raster.getSampleModelTranslateY(), band);
            return new SampleBand(
                    data, bitDepth, isFloat, size, offset, model.getPixelStride(), model.getScanlineStride());
        }
        SampleBand copy =
                allocate(bitDepth <= Byte.SIZE ? DataBuffer.TYPE_BYTE : data.getDataType(), bitDepth, isFloat, size);
        double[] row = new double[size.width()];
        for (int y = 0, index = 0; y < size.height(); y++) {
            for (double sample : raster.getSamples(0, y, row.length, 1, band, row))
                copy.data.setElemDouble(index++, sample);
        }
        return copy;
    }

    SampleBand toUpright(Orientation orientation) {
        Size uprightSize = orientation.transformSize(size);
        int origin = getStoredIndex(0, 0, orientation, uprightSize);
        return new SampleBand(
                data,
                bitDepth,
                isFloatingPoint,
                uprightSize,
                origin,
                getStoredIndex(1, 0, orientation, uprightSize) - origin,
                getStoredIndex(0, 1, orientation, uprightSize) - origin);
    }

    private int getStoredIndex(int uprightX, int uprightY, Orientation orientation, Size uprightSize) {
        BoundingBox stored = orientation.toStoredBox(new BoundingBox(uprightX, uprightY, 1, 1), uprightSize);
        return getIndex(stored.x(), stored.y());
    }

    int getIndex(int x, int y) {
        return offset + x * strideX + y * strideY;
    }

    double getSample(int x, int y) {
        return data.getElemDouble(getIndex(x, y));
    }

    /** Returns the sample at a row-major pixel index. */
    double getSample(int pixelIndex) {
        return strideY == strideX * size.width()
                ? data.getElemDouble(offset + pixelIndex * strideX)
                : getSample(pixelIndex % size.width(), pixelIndex / size.width());
    }

    /** Returns whether the samples are anything but unsigned integers of at most 8 bits. */
    boolean isDeep() {
        return data.getDataType() != DataBuffer.TYPE_BYTE;
    }

    /** Returns the maximum of the bit depth, or 1 for floating-point samples. */
    double getFullScale() {
        return isFloatingPoint ? 1 : Math.scalb(1.0, bitDepth) - 1;
    }

    /** Returns the largest finite sample, or 0 if none is positive. */
    double findMaxSample() {
        double max = 0;
        for (int i = 0; i < size.area(); i++) {
            double sample = getSample(i);
            if (sample > max && Double.isFinite(sample)) max = sample;
        }
        return max;
    }
}

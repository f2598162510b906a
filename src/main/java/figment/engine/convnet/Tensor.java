package figment.engine.convnet;

import figment.kernel.Convolution;
import java.util.Arrays;

/**
 * Channels of one size in a flat array, each with a zero border of one pixel, so that a tap of a 3×3 convolution is a
 * constant offset. The border pixel after a row is also the one before the next row.
 */
final class Tensor {
    final int channelCount;
    final int width;
    final int height;
    final float[] data;

    private final int stride;
    private final int origin;
    private final int planeLength;

    Tensor(int channelCount, int width, int height) {
        this.channelCount = channelCount;
        this.width = width;
        this.height = height;
        stride = width + 1;
        origin = roundUp(stride + 1);
        planeLength = origin + getSpan();
        data = new float[channelCount * planeLength + origin];
    }

    private static int roundUp(int count) {
        return Math.ceilDiv(count, Convolution.PIXEL_BLOCK) * Convolution.PIXEL_BLOCK;
    }

    Tensor createSameShape() {
        return new Tensor(channelCount, width, height);
    }

    /** Returns the number of array elements per channel that a kernel processes, border pixels included. */
    int getSpan() {
        return roundUp(height * stride);
    }

    int getIndex(int channel, int x, int y) {
        return channel * planeLength + origin + y * stride + x;
    }

    /** Returns the index of each channel's first pixel. */
    int[] getPlaneOffsets() {
        int[] offsets = new int[channelCount];
        Arrays.setAll(offsets, channel -> getIndex(channel, 0, 0));
        return offsets;
    }

    /** Returns the indices of the first pixel's 3×3 neighborhood, by channel, row and column. */
    int[] getTapOffsets() {
        int[] offsets = new int[9 * channelCount];
        Arrays.setAll(offsets, tap -> getIndex(tap / 9, tap % 3 - 1, tap % 9 / 3 - 1));
        return offsets;
    }

    /** Restores the zero border, which a kernel overwrites. */
    void clearBorder() {
        for (int channel = 0; channel < channelCount; channel++) {
            int start = getIndex(channel, 0, 0);
            for (int y = 0; y < height; y++) data[start + y * stride + width] = 0;
            Arrays.fill(data, start + height * stride, start + getSpan(), 0);
        }
    }

    /** Sets each pixel to {@code weight} times the sum of a 2×2 block of {@code fine}, which has twice the size. */
    void setToPooled(Tensor fine, float weight) {
        float[] source = fine.data;
        for (int channel = 0; channel < channelCount; channel++) {
            for (int y = 0; y < height; y++) {
                int row = getIndex(channel, 0, y),
                        upper = fine.getIndex(channel, 0, 2 * y),
                        lower = upper + fine.stride;
                for (int x = 0; x < width; x++) {
                    data[row + x] = weight
                            * (source[upper + 2 * x]
                                    + source[upper + 2 * x + 1]
                                    + (source[lower + 2 * x] + source[lower + 2 * x + 1]));
                }
            }
        }
    }

    /** Adds {@code weight} times each pixel of {@code coarse}, which has half the size, to a 2×2 block. */
    void addUpsampled(Tensor coarse, float weight) {
        for (int channel = 0; channel < channelCount; channel++) {
            for (int y = 0; y < coarse.height; y++) {
                int row = coarse.getIndex(channel, 0, y), upper = getIndex(channel, 0, 2 * y), lower = upper + stride;
                for (int x = 0; x < coarse.width; x++) {
                    float value = weight * coarse.data[row + x];
                    data[upper + 2 * x] += value;
                    data[upper + 2 * x + 1] += value;
                    data[lower + 2 * x] += value;
                    data[lower + 2 * x + 1] += value;
                }
            }
        }
    }

    void copyFrom(Tensor source) {
        System.arraycopy(source.data, 0, data, 0, data.length);
    }

    /** Backpropagates through a ReLU: zeroes this gradient wherever the ReLU's output {@code activations} is zero. */
    void maskBy(Tensor activations) {
        float[] values = data, mask = activations.data;
        for (int i = 0; i < values.length; i++) values[i] *= Math.signum(mask[i]);
    }

    float sumChannel(int channel) {
        float a = 0, b = 0, c = 0, d = 0;
        for (int i = getIndex(channel, 0, 0), end = i + getSpan(); i < end; i += 4) {
            a += data[i];
            b += data[i + 1];
            c += data[i + 2];
            d += data[i + 3];
        }
        return a + b + (c + d);
    }
}

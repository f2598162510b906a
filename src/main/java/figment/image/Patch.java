package figment.image;

import java.util.Arrays;

/** A small square image with values in [0, 1]: one channel for a mask or grayscale, three for RGB. */
public final class Patch {
    private final int side;
    private final int channels;
    private final float[] values;

    /** Takes ownership of {@code values}, which are in planar, row-major order. */
    public Patch(int side, int channels, float[] values) {
        if (side < 1 || channels < 1 || values.length != (long) side * side * channels) {
            throw new IllegalArgumentException(
                    "side and channels must be positive and values.length must be side * side * channels, but side is "
                            + side + ", channels is " + channels + " and values.length is " + values.length);
        }
        this.side = side;
        this.channels = channels;
        this.values = values;
    }

    public int side() {
        return side;
    }

    public int channels() {
        return channels;
    }

    /** Returns the backing array, which the caller must not modify. */
    public float[] values() {
        return values;
    }

    public float get(int x, int y, int channel) {
        return values[(channel * side + y) * side + x];
    }

    /** Returns a pixel as opaque {@code 0xFFRRGGBB}. */
    public int getRgb(int x, int y) {
        int rgb = 0xFF;
        for (int channel = 0; channel < 3; channel++) {
            rgb = rgb << 8 | Math.clamp(Math.round(255 * get(x, y, channel % channels)), 0, 255);
        }
        return rgb;
    }

    public float computeMean() {
        float sum = 0;
        for (float value : values) sum += value;
        return sum / values.length;
    }

    /** Returns the square of side {@code cropSide} whose top-left corner is (x, y). */
    public Patch crop(int x, int y, int cropSide) {
        float[] cropped = new float[cropSide * cropSide * channels];
        for (int channel = 0, out = 0; channel < channels; channel++) {
            for (int row = y; row < y + cropSide; row++, out += cropSide) {
                System.arraycopy(values, (channel * side + row) * side + x, cropped, out, cropSide);
            }
        }
        return new Patch(cropSide, channels, cropped);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Patch that && side == that.side && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}

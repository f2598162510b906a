package figment.image;

import boofcv.struct.image.GrayU8;

/**
 * An immutable single-channel 8-bit image, which may be evaluated lazily. Thread-safe.
 *
 * <p>The cost of a read is proportional to the number of pixels requested. Displaying a 24-megapixel mask therefore
 * evaluates only the visible pixels, with exactly the values that an export writes.
 */
public interface Plane {
    Size size();

    /**
     * Copies {@code count} pixels of row {@code y} to {@code destination[offset]} onward, starting at column {@code x}
     * with a stride of {@code step} columns.
     */
    void read(int x, int y, int step, int count, byte[] destination, int offset);

    /** Returns a pixel value in [0, 255]. */
    default int get(int x, int y) {
        byte[] pixel = new byte[1];
        read(x, y, 1, 1, pixel, 0);
        return pixel[0] & 0xFF;
    }

    /** Returns a copy of all pixels. */
    default GrayU8 toGrayU8() {
        GrayU8 copy = new GrayU8(size().width(), size().height());
        for (int y = 0; y < copy.height; y++) read(0, y, 1, copy.width, copy.data, y * copy.width);
        return copy;
    }

    /** Wraps a row-major array, which must not be modified afterward. */
    static Plane of(Size size, byte[] pixels) {
        GrayU8 image = new GrayU8();
        image.data = pixels;
        image.reshape(size.width(), size.height());
        return of(image);
    }

    /** Wraps a BoofCV image, which must not be modified afterward. */
    static Plane of(GrayU8 image) {
        return new DensePlane(image);
    }
}

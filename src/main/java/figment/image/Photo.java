package figment.image;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An 8-bit sRGB image with its orientation already applied, and a lazily built image pyramid. Immutable. */
public final class Photo {
    private static final int OPAQUE = 0xFF000000;
    private static final int RED_AND_BLUE = 0xFF00FF;
    private static final int GREEN = 0xFF00;

    private final Size size;
    private final int[] pixels;
    private final @Nullable Samples samples;
    private @Nullable Photo halfResolution;

    /**
     * Takes ownership of {@code pixels}: opaque {@code 0xFFRRGGBB} values in row-major order.
     *
     * @throws IllegalArgumentException if {@code pixels.length} differs from the area of {@code size}
     */
    public Photo(Size size, int[] pixels) {
        this(size, pixels, null);
    }

    /** Creates an image whose {@code pixels} are display values of {@code samples}, which must have the same size. */
    public Photo(Size size, int[] pixels, @Nullable Samples samples) {
        if (samples != null && !samples.size().equals(size))
            throw new IllegalArgumentException("samples.size() must be " + size + ", but is " + samples.size());
        if (pixels.length != size.area()) {
            throw new IllegalArgumentException(
                    "pixels.length must be " + size.area() + " for size " + size + ", but is " + pixels.length);
        }
        this.size = size;
        this.pixels = pixels;
        this.samples = samples;
    }

    /** Returns the stored samples, if they differ from the display pixels. A resized or cropped copy has none. */
    public Optional<Samples> samples() {
        return Optional.ofNullable(samples);
    }

    public Size size() {
        return size;
    }

    /** Returns a pixel as {@code 0xFFRRGGBB}. */
    public int getRgb(int x, int y) {
        return pixels[y * size.width() + x];
    }

    /** Returns the backing array, which the caller must not modify. */
    public int[] pixels() {
        return pixels;
    }

    /**
     * Returns a copy of {@code region}, which must overlap this image. Border pixels are replicated outside the image.
     */
    public Photo crop(BoundingBox region) {
        int[] cropped = new int[region.width() * region.height()];
        BoundingBox overlap = region.intersection(size.bounds());
        for (int y = 0; y < region.height(); y++) {
            int from = Math.clamp(region.y() + y, 0, size.height() - 1) * size.width() + overlap.x();
            int to = y * region.width() + overlap.x() - region.x();
            Arrays.fill(cropped, y * region.width(), to, pixels[from]);
            System.arraycopy(pixels, from, cropped, to, overlap.width());
            Arrays.fill(cropped, to + overlap.width(), (y + 1) * region.width(), pixels[from + overlap.width() - 1]);
        }
        return new Photo(new Size(region.width(), region.height()), cropped);
    }

    /** Returns the left-right mirror image. */
    public Photo flipHorizontally() {
        int[] flipped = new int[pixels.length];
        for (int start = 0, last = size.width() - 1; start < pixels.length; start += size.width()) {
            for (int x = 0; x <= last; x++) flipped[start + x] = pixels[start + last - x];
        }
        return new Photo(size, flipped);
    }

    /**
     * Returns the next pyramid level, in which each pixel is the mean of a 2 × 2 block. An odd last row or column is
     * replicated.
     */
    public synchronized Photo getHalfResolution() {
        if (halfResolution == null) halfResolution = downsampleByTwo();
        return halfResolution;
    }

    private Photo downsampleByTwo() {
        Size halfSize = new Size(Math.ceilDiv(size.width(), 2), Math.ceilDiv(size.height(), 2));
        int[] means = new int[halfSize.area()];
        for (int y = 0; y < halfSize.height(); y++) downsampleRowPair(2 * y, means, y * halfSize.width());
        return new Photo(halfSize, means);
    }

    private void downsampleRowPair(int y, int[] means, int start) {
        int width = size.width();
        int upper = y * width;
        int lower = Math.min(y + 1, size.height() - 1) * width;
        for (int x = 0, out = start; x < width; x += 2) {
            int right = Math.min(x + 1, width - 1);
            means[out++] =
                    averageRgb(pixels[upper + x], pixels[upper + right], pixels[lower + x], pixels[lower + right]);
        }
    }

    private static int averageRgb(int a, int b, int c, int d) {
        int redAndBlue = (a & RED_AND_BLUE) + (b & RED_AND_BLUE) + (c & RED_AND_BLUE) + (d & RED_AND_BLUE) + 0x20002;
        int green = (a & GREEN) + (b & GREEN) + (c & GREEN) + (d & GREEN) + 0x200;
        return OPAQUE | ((redAndBlue >> 2) & RED_AND_BLUE) | ((green >> 2) & GREEN);
    }

    /**
     * Returns this image box-filtered to {@code target}, from the smallest pyramid level that is at least that size.
     */
    public Photo resize(Size target) {
        if (target.equals(size)) return this;
        Photo level = this;
        int downsamplingFactor = 1;
        while (size.width() >= 2L * downsamplingFactor * target.width()
                && size.height() >= 2L * downsamplingFactor * target.height()) {
            level = level.getHalfResolution();
            downsamplingFactor *= 2;
        }
        return AreaResampler.resize(
                level, (double) size.width() / downsamplingFactor, (double) size.height() / downsamplingFactor, target);
    }

    /** Copies this image into a larger pixel array at ({@code left}, {@code top}). It must fit entirely. */
    public void copyInto(int[] destination, Size destinationSize, int left, int top) {
        for (int y = 0; y < size.height(); y++) {
            System.arraycopy(
                    pixels, y * size.width(), destination, (top + y) * destinationSize.width() + left, size.width());
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Photo that && size.equals(that.size) && Arrays.equals(pixels, that.pixels);
    }

    @Override
    public int hashCode() {
        return size.hashCode();
    }
}

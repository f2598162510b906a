package figment.engine.standard.fragment;

import static figment.engine.standard.fragment.DescriptorPlanes.WINDOW_SIZE;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.image.BoundingBox;
import java.awt.geom.Rectangle2D;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The source image and center of each fragment, and the training masks, padded so that they contain every window. */
final class FragmentSources {
    /** Probability of keeping a sampled window that has no foreground in its center. */
    private static final double BACKGROUND_KEEP_PROBABILITY = 0.4;

    /**
     * Stored value of a full foreground pixel. All votes on a pixel sum to at most 255, so one {@code long} addition
     * handles eight pixels.
     */
    static final int FOREGROUND_VALUE = 255 / FragmentIndex.NEIGHBOR_COUNT;

    private static final VarHandle LONG_VIEW =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private static final int MAX_SIDE_LENGTH = 1 << 15;

    /** Width and height of each image, interleaved. */
    private final int[] imageSizes;

    private final int[] maskOffsets;
    private final byte[] masks;

    /** Image index, center x and center y of each fragment, interleaved. */
    private final int[] locations;

    private FragmentSources(int[] imageSizes, IntFunction<byte[]> masks, int[] locations) {
        this.imageSizes = imageSizes;
        this.locations = locations;
        maskOffsets = new int[imageSizes.length / 2 + 1];
        for (int i = 0; i < imageSizes.length / 2; i++) {
            long end = maskOffsets[i] + (long) getStride(i) * (imageSizes[2 * i + 1] + WINDOW_SIZE);
            maskOffsets[i + 1] = (int) Math.min(end, Integer.MAX_VALUE);
        }
        this.masks = masks.apply(maskOffsets[imageSizes.length / 2]);
    }

    /** Samples window centers uniformly, and subsamples the background windows. */
    static FragmentSources sampleRandom(List<GrayF32> masks, int fragmentCount, RandomGenerator random) {
        int[] imageSizes = masks.stream()
                .flatMapToInt(mask -> IntStream.of(mask.width, mask.height))
                .toArray();
        FragmentSources sources = new FragmentSources(imageSizes, byte[]::new, new int[3 * fragmentCount]);
        for (int i = 0; i < masks.size(); i++) sources.storePaddedMask(i, masks.get(i));
        for (int i = 0; i < fragmentCount; ) {
            int imageIndex = random.nextInt(masks.size());
            GrayF32 mask = masks.get(imageIndex);
            sources.locations[3 * i] = imageIndex;
            sources.locations[3 * i + 1] = random.nextInt(mask.width + 1);
            sources.locations[3 * i + 2] = random.nextInt(mask.height + 1);
            float foregroundFraction = sources.computeForegroundFraction(
                    i, new BoundingBox(WINDOW_SIZE / 4, WINDOW_SIZE / 4, WINDOW_SIZE / 2, WINDOW_SIZE / 2));
            if (foregroundFraction > 0.02 || random.nextDouble() < BACKGROUND_KEEP_PROBABILITY) i++;
        }
        return sources;
    }

    private void storePaddedMask(int imageIndex, GrayF32 mask) {
        for (int y = -WINDOW_SIZE / 2, offset = maskOffsets[imageIndex]; y < mask.height + WINDOW_SIZE / 2; y++) {
            int row = Math.clamp(y, 0, mask.height - 1) * mask.width;
            for (int x = -WINDOW_SIZE / 2; x < mask.width + WINDOW_SIZE / 2; x++) {
                masks[offset++] =
                        (byte) (int) (mask.data[row + Math.clamp(x, 0, mask.width - 1)] * FOREGROUND_VALUE + 0.5f);
            }
        }
    }

    /** Returns a permuted copy, in which fragment {@code i} is fragment {@code order[i]} of this instance. */
    FragmentSources reorder(int[] order) {
        int[] reorderedLocations = new int[locations.length];
        for (int i = 0; i < order.length; i++) System.arraycopy(locations, 3 * order[i], reorderedLocations, 3 * i, 3);
        return new FragmentSources(imageSizes, _ -> masks, reorderedLocations);
    }

    int getFragmentCount() {
        return locations.length / 3;
    }

    int getImageIndex(int fragment) {
        return locations[3 * fragment];
    }

    int getCenterX(int fragment) {
        return locations[3 * fragment + 1];
    }

    int getCenterY(int fragment) {
        return locations[3 * fragment + 2];
    }

    private int getStride(int imageIndex) {
        return imageSizes[2 * imageIndex] + WINDOW_SIZE;
    }

    /** Returns a fragment's bounds, normalized by the width and height of its image. */
    Rectangle2D getNormalizedWindow(int fragment) {
        double width = imageSizes[2 * getImageIndex(fragment)];
        double height = imageSizes[2 * getImageIndex(fragment) + 1];
        return new Rectangle2D.Double(
                (getCenterX(fragment) - WINDOW_SIZE / 2.0) / width,
                (getCenterY(fragment) - WINDOW_SIZE / 2.0) / height,
                WINDOW_SIZE / width,
                WINDOW_SIZE / height);
    }

    /** Adds a fragment's mask to {@code sums}, a row-major array of one window. */
    void addMask(int fragment, byte[] sums) {
        int stride = getStride(getImageIndex(fragment));
        for (int y = 0, row = getWindowOffset(fragment); y < WINDOW_SIZE; y++, row += stride) {
            for (int x = 0, offset = y * WINDOW_SIZE; x < WINDOW_SIZE; x += Long.BYTES)
                LONG_VIEW.set(
                        sums,
                        offset + x,
                        (long) LONG_VIEW.get(sums, offset + x) + (long) LONG_VIEW.get(masks, row + x));
        }
    }

    private int getWindowOffset(int fragment) {
        return maskOffsets[getImageIndex(fragment)]
                + getCenterY(fragment) * getStride(getImageIndex(fragment))
                + getCenterX(fragment);
    }

    /** Returns the mean of a fragment's mask over {@code region}, which is relative to the window's top-left corner. */
    float computeForegroundFraction(int fragment, BoundingBox region) {
        int sum = 0;
        for (int y = region.y(); y < region.bottom(); y++) {
            int row = getWindowOffset(fragment) + y * getStride(getImageIndex(fragment));
            for (int x = region.x(); x < region.right(); x++) sum += masks[row + x];
        }
        return (float) sum / (FOREGROUND_VALUE * region.width() * region.height());
    }

    /** Returns a fragment's mask at half resolution. */
    float[] downsampleMask(int fragment) {
        float[] downsampled = new float[WINDOW_SIZE * WINDOW_SIZE / 4];
        for (int i = 0; i < downsampled.length; i++) {
            downsampled[i] = computeForegroundFraction(
                    fragment, new BoundingBox(2 * i % WINDOW_SIZE, 2 * i / WINDOW_SIZE * 2, 2, 2));
        }
        return downsampled;
    }

    void save(ModelArchive archive, String name) {
        archive.put(name + ".sizes", imageSizes);
        archive.put(name + ".masks", masks);
        archive.put(name + ".places", locations);
    }

    static FragmentSources load(ModelArchive archive, String name, int imageCount, int fragmentCount) {
        int[] imageSizes = archive.getInts(name + ".sizes", 2L * imageCount, 1, MAX_SIDE_LENGTH);
        int[] locations = archive.getInts(name + ".places", 3L * fragmentCount, 0, MAX_SIDE_LENGTH);
        FragmentSources sources =
                new FragmentSources(imageSizes, length -> archive.getBytes(name + ".masks", length), locations);
        for (int i = 0; i < fragmentCount; i++) {
            int imageIndex = sources.getImageIndex(i);
            if (imageIndex >= imageCount
                    || sources.getCenterX(i) > imageSizes[2 * imageIndex]
                    || sources.getCenterY(i) > imageSizes[2 * imageIndex + 1]) {
                throw new CorruptModelException("fragment " + i + " has its center (" + sources.getCenterX(i) + ", "
                        + sources.getCenterY(i) + ") outside image " + imageIndex + " of " + imageCount);
            }
        }
        return sources;
    }
}

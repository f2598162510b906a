package figment.project.workflow;

import boofcv.struct.image.GrayF32;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.FloatImageOps;
import figment.image.ops.RunLengthRegion;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Decides whether the object strokes of one image lie on several separate objects. Two strokes are on the same object
 * if a path of pixels with stroke-like colors connects them. The color test is lenient, so that the differently colored
 * parts of one object stay connected.
 */
public final class SeparateObjectDetector {
    /** Two regions are often one object that occlusion or a shadow divides. */
    private static final int MIN_OBJECT_COUNT = 3;

    private static final int MAX_PIXEL_COUNT = 256 * 192;

    /** A color is stroke-like if its frequency in the strokes exceeds this fraction of its frequency in the image. */
    private static final float MIN_FREQUENCY_RATIO = 0.3f;

    /** The four high bits of each channel, which form a histogram's bin index. */
    private static final int BIN_BITS = 0xF0F0F0;

    private static final int LEVEL_COUNT = 16;
    private static final int BIN_COUNT = LEVEL_COUNT * LEVEL_COUNT * LEVEL_COUNT;

    /** What the strokes of one image indicate. */
    public enum Result {
        /** There are too few object strokes, or a box or lasso selects the object. */
        UNDETERMINED,
        ONE_OBJECT,
        SEPARATE_OBJECTS
    }

    private SeparateObjectDetector() {}

    /** Calls {@code imageLoader} only if there are enough object strokes. */
    public static Result detect(Supplier<Photo> imageLoader, Trimap strokes) {
        Size size = strokes.size().area() <= MAX_PIXEL_COUNT
                ? strokes.size()
                : strokes.size().withArea(MAX_PIXEL_COUNT);
        if (FloatImageOps.sum(strokes.computeOutsideCoverage(size)) > 0) return Result.UNDETERMINED;
        GrayF32 foreground = strokes.computeForegroundCoverage(size);
        IntPredicate isPainted = pixel -> foreground.data[pixel] > 0;
        if (countPaintedComponents(size, isPainted, isPainted) < MIN_OBJECT_COUNT) return Result.UNDETERMINED;

        int[] bins = Arrays.stream(imageLoader.get().resize(size).pixels())
                .map(rgb -> Integer.compress(rgb, BIN_BITS))
                .toArray();
        float[] strokeHistogram = computeHistogram(bins, isPainted);
        float[] imageHistogram = computeHistogram(bins, _ -> true);
        GrayF32 strokeLike = foreground.clone();
        for (int pixel = 0; pixel < bins.length; pixel++) {
            if (strokeHistogram[bins[pixel]] > MIN_FREQUENCY_RATIO * imageHistogram[bins[pixel]])
                strokeLike.data[pixel] = 1;
        }
        // The support of the blur is a dilation by one pixel, which bridges edges inside an object.
        GrayF32 dilated = FloatImageOps.blur(strokeLike, 1);
        GrayF32 background = strokes.computeBackgroundCoverage(size);
        int objectCount = countPaintedComponents(
                size, pixel -> dilated.data[pixel] > 0 && background.data[pixel] == 0, isPainted);
        return objectCount >= MIN_OBJECT_COUNT ? Result.SEPARATE_OBJECTS : Result.ONE_OBJECT;
    }

    /** Counts the connected components of a region that contain a painted pixel. */
    private static int countPaintedComponents(Size size, IntPredicate isInRegion, IntPredicate isPainted) {
        byte[] region = new byte[size.area()];
        for (int pixel = 0; pixel < region.length; pixel++) region[pixel] = (byte) (isInRegion.test(pixel) ? 255 : 0);
        return (int) RunLengthRegion.of(Mask.where(Plane.of(size, region))).findConnectedComponents().stream()
                .filter(component -> component.runs().stream()
                        .flatMapToInt(
                                run -> IntStream.range(run.from(), run.to()).map(x -> run.y() * size.width() + x))
                        .anyMatch(isPainted))
                .count();
    }

    /** Returns the normalized histogram of the selected pixels, smoothed by [1, 2, 1] along each channel. */
    private static float[] computeHistogram(int[] bins, IntPredicate isSelected) {
        int[] selectedPixels =
                IntStream.range(0, bins.length).filter(isSelected).toArray();
        float[] histogram = new float[BIN_COUNT];
        for (int pixel : selectedPixels) histogram[bins[pixel]] += 1f / selectedPixels.length;
        for (int stride = 1; stride < BIN_COUNT; stride *= LEVEL_COUNT) {
            float[] source = histogram.clone();
            for (int bin = 0; bin < BIN_COUNT; bin++) {
                int level = bin / stride % LEVEL_COUNT;
                histogram[bin] = 2 * source[bin]
                        + (level > 0 ? source[bin - stride] : 0)
                        + (level < LEVEL_COUNT - 1 ? source[bin + stride] : 0);
            }
        }
        return histogram;
    }
}

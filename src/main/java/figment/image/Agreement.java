package figment.image;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.image.ops.DistanceTransform;
import java.util.function.IntPredicate;

/**
 * Metrics that compare a predicted mask with the ground truth. Each is in [0, 1].
 *
 * @param iou intersection over union of the foregrounds; 1 if both are empty
 * @param accuracy fraction of pixels with the correct label
 * @param boundary boundary F-measure, with a tolerance of 0.8% of the image diagonal
 */
public record Agreement(double iou, double accuracy, double boundary) {
    private static final double BOUNDARY_TOLERANCE = 0.008;

    /**
     * Compares two masks.
     *
     * @throws IllegalArgumentException if their sizes differ
     */
    public static Agreement of(Mask mask, Mask truth) {
        requireSameSize(mask, truth);
        GrayU8 predicted = mask.toGrayU8();
        GrayU8 expected = truth.toGrayU8();
        long errorCount = 0;
        for (int i = 0; i < predicted.data.length; i++) errorCount += (predicted.data[i] ^ expected.data[i]) & 1;
        double precision = computeMatchedBoundaryFraction(predicted, expected);
        double recall = computeMatchedBoundaryFraction(expected, predicted);
        double boundary = precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
        return new Agreement(
                computeIou(Plane.of(predicted), Plane.of(expected)),
                1 - (double) errorCount / predicted.data.length,
                boundary);
    }

    /** Computes only the IoU, without copying the planes. Values of 128 or more are foreground. */
    public static double computeIou(Plane mask, Plane truth) {
        requireSameSize(mask, truth);
        int width = truth.size().width();
        byte[] predicted = new byte[width];
        byte[] expected = new byte[width];
        long intersection = 0;
        long union = 0;
        for (int y = 0; y < truth.size().height(); y++) {
            mask.read(0, y, 1, width, predicted, 0);
            truth.read(0, y, 1, width, expected, 0);
            for (int x = 0; x < width; x++) {
                intersection += (predicted[x] & expected[x]) >>> 31;
                union += (predicted[x] | expected[x]) >>> 31;
            }
        }
        return union == 0 ? 1 : (double) intersection / union;
    }

    private static void requireSameSize(Plane mask, Plane truth) {
        if (!mask.size().equals(truth.size()))
            throw new IllegalArgumentException(
                    "mask size must equal the ground truth size " + truth.size() + ", but is " + mask.size());
    }

    private static double computeMatchedBoundaryFraction(GrayU8 mask, GrayU8 other) {
        IntPredicate onBoundary = createBoundaryPredicate(mask);
        GrayF32 distance = DistanceTransform.compute(other.width, other.height, createBoundaryPredicate(other));
        double tolerance = BOUNDARY_TOLERANCE * Math.hypot(mask.width, mask.height);
        int matchedCount = 0;
        int boundaryCount = 0;
        for (int i = 0; i < mask.data.length; i++) {
            if (!onBoundary.test(i)) continue;
            boundaryCount++;
            if (distance.data[i] <= tolerance) matchedCount++;
        }
        return boundaryCount == 0 ? 1 : (double) matchedCount / boundaryCount;
    }

    private static IntPredicate createBoundaryPredicate(GrayU8 mask) {
        byte[] data = mask.data;
        return i -> (i + mask.width < data.length && data[i] != data[i + mask.width])
                || (i + 1 < data.length && data[i] != data[i + 1] && (i + 1) % mask.width > 0);
    }
}

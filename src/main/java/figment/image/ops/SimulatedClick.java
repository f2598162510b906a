package figment.image.ops;

import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import figment.image.Capsule;
import figment.image.Label;
import figment.image.Plane;
import figment.image.Trimap;
import java.util.Optional;

/**
 * A simulated corrective click, at the maximum of the distance transform of the false negative or false positive
 * region.
 */
public record SimulatedClick(Capsule disc, Label label) {
    /** Click radius as a fraction of the image diagonal; it is reduced to fit a thinner error region. */
    private static final double RADIUS_FRACTION = 0.015;

    /** Returns the next click, or empty if every misclassified pixel is already labeled or on the image border. */
    public static Optional<SimulatedClick> findCorrection(Plane mask, Plane truth, Trimap scribbles) {
        GrayU8 predicted = mask.toGrayU8();
        GrayU8 expected = truth.toGrayU8();
        GrayU8 scribbleLabels = scribbles.toGrayU8();
        int width = expected.width;
        int deepestPixel = -1;
        float maxDepth = 0;
        for (boolean falseNegative : new boolean[] {true, false}) {
            GrayF32 depths = DistanceTransform.compute(
                    width,
                    expected.height,
                    i -> expected.data[i] < 0 != falseNegative
                            || predicted.data[i] < 0 == falseNegative
                            || isOnImageBorder(i, expected));
            for (int i = 0; i < depths.data.length; i++) {
                if (depths.data[i] > maxDepth && (scribbleLabels.data[i] & 0xFF) == Label.UNKNOWN.value()) {
                    maxDepth = depths.data[i];
                    deepestPixel = i;
                }
            }
        }
        if (deepestPixel < 0) return Optional.empty();
        double radius = Math.min(maxDepth * 0.9, RADIUS_FRACTION * truth.size().diagonal());
        int row = deepestPixel / width;
        Capsule disc = Capsule.disc(deepestPixel % width + 0.5, row + 0.5, radius);
        return Optional.of(new SimulatedClick(disc, expected.data[deepestPixel] < 0 ? Label.OBJECT : Label.BACKGROUND));
    }

    private static boolean isOnImageBorder(int pixel, GrayU8 image) {
        int x = pixel % image.width;
        return x == 0 || x == image.width - 1 || pixel < image.width || pixel >= image.data.length - image.width;
    }

    public Trimap addTo(Trimap scribbles) {
        return scribbles.painted(disc, label);
    }
}

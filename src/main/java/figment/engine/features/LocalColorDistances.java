package figment.engine.features;

import boofcv.struct.image.GrayF32;
import figment.image.ops.BinomialBlur;
import figment.image.ops.FloatImageOps;

/**
 * The Euclidean distance from each pixel's color to the local mean foreground color, and to the local mean background
 * color.
 */
public record LocalColorDistances(GrayF32 toForeground, GrayF32 toBackground) {
    private static final int BLUR_RADIUS = 4;

    public static LocalColorDistances of(OpponentColorImage colors, GrayF32 probability) {
        BinomialBlur blur = new BinomialBlur(probability);
        return new LocalColorDistances(
                computeDistances(colors, probability, blur),
                computeDistances(colors, FloatImageOps.complement(probability), blur));
    }

    /** The local mean is weighted by the squared {@code membership}, so that confident pixels dominate. */
    private static GrayF32 computeDistances(OpponentColorImage colors, GrayF32 membership, BinomialBlur blur) {
        GrayF32 weights = FloatImageOps.multiply(membership, membership);
        float[] weightSums = blur.apply(weights, BLUR_RADIUS).data;
        GrayF32 sums = membership.createSameShape();
        GrayF32 squares = membership.createSameShape();
        for (GrayF32 channel : colors.channels()) {
            blur.applyInto(sums, FloatImageOps.multiplyInto(sums, channel, weights), 1, BLUR_RADIUS);
            addSquaredDifferences(channel.data, sums.data, weightSums, squares.data);
        }
        return FloatImageOps.sqrtInPlace(squares);
    }

    private static void addSquaredDifferences(float[] values, float[] sums, float[] weightSums, float[] squares) {
        for (int i = 0; i < squares.length; i++) {
            float difference = values[i] - sums[i] / (weightSums[i] + 1e-9f);
            squares[i] += difference * difference;
        }
    }

    /** Returns a map in [0, 1] that exceeds 0.5 where the foreground color is the closer one. */
    GrayF32 computeRatio() {
        return FloatImageOps.divide(toBackground, FloatImageOps.weightedSum(toForeground, 1, toBackground, 1), 1e-3f);
    }
}

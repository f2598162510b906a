package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import figment.image.ops.LogitMath;
import java.util.Arrays;

/**
 * Full-resolution probabilities, upsampled from low-resolution logits with the image as a guide. Near the boundary the
 * logit is a linear function of color, whose coefficients are interpolated as in the fast guided filter (He and Sun
 * 2015). Pixels are computed lazily, and do not depend on the order or length of the reads.
 */
final class GuidedUpsampledPlane implements Plane {
    /**
     * The logit difference between the foreground and background colors, in multiples of the logit gradient per
     * low-resolution pixel.
     */
    private static final float GAIN = 2;

    /** The color distance, as a fraction of 255, below which color is ignored. */
    private static final float MIN_CONTRAST = 0.25f;

    /**
     * The weight of the within-class color variance in the noise estimate. Without it, texture would produce spurious
     * components.
     */
    private static final float VARIANCE_PENALTY = 3;

    private static final int WINDOW_RADIUS = 2;
    private static final int TERM_COUNT = 4;

    private final Photo image;
    private final int width;
    private final int height;

    /** Per low-resolution pixel: the intercept, then the logit per 8-bit level of red, green and blue. */
    private final float[] coefficients;

    /** {@code lowResolutionImage} is {@code image} resized to the size of {@code logits}. */
    GuidedUpsampledPlane(Photo image, Photo lowResolutionImage, GrayF32 logits) {
        this.image = image;
        width = logits.width;
        height = logits.height;
        coefficients = new float[TERM_COUNT * width * height];
        GrayF32 probability = LogitMath.toProbabilities(logits);
        float[] blurred = FloatImageOps.blur(probability, 1).data;
        GradientCostMap gradients = GradientCostMap.of(logits);
        float[] gradientMagnitude = FloatImageOps.blur(
                        FloatImageOps.weightedSum(gradients.horizontal(), 1, gradients.vertical(), 1), 1)
                .data;
        for (int i = 0; i < blurred.length; i++) {
            coefficients[TERM_COUNT * i] =
                    Math.max(-LogitMath.MAX_LOGIT, Math.min(LogitMath.MAX_LOGIT, logits.data[i]));
            float uncertainty = 4 * blurred[i] * (1 - blurred[i]);
            if (uncertainty > 0.3f)
                fitLinearModel(lowResolutionImage, probability, i, uncertainty * gradientMagnitude[i]);
        }
    }

    private void fitLinearModel(Photo lowResolutionImage, GrayF32 probability, int pixel, float logitStep) {
        BoundingBox window = new BoundingBox(pixel % width, pixel / width, 1, 1)
                .expand(WINDOW_RADIUS)
                .intersection(lowResolutionImage.size().bounds());
        float[] inside = new float[TERM_COUNT + 1];
        float[] outside = new float[TERM_COUNT + 1];
        for (int y = window.y(); y < window.bottom(); y++) {
            for (int index = y * width + window.x(); index < y * width + window.right(); index++) {
                float weight = probability.data[index];
                accumulate(lowResolutionImage.pixels()[index], weight * weight, inside);
                accumulate(lowResolutionImage.pixels()[index], (1 - weight) * (1 - weight), outside);
            }
        }
        float noise = 255 * MIN_CONTRAST * 255 * MIN_CONTRAST
                + VARIANCE_PENALTY * (computeVariance(inside) + computeVariance(outside));
        float contrast = 0;
        for (int term = 1; term < TERM_COUNT; term++) {
            inside[term] = inside[term] / inside[0] - outside[term] / outside[0];
            contrast += inside[term] * inside[term];
        }
        // At low contrast, noise would fragment a soft edge.
        if (contrast < noise) return;
        for (int term = 1; term < TERM_COUNT; term++) {
            coefficients[TERM_COUNT * pixel + term] = GAIN * logitStep * inside[term] / (contrast + noise);
            coefficients[TERM_COUNT * pixel] -= coefficients[TERM_COUNT * pixel + term]
                    * getChannelValue(lowResolutionImage.pixels()[pixel], term);
        }
    }

    /**
     * {@code sums} holds the weight, the weighted red, green and blue values, and the weighted sum of their squares.
     */
    private static void accumulate(int rgb, float weight, float[] sums) {
        sums[0] += weight;
        for (int term = 1; term < TERM_COUNT; term++) {
            sums[term] += weight * getChannelValue(rgb, term);
            sums[TERM_COUNT] += weight * getChannelValue(rgb, term) * getChannelValue(rgb, term);
        }
    }

    private static float computeVariance(float[] sums) {
        return (sums[TERM_COUNT] - (sums[1] * sums[1] + sums[2] * sums[2] + sums[3] * sums[3]) / sums[0]) / sums[0];
    }

    private static int getChannelValue(int rgb, int term) {
        return rgb >> (24 - 8 * term) & 0xFF;
    }

    @Override
    public Size size() {
        return image.size();
    }

    @Override
    public void read(int x, int y, int step, int count, byte[] into, int offset) {
        float row = FloatImageOps.toSourceCoordinate(y, size().height(), height);
        int upper = TERM_COUNT * width * (int) row;
        int lower = TERM_COUNT * width * Math.min((int) row + 1, height - 1);
        float fractionY = row - (int) row;
        float scale = (float) width / size().width();
        float[] left = new float[TERM_COUNT];
        float[] delta = new float[TERM_COUNT];
        for (int i = 0; i < count; ) {
            int cell = (int) toSourceColumn(x + i * step, scale);
            int next = Math.min(cell + 1, width - 1);
            for (int term = 0; term < TERM_COUNT; term++) {
                left[term] = interpolateRows(upper + TERM_COUNT * cell + term, lower - upper, fractionY);
                delta[term] = interpolateRows(upper + TERM_COUNT * next + term, lower - upper, fractionY) - left[term];
            }
            boolean ignoresColor =
                    left[1] == 0 && delta[1] == 0 && left[2] == 0 && delta[2] == 0 && left[3] == 0 && delta[3] == 0;
            // Most of a large image is far from the boundary, where the value is constant between two source pixels.
            int runLength =
                    Math.min(count - i, (int) ((cell + 1 - toSourceColumn(x + i * step, scale)) / (scale * step)));
            if (runLength > 2 && ignoresColor && toProbabilityByte(left[0]) == toProbabilityByte(left[0] + delta[0])) {
                Arrays.fill(into, offset + i, offset + i + runLength, toProbabilityByte(left[0]));
                i += runLength;
            }
            for (; i < count; i++) {
                float fractionX = toSourceColumn(x + i * step, scale) - cell;
                if (fractionX >= 1) break;
                float logits = left[0] + fractionX * delta[0];
                for (int term = 1; !ignoresColor && term < TERM_COUNT; term++) {
                    logits += (left[term] + fractionX * delta[term])
                            * getChannelValue(image.getRgb(x + i * step, y), term);
                }
                into[offset + i] = toProbabilityByte(logits);
            }
        }
    }

    private static float toSourceColumn(int x, float scale) {
        float column = (x + 0.5f) * scale - 0.5f;
        return column < 0 ? 0 : column;
    }

    private static byte toProbabilityByte(float logits) {
        return (byte) (int) (255 * LogitMath.sigmoid(logits) + 0.5f);
    }

    private float interpolateRows(int index, int rowStride, float fractionY) {
        return coefficients[index] + fractionY * (coefficients[index + rowStride] - coefficients[index]);
    }
}

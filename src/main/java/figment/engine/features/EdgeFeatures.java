package figment.engine.features;

import boofcv.struct.image.GrayF32;
import figment.image.ops.FloatImageOps;
import java.util.ArrayList;
import java.util.List;

/**
 * Edge responses from the structure tensor of an image's three color channels.
 *
 * @param magnitude the gradient magnitude
 * @param oriented the magnitude divided by its local mean, softly binned into six orientations
 */
public record EdgeFeatures(GrayF32 magnitude, List<GrayF32> oriented) {
    static final int ORIENTATION_COUNT = 6;

    /** Keeps contrast normalization from amplifying gradients much weaker than this. */
    private static final float NORMALIZATION_EPSILON = 0.03f;

    public static EdgeFeatures of(OpponentColorImage colors) {
        GrayF32 squaredMagnitude = colors.lightness().createSameShape();
        float[] trace = squaredMagnitude.data;
        float[] cosines = new float[trace.length];
        float[] sines = new float[trace.length];
        float[] gradientX = new float[trace.length],
                gradientY = new float[trace.length],
                scratch = new float[trace.length];
        for (GrayF32 channel : colors.channels()) {
            computeCentralDifferences(channel, 1, channel.width, gradientX, scratch);
            computeCentralDifferences(channel, channel.width, trace.length, gradientY, scratch);
            addProducts(gradientX, gradientY, trace, cosines, sines);
        }
        GrayF32 magnitude = FloatImageOps.sqrt(squaredMagnitude);
        float[] contrast =
                FloatImageOps.divide(magnitude, FloatImageOps.blur(magnitude, 4), NORMALIZATION_EPSILON).data;
        List<GrayF32> oriented = new ArrayList<>();
        for (int k = 0; k < ORIENTATION_COUNT; k++) {
            float cos = (float) StrictMath.cos(2 * Math.PI * k / ORIENTATION_COUNT);
            float sin = (float) StrictMath.sin(2 * Math.PI * k / ORIENTATION_COUNT);
            GrayF32 plane = squaredMagnitude.createSameShape();
            computeOrientedResponse(trace, cosines, sines, cos, sin, contrast, plane.data);
            oriented.add(plane);
        }
        return new EdgeFeatures(magnitude, oriented);
    }

    /**
     * Writes {@code map[i + step] - map[i - step]} to {@code after}, replicating the border of each run of
     * {@code runLength} values. {@code before} is scratch space.
     */
    private static void computeCentralDifferences(GrayF32 map, int step, int runLength, float[] after, float[] before) {
        for (int start = 0; start < after.length; start += runLength) {
            int last = start + runLength - step;
            System.arraycopy(map.data, start + step, after, start, runLength - step);
            System.arraycopy(map.data, last, after, last, step);
            System.arraycopy(map.data, start, before, start, step);
            System.arraycopy(map.data, start, before, start + step, runLength - step);
        }
        for (int i = 0; i < after.length; i++) after[i] -= before[i];
    }

    private static void addProducts(
            float[] gradientX, float[] gradientY, float[] trace, float[] cosines, float[] sines) {
        for (int i = 0; i < trace.length; i++) {
            trace[i] += gradientX[i] * gradientX[i] + gradientY[i] * gradientY[i];
            cosines[i] += gradientX[i] * gradientX[i] - gradientY[i] * gradientY[i];
            sines[i] += 2 * gradientX[i] * gradientY[i];
        }
    }

    private static void computeOrientedResponse(
            float[] trace, float[] cosines, float[] sines, float cos, float sin, float[] contrast, float[] out) {
        for (int i = 0; i < out.length; i++) {
            float alignment = (cosines[i] * cos + sines[i] * sin) / (trace[i] + 1e-8f) - 0.4f;
            out[i] = contrast[i] * (alignment + Math.abs(alignment));
        }
    }

    public EdgeFeatures downsampleByTwo() {
        return new EdgeFeatures(
                FloatImageOps.downsampleByTwo(magnitude),
                oriented.stream().map(FloatImageOps::downsampleByTwo).toList());
    }
}

package figment.kernel;

import static figment.kernel.Convolution.OUTPUT_BLOCK;
import static figment.kernel.Convolution.PARTIAL_SUM_COUNT;
import static figment.kernel.Convolution.TAP_BLOCK;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The convolution kernels on the Vector API. Each block's accumulators fit in 16 SIMD registers. */
final class VectorConvolution {
    private static final VectorSpecies<Float> FLOATS = VectorKernel.FLOATS;
    private static final int LANES = FLOATS.length();

    private VectorConvolution() {}

    static void convolve(Convolution convolution, float[] source, float min, float[] destination, int from, int to) {
        for (int pixel = from; pixel < to; pixel += 2 * LANES) {
            for (int output = 0; output < convolution.outputOffsets().length; output += OUTPUT_BLOCK)
                convolveBlock(convolution, source, min, destination, output, pixel);
        }
    }

    /** Computes four output channels for two vectors of pixels. */
    private static void convolveBlock(
            Convolution convolution, float[] source, float min, float[] destination, int output, int pixel) {
        float[] weights = convolution.weights();
        int[] taps = convolution.tapOffsets(), outputs = convolution.outputOffsets();
        FloatVector a0 = FloatVector.zero(FLOATS), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
        int a = convolution.getRowStart(output),
                b = a + taps.length + 1,
                c = b + taps.length + 1,
                d = c + taps.length + 1;
        for (int tap = 0; tap < taps.length; tap++) {
            FloatVector low = FloatVector.fromArray(FLOATS, source, taps[tap] + pixel);
            FloatVector high = FloatVector.fromArray(FLOATS, source, taps[tap] + pixel + LANES);
            FloatVector factor = FloatVector.broadcast(FLOATS, weights[a + tap]);
            a0 = a0.add(low.mul(factor));
            a1 = a1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, weights[b + tap]);
            b0 = b0.add(low.mul(factor));
            b1 = b1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, weights[c + tap]);
            c0 = c0.add(low.mul(factor));
            c1 = c1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, weights[d + tap]);
            d0 = d0.add(low.mul(factor));
            d1 = d1.add(high.mul(factor));
        }
        a0.add(weights[a + taps.length]).max(min).intoArray(destination, outputs[output] + pixel);
        a1.add(weights[a + taps.length]).max(min).intoArray(destination, outputs[output] + pixel + LANES);
        b0.add(weights[b + taps.length]).max(min).intoArray(destination, outputs[output + 1] + pixel);
        b1.add(weights[b + taps.length]).max(min).intoArray(destination, outputs[output + 1] + pixel + LANES);
        c0.add(weights[c + taps.length]).max(min).intoArray(destination, outputs[output + 2] + pixel);
        c1.add(weights[c + taps.length]).max(min).intoArray(destination, outputs[output + 2] + pixel + LANES);
        d0.add(weights[d + taps.length]).max(min).intoArray(destination, outputs[output + 3] + pixel);
        d1.add(weights[d + taps.length]).max(min).intoArray(destination, outputs[output + 3] + pixel + LANES);
    }

    static void correlate(Convolution convolution, float[] source, float[] outputGradients, int count) {
        int outputCount = convolution.outputOffsets().length;
        float[] sums = new float[TAP_BLOCK * OUTPUT_BLOCK * PARTIAL_SUM_COUNT];
        for (int output = 0; output < outputCount; output += OUTPUT_BLOCK) {
            for (int tap = 0; tap < convolution.tapOffsets().length; tap += TAP_BLOCK) {
                for (int lane = 0; lane < PARTIAL_SUM_COUNT; lane += LANES)
                    correlateBlock(convolution, source, outputGradients, tap, output, lane, count, sums);
                for (int i = 0; i < TAP_BLOCK * OUTPUT_BLOCK; i++) {
                    convolution.weights()[convolution.getRowStart(output + i % OUTPUT_BLOCK) + tap + i / OUTPUT_BLOCK] =
                            Convolution.addPartialSums(sums, i * PARTIAL_SUM_COUNT);
                }
            }
        }
    }

    /** Computes one vector of partial sums for each pair of three taps and four output channels. */
    private static void correlateBlock(
            Convolution convolution,
            float[] source,
            float[] gradients,
            int tap,
            int output,
            int lane,
            int count,
            float[] sums) {
        int[] taps = convolution.tapOffsets(), outputs = convolution.outputOffsets();
        int tapA = taps[tap], tapB = taps[tap + 1], tapC = taps[tap + 2];
        int out0 = outputs[output], out1 = outputs[output + 1], out2 = outputs[output + 2], out3 = outputs[output + 3];
        FloatVector a0 = FloatVector.zero(FLOATS), a1 = a0, a2 = a0, a3 = a0;
        FloatVector b0 = a0, b1 = a0, b2 = a0, b3 = a0, c0 = a0, c1 = a0, c2 = a0, c3 = a0;
        for (int pixel = lane; pixel < count; pixel += PARTIAL_SUM_COUNT) {
            FloatVector a = FloatVector.fromArray(FLOATS, source, tapA + pixel);
            FloatVector b = FloatVector.fromArray(FLOATS, source, tapB + pixel);
            FloatVector c = FloatVector.fromArray(FLOATS, source, tapC + pixel);
            FloatVector gradient = FloatVector.fromArray(FLOATS, gradients, out0 + pixel);
            a0 = a0.add(a.mul(gradient));
            b0 = b0.add(b.mul(gradient));
            c0 = c0.add(c.mul(gradient));
            gradient = FloatVector.fromArray(FLOATS, gradients, out1 + pixel);
            a1 = a1.add(a.mul(gradient));
            b1 = b1.add(b.mul(gradient));
            c1 = c1.add(c.mul(gradient));
            gradient = FloatVector.fromArray(FLOATS, gradients, out2 + pixel);
            a2 = a2.add(a.mul(gradient));
            b2 = b2.add(b.mul(gradient));
            c2 = c2.add(c.mul(gradient));
            gradient = FloatVector.fromArray(FLOATS, gradients, out3 + pixel);
            a3 = a3.add(a.mul(gradient));
            b3 = b3.add(b.mul(gradient));
            c3 = c3.add(c.mul(gradient));
        }
        a0.intoArray(sums, lane);
        a1.intoArray(sums, lane + PARTIAL_SUM_COUNT);
        a2.intoArray(sums, lane + 2 * PARTIAL_SUM_COUNT);
        a3.intoArray(sums, lane + 3 * PARTIAL_SUM_COUNT);
        b0.intoArray(sums, lane + 4 * PARTIAL_SUM_COUNT);
        b1.intoArray(sums, lane + 5 * PARTIAL_SUM_COUNT);
        b2.intoArray(sums, lane + 6 * PARTIAL_SUM_COUNT);
        b3.intoArray(sums, lane + 7 * PARTIAL_SUM_COUNT);
        c0.intoArray(sums, lane + 8 * PARTIAL_SUM_COUNT);
        c1.intoArray(sums, lane + 9 * PARTIAL_SUM_COUNT);
        c2.intoArray(sums, lane + 10 * PARTIAL_SUM_COUNT);
        c3.intoArray(sums, lane + 11 * PARTIAL_SUM_COUNT);
    }
}

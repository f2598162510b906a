package figment.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The kernels in plain Java, for JVMs without the Vector API. */
final class ScalarKernel implements ComputeKernels {
    private static final VarHandle LONG_VIEW =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    @Override
    public String getName() {
        return "scalar";
    }

    @Override
    public void multiply(Matrix left, Matrix right, Matrix product) {
        float[] source = right.values();
        float[] destination = product.values();
        int stride = right.stride();
        Arrays.fill(destination, 0);
        for (int row = 0; row < left.rows(); row++) {
            for (int step = 0; step < right.rows(); step++) {
                float factor = left.get(row, step);
                for (int i = 0; i < stride; i++) destination[row * stride + i] += source[step * stride + i] * factor;
            }
        }
    }

    @Override
    public void convolve(Convolution convolution, float[] source, float min, float[] destination, int from, int to) {
        int[] taps = convolution.tapOffsets(), outputs = convolution.outputOffsets();
        // Loops over whole arrays with the same index are the only ones that the JIT compiler reliably vectorizes.
        float[] values = new float[to - from];
        float[][] sums = new float[outputs.length][to - from];
        for (int tap = 0; tap < taps.length; tap++) {
            System.arraycopy(source, taps[tap] + from, values, 0, values.length);
            for (int output = 0; output < outputs.length; output++)
                addScaled(values, convolution.weights()[convolution.getRowStart(output) + tap], sums[output]);
        }
        for (int output = 0; output < outputs.length; output++) {
            float bias = convolution.weights()[convolution.getRowStart(output) + taps.length];
            for (int i = 0; i < values.length; i++)
                destination[outputs[output] + from + i] = Math.max(sums[output][i] + bias, min);
        }
    }

    private static void addScaled(float[] values, float factor, float[] sums) {
        for (int i = 0; i < values.length; i++) sums[i] += values[i] * factor;
    }

    @Override
    public void correlate(Convolution convolution, float[] source, float[] outputGradients, int count) {
        int[] taps = convolution.tapOffsets(), outputs = convolution.outputOffsets();
        float[] sums = new float[Convolution.PARTIAL_SUM_COUNT];
        for (int tap = 0; tap < taps.length; tap++) {
            for (int output = 0; output < outputs.length; output++) {
                Arrays.fill(sums, 0);
                for (int i = 0; i < count; i++)
                    sums[i & (sums.length - 1)] += source[taps[tap] + i] * outputGradients[outputs[output] + i];
                convolution.weights()[convolution.getRowStart(output) + tap] = Convolution.addPartialSums(sums, 0);
            }
        }
    }

    @Override
    public ColumnMaxima findColumnMaxima(Matrix matrix, float[] bias) {
        float[] values = new float[matrix.stride()];
        int[] rows = new int[matrix.stride()];
        Arrays.fill(values, Float.NEGATIVE_INFINITY);
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < values.length; column++) {
                float value = matrix.get(row, column) + bias[row];
                if (value > values[column]) {
                    values[column] = value;
                    rows[column] = row;
                }
            }
        }
        return new ColumnMaxima(values, rows);
    }

    @Override
    public void exp(float[] source, float scale, float minExponent, float[] destination, int start, int end) {
        for (int i = start; i < end; i++)
            destination[i] = ExpLogApproximation.exp(Math.max(source[i] * scale, minExponent));
    }

    @Override
    public void smooth(float[] source, int before, int middle, int after, float[] destination, int count) {
        for (int i = 0; i < count; i++) {
            destination[middle + i] = (source[before + i] + source[after + i]) * 0.25f + source[middle + i] * 0.5f;
        }
    }

    @Override
    public void quantize(
            float[] source, int start, float scale, float offset, byte[] destination, int destinationStart, int count) {
        for (int i = 0; i < count; i++) {
            int bits = Float.floatToRawIntBits(source[start + i] * scale + offset + ExpLogApproximation.ROUNDING_BIAS);
            destination[destinationStart + i] = (byte) Math.min(
                    ExpLogApproximation.ROUNDING_BIAS_BITS + 127,
                    Math.max(ExpLogApproximation.ROUNDING_BIAS_BITS + 1, bits));
        }
    }

    @Override
    public void computeLeafIndices(ObliviousTrees trees, int tree, byte[] features, int origin, byte[] leafIndices) {
        Arrays.fill(leafIndices, (byte) 0);
        for (int level = 0; level < ObliviousTrees.DEPTH; level++)
            applySplit(trees, tree * ObliviousTrees.DEPTH + level, features, origin, leafIndices);
    }

    /**
     * Shifts one split result into each leaf index. It processes eight pixels per {@code long} (SWAR), with no carry
     * between bytes.
     */
    private static void applySplit(ObliviousTrees trees, int split, byte[] features, int origin, byte[] indices) {
        int first = origin + trees.offsets()[2 * split];
        int second = origin + trees.offsets()[2 * split + 1];
        // The difference plus 127 is in [0, 254]. Its mean with the complement has bit 7 set if and only if the
        // difference exceeds the threshold.
        long complement = (128 - Math.max(trees.thresholds()[split], -127)) * ONES;
        long alwaysTrueBits = trees.thresholds()[split] == Byte.MIN_VALUE ? ONES : 0;
        for (int i = 0; i < indices.length; i += Long.BYTES) {
            long biasedDifference =
                    (long) LONG_VIEW.get(features, first + i) + 127 * ONES - (long) LONG_VIEW.get(features, second + i);
            long mean = (biasedDifference & complement) + ((biasedDifference ^ complement) >>> 1 & 127 * ONES);
            LONG_VIEW.set(indices, i, 2 * (long) LONG_VIEW.get(indices, i) + (((mean >>> 7) & ONES) | alwaysTrueBits));
        }
    }

    @Override
    public void addLeafValues(byte[] leafValues, int start, byte[] leafIndices, LogitAccumulator sums, int from) {
        for (int pair = 0; pair < leafIndices.length / 2; pair++) {
            sums.even[from / 2 + pair] += leafValues[start + leafIndices[2 * pair]];
            sums.odd[from / 2 + pair] += leafValues[start + leafIndices[2 * pair + 1]];
        }
    }

    @Override
    public void computeSquaredDistances(
            float[] first, int labelCount, float[] second, int[] samples, int shift, float[] table) {
        Arrays.fill(table, 0, labelCount * MAX_LABELS, 0);
        for (int sample : samples) {
            for (int label = 0; label < labelCount; label++) {
                float value = first[sample * MAX_LABELS + label];
                for (int other = 0; other < MAX_LABELS; other++) {
                    float difference = second[(sample + shift) * MAX_LABELS + other] - value;
                    table[label * MAX_LABELS + other] += difference * difference;
                }
            }
        }
    }

    @Override
    public float passMessages(
            MessagePassingData data,
            int node,
            int[] incoming,
            int[] replyLinks,
            float[] source,
            float[] destination,
            float[] scratch) {
        System.arraycopy(data.logUnaries(), node * MAX_LABELS, scratch, 0, MAX_LABELS);
        for (int link : incoming) {
            for (int i = 0; i < MAX_LABELS; i++) scratch[i] += source[link * MAX_LABELS + i];
        }
        float change = 0;
        for (int replyLink : replyLinks) {
            for (int i = 0; i < MAX_LABELS; i++)
                scratch[MAX_LABELS + i] = scratch[i] - source[replyLink * MAX_LABELS + i];
            applyPairwiseTable(data, replyLink ^ 1, scratch);
            float max = findBlockMax(scratch, 2 * MAX_LABELS);
            for (int i = 0, index = (replyLink ^ 1) * MAX_LABELS; i < MAX_LABELS; i++, index++) {
                float step = (ExpLogApproximation.log(scratch[2 * MAX_LABELS + i] / max) - source[index])
                        * (1 - data.damping());
                destination[index] = source[index] + step;
                change = Math.max(change, Math.abs(step));
            }
        }
        return change;
    }

    /**
     * Exponentiates the log weights in block 1 of {@code scratch}, multiplies them by the link's table, and writes
     * block 2.
     */
    private static void applyPairwiseTable(MessagePassingData data, int link, float[] scratch) {
        float max = findBlockMax(scratch, MAX_LABELS);
        Arrays.fill(scratch, 2 * MAX_LABELS, 3 * MAX_LABELS, 0);
        int label = MAX_LABELS;
        for (int row = data.tableStarts()[link]; row < data.tableStarts()[link + 1]; row += MAX_LABELS) {
            float weight =
                    ExpLogApproximation.exp(Math.max(scratch[label++] - max, ExpLogApproximation.MIN_LOG_WEIGHT));
            for (int i = 0, index = 2 * MAX_LABELS; i < MAX_LABELS; i++, index++) {
                float term = data.tables()[row + i] * weight;
                scratch[index] = data.maxProduct() ? Math.max(scratch[index], term) : scratch[index] + term;
            }
        }
    }

    private static float findBlockMax(float[] values, int start) {
        float max = values[start];
        for (int i = 1; i < MAX_LABELS; i++) max = Math.max(max, values[start + i]);
        return max;
    }
}

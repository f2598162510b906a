package figment.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API, for vector widths of 128 to 512 bits.
 *
 * <p>No method takes or returns a vector, because vectors are heap-allocated wherever the JIT fails to inline a call.
 */
final class VectorKernel implements ComputeKernels {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED.length() > MAX_LABELS
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();
    private static final VectorSpecies<Byte> BYTES = LANES == 16 ? ByteVector.SPECIES_128 : ByteVector.SPECIES_64;
    private static final ComputeKernels SCALAR = new ScalarKernel();

    @Override
    public String getName() {
        return FLOATS.vectorBitSize() + "-bit vectors";
    }

    @Override
    public void multiply(Matrix left, Matrix right, Matrix product) {
        for (int column = 0; column < right.stride(); column += 2 * LANES) {
            for (int row = 0; row < left.rows(); row += Matrix.ROW_BLOCK)
                multiplyBlock(left, right, product, row, column);
        }
    }

    /** Computes a block of four rows by two vectors, whose accumulators fit in 16 SIMD registers. */
    private static void multiplyBlock(Matrix left, Matrix right, Matrix product, int row, int column) {
        float[] factors = left.values();
        float[] source = right.values();
        int leftStride = left.stride();
        int stride = right.stride();
        FloatVector a0 = FloatVector.zero(FLOATS), a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0;
        for (int step = row * leftStride, end = step + right.rows(), index = column;
                step < end;
                step++, index += stride) {
            FloatVector low = FloatVector.fromArray(FLOATS, source, index);
            FloatVector high = FloatVector.fromArray(FLOATS, source, index + LANES);
            FloatVector factor = FloatVector.broadcast(FLOATS, factors[step]);
            a0 = a0.add(low.mul(factor));
            a1 = a1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, factors[step + leftStride]);
            b0 = b0.add(low.mul(factor));
            b1 = b1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, factors[step + 2 * leftStride]);
            c0 = c0.add(low.mul(factor));
            c1 = c1.add(high.mul(factor));
            factor = FloatVector.broadcast(FLOATS, factors[step + 3 * leftStride]);
            d0 = d0.add(low.mul(factor));
            d1 = d1.add(high.mul(factor));
        }
        float[] destination = product.values();
        int index = row * stride + column;
        a0.intoArray(destination, index);
        a1.intoArray(destination, index + LANES);
        b0.intoArray(destination, index + stride);
        b1.intoArray(destination, index + stride + LANES);
        c0.intoArray(destination, index + 2 * stride);
        c1.intoArray(destination, index + 2 * stride + LANES);
        d0.intoArray(destination, index + 3 * stride);
        d1.intoArray(destination, index + 3 * stride + LANES);
    }

    @Override
    public void convolve(Convolution convolution, float[] source, float min, float[] destination, int from, int to) {
        VectorConvolution.convolve(convolution, source, min, destination, from, to);
    }

    @Override
    public void correlate(Convolution convolution, float[] source, float[] outputGradients, int count) {
        VectorConvolution.correlate(convolution, source, outputGradients, count);
    }

    @Override
    public ColumnMaxima findColumnMaxima(Matrix matrix, float[] bias) {
        ColumnMaxima maxima = new ColumnMaxima(new float[matrix.stride()], new int[matrix.stride()]);
        for (int column = 0; column < matrix.stride(); column += 2 * LANES)
            findBlockMaxima(matrix, bias, column, maxima);
        return maxima;
    }

    /** Processes two vectors of columns at once, to hide the latency of the dependency between rows. */
    private static void findBlockMaxima(Matrix matrix, float[] bias, int column, ColumnMaxima maxima) {
        FloatVector lowMax = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY), highMax = lowMax;
        FloatVector rowIndex = FloatVector.broadcast(FLOATS, ExpLogApproximation.ROUNDING_BIAS),
                lowRow = rowIndex,
                highRow = rowIndex;
        for (int row = 0, index = column; row < matrix.rows(); row++, index += matrix.stride()) {
            FloatVector low =
                    FloatVector.fromArray(FLOATS, matrix.values(), index).add(bias[row]);
            FloatVector high = FloatVector.fromArray(FLOATS, matrix.values(), index + LANES)
                    .add(bias[row]);
            VectorMask<Float> lowGreater = low.compare(GT, lowMax), highGreater = high.compare(GT, highMax);
            lowMax = lowMax.blend(low, lowGreater);
            highMax = highMax.blend(high, highGreater);
            lowRow = lowRow.blend(rowIndex, lowGreater);
            highRow = highRow.blend(rowIndex, highGreater);
            rowIndex = rowIndex.add(1);
        }
        lowMax.intoArray(maxima.values(), column);
        highMax.intoArray(maxima.values(), column + LANES);
        lowRow.reinterpretAsInts().sub(ExpLogApproximation.ROUNDING_BIAS_BITS).intoArray(maxima.rows(), column);
        highRow.reinterpretAsInts()
                .sub(ExpLogApproximation.ROUNDING_BIAS_BITS)
                .intoArray(maxima.rows(), column + LANES);
    }

    @Override
    public void exp(float[] source, float scale, float minExponent, float[] destination, int start, int end) {
        for (int index = start; index < end; index += LANES) exp(source, scale, 0, minExponent, destination, index);
    }

    private static void exp(float[] source, float scale, float max, float minExponent, float[] destination, int index) {
        FloatVector x = FloatVector.fromArray(FLOATS, source, index).mul(scale).sub(max);
        // A blend is faster than Java's float maximum, which takes several instructions.
        x = x.blend(minExponent, x.lt(minExponent));
        FloatVector rounded = x.mul(ExpLogApproximation.LOG2_E).add(ExpLogApproximation.ROUNDING_BIAS);
        FloatVector remainder =
                x.sub(rounded.sub(ExpLogApproximation.ROUNDING_BIAS).mul(ExpLogApproximation.LN_2));
        FloatVector series = remainder
                .mul(1f / 120)
                .add(1f / 24)
                .mul(remainder)
                .add(1f / 6)
                .mul(remainder)
                .add(0.5f);
        series = series.mul(remainder).add(1).mul(remainder).add(1);
        IntVector power = rounded.reinterpretAsInts().lanewise(LSHL, ExpLogApproximation.MANTISSA_BITS);
        series.reinterpretAsInts().add(power).reinterpretAsFloats().intoArray(destination, index);
    }

    @Override
    public void smooth(float[] source, int before, int middle, int after, float[] destination, int count) {
        if (count < LANES) {
            SCALAR.smooth(source, before, middle, after, destination, count);
            return;
        }
        int last = count - LANES;
        for (int i = 0; i < last; i += LANES) smooth(source, before + i, middle + i, after + i, destination);
        smooth(source, before + last, middle + last, after + last, destination);
    }

    private static void smooth(float[] source, int before, int middle, int after, float[] destination) {
        FloatVector sides =
                FloatVector.fromArray(FLOATS, source, before).add(FloatVector.fromArray(FLOATS, source, after));
        sides.mul(0.25f)
                .add(FloatVector.fromArray(FLOATS, source, middle).mul(0.5f))
                .intoArray(destination, middle);
    }

    @Override
    public void quantize(
            float[] source, int start, float scale, float offset, byte[] destination, int destinationStart, int count) {
        // The narrowest byte vector has eight lanes. Bytes written beyond LANES are overwritten by the next iteration.
        int processedCount = 0;
        for (; processedCount + BYTES.length() <= count; processedCount += LANES) {
            IntVector bits = FloatVector.fromArray(FLOATS, source, start + processedCount)
                    .mul(scale)
                    .add(offset)
                    .add(ExpLogApproximation.ROUNDING_BIAS)
                    .reinterpretAsInts();
            Vector<Byte> bytes = bits.max(ExpLogApproximation.ROUNDING_BIAS_BITS + 1)
                    .min(ExpLogApproximation.ROUNDING_BIAS_BITS + 127)
                    .convertShape(VectorOperators.I2B, BYTES, 0);
            ((ByteVector) bytes).intoArray(destination, destinationStart + processedCount);
        }
        SCALAR.quantize(
                source,
                start + processedCount,
                scale,
                offset,
                destination,
                destinationStart + processedCount,
                count - processedCount);
    }

    @Override
    public void computeLeafIndices(ObliviousTrees trees, int tree, byte[] features, int origin, byte[] leafIndices) {
        for (int level = 0; level < ObliviousTrees.DEPTH; level += 2)
            VectorTrees.applySplitPair(trees, tree * ObliviousTrees.DEPTH + level, features, origin, leafIndices);
    }

    @Override
    public void addLeafValues(byte[] leafValues, int start, byte[] leafIndices, LogitAccumulator sums, int from) {
        VectorTrees.addLeafValues(leafValues, start, leafIndices, sums, from / 2);
    }

    @Override
    public void computeSquaredDistances(
            float[] first, int labelCount, float[] second, int[] samples, int shift, float[] table) {
        for (int label = 0; label < labelCount; label += 2) {
            for (int lane = 0; lane < MAX_LABELS; lane += LANES) {
                FloatVector even = FloatVector.zero(FLOATS);
                FloatVector odd = even;
                for (int sample : samples) {
                    FloatVector others = FloatVector.fromArray(FLOATS, second, (sample + shift) * MAX_LABELS + lane);
                    FloatVector toEven = others.sub(first[sample * MAX_LABELS + label]);
                    FloatVector toOdd = others.sub(first[sample * MAX_LABELS + label + 1]);
                    even = even.add(toEven.mul(toEven));
                    odd = odd.add(toOdd.mul(toOdd));
                }
                even.intoArray(table, label * MAX_LABELS + lane);
                if (label + 1 < labelCount) odd.intoArray(table, (label + 1) * MAX_LABELS + lane);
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
        sumIncomingMessages(data.logUnaries(), node, incoming, source, scratch);
        float change = 0;
        for (int replyLink : replyLinks) {
            float max = subtractMessage(source, replyLink, scratch);
            for (int lane = 0; lane < MAX_LABELS; lane += LANES)
                exp(scratch, 1, max, ExpLogApproximation.MIN_LOG_WEIGHT, scratch, MAX_LABELS + lane);
            max = applyPairwiseTable(data, replyLink ^ 1, scratch);
            for (int lane = 0; lane < MAX_LABELS; lane += LANES) log(scratch, 2 * MAX_LABELS + lane, max);
            change = Math.max(
                    change,
                    applyDamping(scratch, 1 - data.damping(), source, destination, (replyLink ^ 1) * MAX_LABELS));
        }
        return change;
    }

    private static void sumIncomingMessages(
            float[] logUnaries, int node, int[] incoming, float[] messages, float[] scratch) {
        for (int lane = 0; lane < MAX_LABELS; lane += LANES) {
            FloatVector total = FloatVector.fromArray(FLOATS, logUnaries, node * MAX_LABELS + lane);
            for (int link : incoming)
                total = total.add(FloatVector.fromArray(FLOATS, messages, link * MAX_LABELS + lane));
            total.intoArray(scratch, lane);
        }
    }

    private static float subtractMessage(float[] messages, int link, float[] scratch) {
        IntVector max = FloatVector.zero(FLOATS).reinterpretAsInts().add(Integer.MIN_VALUE);
        for (int lane = 0; lane < MAX_LABELS; lane += LANES) {
            FloatVector remainder = FloatVector.fromArray(FLOATS, scratch, lane)
                    .sub(FloatVector.fromArray(FLOATS, messages, link * MAX_LABELS + lane));
            remainder.intoArray(scratch, MAX_LABELS + lane);
            // Flipping the non-sign bits of negative floats makes integer order equal to float order.
            IntVector bits = remainder.reinterpretAsInts();
            max = max.max(bits.lanewise(XOR, bits.lanewise(ASHR, 31).and(Integer.MAX_VALUE)));
        }
        int bits = max.reduceLanes(MAX);
        return Float.intBitsToFloat(bits < 0 ? bits ^ Integer.MAX_VALUE : bits);
    }

    private static float applyPairwiseTable(MessagePassingData data, int link, float[] scratch) {
        int start = data.tableStarts()[link];
        int labelCount = (data.tableStarts()[link + 1] - start) / MAX_LABELS;
        // Non-negative floats have the order of their bit patterns, and an integer maximum is one instruction.
        IntVector max = FloatVector.zero(FLOATS).reinterpretAsInts();
        for (int lane = 0; lane < MAX_LABELS; lane += LANES) {
            FloatVector total = FloatVector.zero(FLOATS);
            for (int label = 0; label < labelCount; label++) {
                FloatVector term = FloatVector.fromArray(FLOATS, data.tables(), start + label * MAX_LABELS + lane)
                        .mul(scratch[MAX_LABELS + label]);
                total = data.maxProduct() ? total.max(term) : total.add(term);
            }
            total.intoArray(scratch, 2 * MAX_LABELS + lane);
            max = max.max(total.reinterpretAsInts());
        }
        return Float.intBitsToFloat(max.reduceLanes(MAX));
    }

    private static void log(float[] values, int index, float divisor) {
        IntVector bits =
                FloatVector.fromArray(FLOATS, values, index).div(divisor).reinterpretAsInts();
        IntVector exponent =
                bits.sub(ExpLogApproximation.SQRT_HALF_BITS).lanewise(ASHR, ExpLogApproximation.MANTISSA_BITS);
        FloatVector mantissa = bits.sub(exponent.lanewise(LSHL, ExpLogApproximation.MANTISSA_BITS))
                .reinterpretAsFloats();
        FloatVector ratio = mantissa.sub(1).div(mantissa.add(1));
        FloatVector square = ratio.mul(ratio);
        FloatVector floatExponent = exponent.add(ExpLogApproximation.ROUNDING_BIAS_BITS)
                .reinterpretAsFloats()
                .sub(ExpLogApproximation.ROUNDING_BIAS);
        square.mul(0.4f)
                .add(2f / 3)
                .mul(square)
                .add(2)
                .mul(ratio)
                .add(floatExponent.mul(ExpLogApproximation.LN_2))
                .intoArray(values, index);
    }

    private static float applyDamping(
            float[] scratch, float updateWeight, float[] source, float[] destination, int index) {
        IntVector change = FloatVector.zero(FLOATS).reinterpretAsInts();
        for (int lane = 0; lane < MAX_LABELS; lane += LANES) {
            FloatVector previous = FloatVector.fromArray(FLOATS, source, index + lane);
            FloatVector step = FloatVector.fromArray(FLOATS, scratch, 2 * MAX_LABELS + lane)
                    .sub(previous)
                    .mul(updateWeight);
            previous.add(step).intoArray(destination, index + lane);
            change = change.max(step.abs().reinterpretAsInts());
        }
        return Float.intBitsToFloat(change.reduceLanes(MAX));
    }
}

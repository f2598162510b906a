package figment.kernel;

import static figment.kernel.ComputeKernels.MAX_LABELS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks that the scalar and vector kernels are bit-identical and match reference loops, at lengths that are not
 * multiples of the vector width.
 */
class ComputeKernelsTest {
    private final Random random = new Random(1);

    private static <T> T runOnBothKernels(Function<ComputeKernels, T> operation) {
        List<T> results = List.of(operation.apply(new VectorKernel()), operation.apply(ComputeKernels.createScalar()));
        assertThat(results.getFirst()).isEqualTo(results.getLast());
        return results.getFirst();
    }

    private float[] createRandomFloats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat(-1, 1);
        return values;
    }

    private Matrix createRandomMatrix(int rows, int columns) {
        Matrix matrix = new Matrix(rows, columns);
        for (int row = 0; row < rows; row++) matrix.setRow(row, createRandomFloats(columns));
        return matrix;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 31, 33, 81})
    void multiplyMatchesReferenceLoop(int size) {
        Matrix left = createRandomMatrix(size, 7);
        Matrix right = createRandomMatrix(7, size + 2);
        Matrix product = new Matrix(size, size + 2);
        runOnBothKernels(kernel -> {
            kernel.multiply(left, right, product);
            return product.values().clone();
        });

        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size + 2; column++) {
                float sum = 0;
                for (int k = 0; k < 7; k++) sum += left.get(row, k) * right.get(k, column);
                assertThat(product.get(row, column)).isEqualTo(sum);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 17, 70})
    void columnMaximaBreakTiesByLowestRow(int columns) {
        Matrix matrix = new Matrix(9, columns);
        for (int i = 0; i < 9 * columns; i++) matrix.set(i % 9, i / 9, random.nextInt(4));
        float[] bias = {0, 1, 0, 0, 1, 0, 0, 0, 1};
        int[] rows =
                runOnBothKernels(kernel -> kernel.findColumnMaxima(matrix, bias).rows());
        float[] values =
                runOnBothKernels(kernel -> kernel.findColumnMaxima(matrix, bias).values());

        for (int column = 0; column < columns; column++) {
            int best = 0;
            for (int row = 1; row < 9; row++) {
                if (matrix.get(row, column) + bias[row] > matrix.get(best, column) + bias[best]) best = row;
            }
            assertThat(rows[column]).isEqualTo(best);
            assertThat(values[column]).isEqualTo(matrix.get(best, column) + bias[best]);
        }
    }

    @ParameterizedTest
    @ValueSource(floats = {0.1f, 5, 70})
    void expApproximatesMathExp(float scale) {
        float[] source = createRandomFloats(5 * MAX_LABELS);
        float[] powers = runOnBothKernels(kernel -> {
            float[] destination = new float[source.length];
            kernel.exp(source, scale, -30, destination, 0, source.length);
            return destination;
        });

        for (int i = 0; i < source.length; i++) {
            assertThat(powers[i] / Math.exp(Math.max(source[i] * scale, -30))).isCloseTo(1, within(1e-4));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 67})
    void smoothAppliesBinomialWeights(int count) {
        float[] source = createRandomFloats(count + 6);
        float[] smoothed = runOnBothKernels(kernel -> {
            float[] destination = new float[source.length];
            kernel.smooth(source, 0, 3, 6, destination, count);
            return destination;
        });

        for (int i = 0; i < count; i++) {
            assertThat(smoothed[i + 3]).isCloseTo((source[i] + 2 * source[i + 3] + source[i + 6]) / 4, within(1e-6f));
        }
        assertThat(smoothed[count + 3]).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 16, 45})
    void quantizeRoundsClampsAndStaysInRange(int count) {
        float[] source = createRandomFloats(count + 3);
        byte[] quantized = runOnBothKernels(kernel -> {
            byte[] destination = new byte[count + 20];
            kernel.quantize(source, 3, 90, 64, destination, 1, count);
            return destination;
        });

        byte[] expected = new byte[count + 20];
        for (int i = 0; i < count; i++)
            expected[i + 1] = (byte) Math.clamp(Math.round(source[i + 3] * 90 + 64), 1, 127);
        assertThat(quantized).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 40})
    void evaluateTreesSumsIndexedLeafValues(int count) {
        int pixels = 3 * LogitAccumulator.BLOCK_SIZE;
        byte[] features = createRandomBytes(1000, 0, 128);
        ObliviousTrees trees = new ObliviousTrees(
                random.ints(2L * count * ObliviousTrees.DEPTH, -100, 600).toArray(),
                createRandomBytes(count * ObliviousTrees.DEPTH, -60, 60),
                createRandomBytes(count * ObliviousTrees.LEAF_COUNT, -128, 128));
        int[] sums = runOnBothKernels(kernel -> {
            LogitAccumulator destination = new LogitAccumulator(pixels + LogitAccumulator.BLOCK_SIZE);
            kernel.evaluateTrees(
                    trees,
                    features,
                    101,
                    destination,
                    LogitAccumulator.BLOCK_SIZE,
                    LogitAccumulator.BLOCK_SIZE + pixels);
            return IntStream.range(0, pixels)
                    .map(i -> destination.get(LogitAccumulator.BLOCK_SIZE + i))
                    .toArray();
        });

        for (int pixel = 0; pixel < pixels; pixel++) {
            int sum = 0;
            for (int tree = 0; tree < count; tree++) {
                int leaf = 0;
                for (int split = tree * ObliviousTrees.DEPTH; split < (tree + 1) * ObliviousTrees.DEPTH; split++) {
                    int difference = features[101 + pixel + trees.offsets()[2 * split]]
                            - features[101 + pixel + trees.offsets()[2 * split + 1]];
                    leaf = 2 * leaf + (difference > trees.thresholds()[split] ? 1 : 0);
                }
                sum += trees.leafValues()[tree * ObliviousTrees.LEAF_COUNT + leaf];
            }
            assertThat(sums[pixel]).isEqualTo(sum);
        }
    }

    @ParameterizedTest
    @ValueSource(bytes = {-128, -127, -1, 0, 126, 127})
    void evaluateTreesHandlesExtremeDifferencesAndThresholds(byte threshold) {
        byte[] features = new byte[2 * LogitAccumulator.BLOCK_SIZE];
        for (int i = 0; i < features.length; i++) features[i] = (byte) (127 * random.nextInt(2));
        byte[] thresholds = new byte[ObliviousTrees.DEPTH];
        Arrays.fill(thresholds, threshold);
        byte[] leaves = new byte[ObliviousTrees.LEAF_COUNT];
        leaves[ObliviousTrees.LEAF_COUNT - 1] = 1;
        int[] offsets = IntStream.range(0, 2 * ObliviousTrees.DEPTH)
                .map(i -> i % 2 * LogitAccumulator.BLOCK_SIZE)
                .toArray();
        int[] sums = runOnBothKernels(kernel -> {
            LogitAccumulator destination = new LogitAccumulator(LogitAccumulator.BLOCK_SIZE);
            kernel.evaluateTrees(
                    new ObliviousTrees(offsets, thresholds, leaves),
                    features,
                    0,
                    destination,
                    0,
                    LogitAccumulator.BLOCK_SIZE);
            return IntStream.range(0, LogitAccumulator.BLOCK_SIZE)
                    .map(destination::get)
                    .toArray();
        });

        for (int i = 0; i < LogitAccumulator.BLOCK_SIZE; i++)
            assertThat(sums[i]).isEqualTo(features[i] - features[LogitAccumulator.BLOCK_SIZE + i] > threshold ? 1 : 0);
    }

    private byte[] createRandomBytes(int count, int origin, int bound) {
        byte[] values = new byte[count];
        for (int i = 0; i < count; i++) values[i] = (byte) random.nextInt(origin, bound);
        return values;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 16})
    void squaredDistancesCoverAllLabelPairs(int labelCount) {
        float[] first = createRandomFloats(10 * MAX_LABELS);
        float[] second = createRandomFloats(10 * MAX_LABELS);
        int[] samples = {3, 4, 9};
        float[] table = runOnBothKernels(kernel -> {
            float[] destination = new float[MAX_LABELS * MAX_LABELS];
            kernel.computeSquaredDistances(first, labelCount, second, samples, -2, destination);
            return Arrays.copyOf(destination, labelCount * MAX_LABELS);
        });

        for (int index = 0; index < table.length; index++) {
            double sum = 0;
            for (int sample : samples) {
                sum += Math.pow(
                        first[sample * MAX_LABELS + index / MAX_LABELS]
                                - second[(sample - 2) * MAX_LABELS + index % MAX_LABELS],
                        2);
            }
            assertThat((double) table[index]).isCloseTo(sum, within(1e-5));
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "false, -100", "true, -100"})
    void scalarAndVectorMessagesAreIdentical(boolean maxProduct, float unaryOffset) {
        float[] logUnaries = createRandomFloats(MAX_LABELS);
        for (int i = 0; i < MAX_LABELS; i++) logUnaries[i] = unaryOffset + 40 * logUnaries[i];
        float[] tables = createRandomFloats(4 * 5 * MAX_LABELS);
        for (int i = 0; i < tables.length; i++) tables[i] = Math.abs(tables[i]);
        int[] starts =
                IntStream.rangeClosed(0, 4).map(link -> link * 5 * MAX_LABELS).toArray();
        MessagePassingData data = new MessagePassingData(logUnaries, tables, starts, maxProduct, 0.25f);
        float[] source = createRandomFloats(4 * MAX_LABELS);
        int[] links = {1, 3};

        float[] messages = runOnBothKernels(kernel -> {
            float[] destination = new float[source.length + 1];
            destination[source.length] =
                    kernel.passMessages(data, 0, links, links, source, destination, new float[3 * MAX_LABELS]);
            return destination;
        });

        assertThat(messages[source.length]).isPositive();
    }
}

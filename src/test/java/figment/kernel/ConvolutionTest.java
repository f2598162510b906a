package figment.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvolutionTest {
    private static final int PIXEL_COUNT = 96;
    private static final int PLANE_LENGTH = 200;

    private static float[] createRandomFloats(int count, Random random) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) values[i] = random.nextFloat(-1, 1);
        return values;
    }

    @ParameterizedTest
    @CsvSource({"3, 4", "27, 8", "54, 12"})
    void kernelsMatchPlainLoopsAndEachOther(int tapCount, int outputCount) {
        Random random = new Random(tapCount);
        int[] taps = random.ints(tapCount, 0, PLANE_LENGTH).toArray();
        int[] outputs =
                IntStream.range(0, outputCount).map(i -> i * PLANE_LENGTH).toArray();
        float[] weights = createRandomFloats((tapCount + 1) * outputCount, random);
        float[] source = createRandomFloats(PLANE_LENGTH + PIXEL_COUNT, random);
        List<float[]> convolved = new ArrayList<>(), gradients = new ArrayList<>();
        for (ComputeKernels kernels : List.of(ComputeKernels.createScalar(), ComputeKernels.PREFERRED)) {
            convolved.add(new float[outputCount * PLANE_LENGTH]);
            kernels.convolve(new Convolution(weights, taps, outputs), source, 0, convolved.getLast(), 0, PIXEL_COUNT);
            gradients.add(new float[weights.length]);
            kernels.correlate(
                    new Convolution(gradients.getLast(), taps, outputs), source, convolved.getLast(), PIXEL_COUNT);
        }

        assertThat(convolved.getLast()).isEqualTo(convolved.getFirst());
        assertThat(gradients.getLast()).isEqualTo(gradients.getFirst());
        for (int output = 0; output < outputCount; output++) {
            int row = output * (tapCount + 1);
            double[] expectedGradients = new double[tapCount];
            for (int pixel = 0; pixel < PIXEL_COUNT; pixel++) {
                double sum = weights[row + tapCount];
                for (int tap = 0; tap < tapCount; tap++) sum += weights[row + tap] * source[taps[tap] + pixel];
                assertThat((double) convolved.getFirst()[outputs[output] + pixel])
                        .isCloseTo(Math.max(sum, 0), within(1e-4));
                for (int tap = 0; tap < tapCount; tap++)
                    expectedGradients[tap] += Math.max(sum, 0) * source[taps[tap] + pixel];
            }
            for (int tap = 0; tap < tapCount; tap++)
                assertThat((double) gradients.getFirst()[row + tap]).isCloseTo(expectedGradients[tap], within(1e-3));
        }
    }
}

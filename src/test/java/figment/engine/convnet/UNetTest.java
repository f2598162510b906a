package figment.engine.convnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.image.Samples;
import figment.image.Size;
import figment.job.Job;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UNetTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final UNet network = UNet.createZero(2, new int[] {4, 8, 12});

    @BeforeEach
    void initializeWeights() {
        network.layers().forEach(layer -> layer.initialize(random));
    }

    private void fillRandomly(Tensor tensor) {
        for (int i = 0; i < tensor.channelCount * tensor.height * tensor.width; i++) {
            int index = tensor.getIndex(
                    i / tensor.width / tensor.height, i % tensor.width, i / tensor.width % tensor.height);
            tensor.data[index] = random.nextFloat(-1, 1);
        }
    }

    /** Returns a linear loss, whose gradient with respect to the output is {@code coefficients}. */
    private double computeLoss(Activations values, Tensor coefficients) {
        values.forward(network, Job.serial());
        double loss = 0;
        for (int i = 0; i < coefficients.data.length; i++)
            loss += (double) coefficients.data[i] * values.getOutput().data[i];
        return loss;
    }

    @Test
    void backpropagationMatchesFiniteDifferences() {
        Activations values = new Activations(network, 12, 8), gradients = new Activations(network, 12, 8);
        fillRandomly(values.getInput());
        fillRandomly(gradients.getOutput());
        values.forward(network, Job.serial());
        UNet weightGradients = network.createSameShape();
        gradients.backward(
                values, network.layers().stream().map(ConvLayer::transpose).toList(), weightGradients);

        for (int layer = 0; layer < network.layers().size(); layer++) {
            float[] weights = network.layers().get(layer).weights(), original = weights.clone();
            float[] gradient = weightGradients.layers().get(layer).weights();
            double norm = Math.sqrt(IntStream.range(0, gradient.length)
                    .mapToDouble(i -> gradient[i] * gradient[i])
                    .sum());
            // The derivative along the gradient's direction is its norm.
            double step = 1e-3, difference = 0;
            for (int sign : new int[] {1, -1}) {
                for (int i = 0; i < weights.length; i++)
                    weights[i] = (float) (original[i] + sign * step * gradient[i] / norm);
                difference += sign * computeLoss(values, gradients.getOutput());
            }
            System.arraycopy(original, 0, weights, 0, weights.length);
            assertThat(norm).isPositive();
            assertThat(difference / (2 * step)).as("layer %d", layer).isCloseTo(norm, within(0.02 * norm));
        }
    }

    @Test
    void tiledPredictionEqualsPredictionOfCropAcrossSeam() {
        GrayF32 image = new GrayF32(600, 20);
        for (int i = 0; i < image.data.length; i++) image.data[i] = random.nextFloat(-1, 1);
        List<ChannelStatistics> statistics = List.of(new ChannelStatistics(0, 1));
        PixelNetwork pixelNetwork = new PixelNetwork(network, statistics);
        GrayF32 crop = image.subimage(200, 0, 400, 20).clone();

        LogitPlane tiled =
                pixelNetwork.predictLogits(new LabeledImage(List.of(image), statistics, image, image), Job.parallel());
        LogitPlane whole =
                pixelNetwork.predictLogits(new LabeledImage(List.of(crop), statistics, crop, crop), Job.serial());

        int[] expected =
                IntStream.range(50, 150).map(x -> whole.getLevel(10 * 200 + x)).toArray();
        assertThat(IntStream.of(expected).distinct().count()).isGreaterThan(5);
        assertThat(IntStream.range(250, 350)
                        .map(x -> tiled.getLevel(10 * 600 + x))
                        .toArray())
                .isEqualTo(expected);
    }

    @Test
    void optimizerStepHasNearlyOrthonormalRows() {
        ConvLayer layer = ConvLayer.createZero(1, 4);
        float[] gradient = new float[layer.weights().length];
        float[] magnitudes = {100, 30, -10, 3};
        for (int row = 0; row < 4; row++) gradient[row * layer.getRowLength() + row] = magnitudes[row];

        new MuonOptimizer(layer).step(gradient, 1, 0);

        for (int i = 0; i < gradient.length; i++)
            assertThat(layer.weights()[i]).isCloseTo(-Math.signum(gradient[i]), within(gradient[i] == 0 ? 0 : 0.35f));
    }

    @Test
    void statisticsIgnoreHotPixelAndNan() {
        Size size = new Size(100, 40);
        Samples samples = new Samples() {
            @Override
            public Size size() {
                return size;
            }

            @Override
            public int channelCount() {
                return 1;
            }

            @Override
            public float get(int channel, int pixelIndex) {
                return pixelIndex == 7 ? 65_535 : pixelIndex == 8 ? Float.NaN : 100 + 20 * (pixelIndex % 2);
            }
        };

        ChannelStatistics statistics = ChannelStatistics.estimate(new ChannelSource.Stored(samples, size))
                .getFirst();

        assertThat(statistics.mean()).isCloseTo(110, within(0.1f));
        assertThat(statistics.deviation()).isCloseTo(10, within(0.1f));
    }
}

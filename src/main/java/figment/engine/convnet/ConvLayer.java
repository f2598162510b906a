package figment.engine.convnet;

import figment.job.Job;
import figment.kernel.ComputeKernels;
import figment.kernel.Convolution;
import java.util.random.RandomGenerator;

/**
 * A 3×3 convolution with biases.
 *
 * @param weights in the layout of {@link Convolution#weights}: {@code outputCount} rows of {@code 9 * inputCount + 1}
 */
record ConvLayer(int inputCount, int outputCount, float[] weights) {
    private static final int PIXELS_PER_TASK = 256 * Convolution.PIXEL_BLOCK;

    static ConvLayer createZero(int inputCount, int outputCount) {
        return new ConvLayer(inputCount, outputCount, new float[(9 * inputCount + 1) * outputCount]);
    }

    int getRowLength() {
        return 9 * inputCount + 1;
    }

    /** Draws the tap weights uniformly, with the variance {@code 2 / fanIn} (He et al. 2015). */
    void initialize(RandomGenerator random) {
        float limit = (float) Math.sqrt(6.0 / (9 * inputCount));
        for (int i = 0; i < weights.length; i++)
            if ((i + 1) % getRowLength() != 0) weights[i] = random.nextFloat(-limit, limit);
    }

    /** Overwrites {@code output} with the convolution of {@code input}, followed by a ReLU if {@code hasRelu}. */
    void apply(Tensor input, boolean hasRelu, Tensor output, Job job) {
        Convolution convolution = new Convolution(weights, input.getTapOffsets(), output.getPlaneOffsets());
        float min = hasRelu ? 0 : Float.NEGATIVE_INFINITY;
        job.forRanges(
                output.getSpan(),
                PIXELS_PER_TASK,
                (from, to) -> ComputeKernels.PREFERRED.convolve(convolution, input.data, min, output.data, from, to));
        output.clearBorder();
    }

    /** Returns the layer that maps the gradient of this layer's output to the gradient of its input. */
    ConvLayer transpose() {
        ConvLayer transposed = createZero(outputCount, inputCount);
        for (int input = 0; input < inputCount; input++) {
            for (int tap = 0; tap < 9; tap++) {
                for (int output = 0; output < outputCount; output++)
                    transposed.weights[input * transposed.getRowLength() + 9 * output + 8 - tap] =
                            weights[output * getRowLength() + 9 * input + tap];
            }
        }
        return transposed;
    }

    /** Overwrites the weights with their gradient, for a layer that read {@code input}. */
    void setToGradient(Tensor input, Tensor outputGradient) {
        Convolution convolution = new Convolution(weights, input.getTapOffsets(), outputGradient.getPlaneOffsets());
        ComputeKernels.PREFERRED.correlate(convolution, input.data, outputGradient.data, outputGradient.getSpan());
        for (int output = 0; output < outputCount; output++)
            weights[(output + 1) * getRowLength() - 1] = outputGradient.sumChannel(output);
    }
}

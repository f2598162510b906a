package figment.engine.convnet;

import static figment.engine.convnet.UNet.LAYERS_PER_LEVEL;

import figment.job.Job;
import java.util.List;
import java.util.function.IntConsumer;

/** The input and output tensor of every layer of a {@link UNet}, for one input size. It holds values or gradients. */
final class Activations {
    private final Tensor[] inputs;
    private final Tensor[] outputs;
    private final int levelCount;

    Activations(UNet network, int width, int height) {
        levelCount = network.getLevelCount();
        int layerCount = network.layers().size();
        inputs = new Tensor[layerCount];
        outputs = new Tensor[layerCount];
        for (int i = 0; i < layerCount; i++) {
            int level = i == layerCount - 1 ? 0 : i / LAYERS_PER_LEVEL;
            ConvLayer layer = network.layers().get(i);
            outputs[i] = new Tensor(layer.outputCount(), width >> level, height >> level);
            if (i == layerCount - 1) inputs[i] = outputs[2];
            else if (i % LAYERS_PER_LEVEL == 1) inputs[i] = outputs[i - 1];
            else inputs[i] = new Tensor(layer.inputCount(), width >> level, height >> level);
        }
    }

    Tensor getInput() {
        return inputs[0];
    }

    Tensor getOutput() {
        return outputs[outputs.length - 1];
    }

    /** Computes every tensor from {@link #getInput}. */
    void forward(UNet network, Job job) {
        List<ConvLayer> layers = network.layers();
        for (int level = 0; level < levelCount; level++) {
            int first = LAYERS_PER_LEVEL * level;
            if (level > 0) inputs[first].setToPooled(outputs[first - 2], 0.25f);
            layers.get(first).apply(inputs[first], true, outputs[first], job);
            layers.get(first + 1).apply(inputs[first + 1], true, outputs[first + 1], job);
        }
        for (int level = levelCount - 1; level >= 0; level--) {
            int decoder = LAYERS_PER_LEVEL * level + 2;
            inputs[decoder].copyFrom(outputs[decoder - 1]);
            if (level < levelCount - 1) inputs[decoder].addUpsampled(outputs[decoder + LAYERS_PER_LEVEL], 1);
            layers.get(decoder).apply(inputs[decoder], true, outputs[decoder], job);
        }
        layers.getLast().apply(inputs[inputs.length - 1], false, getOutput(), job);
    }

    /**
     * Backpropagates the gradient in {@link #getOutput} through this object's tensors.
     *
     * @param values the activations of the forward pass
     * @param transposed each layer's {@link ConvLayer#transpose}
     * @param weightGradients receives the gradient of every weight
     */
    void backward(Activations values, List<ConvLayer> transposed, UNet weightGradients) {
        IntConsumer backpropagate = i -> {
            if (i < outputs.length - 1) outputs[i].maskBy(values.outputs[i]);
            weightGradients.layers().get(i).setToGradient(values.inputs[i], outputs[i]);
            if (i > 0) transposed.get(i).apply(outputs[i], false, inputs[i], Job.serial());
        };
        backpropagate.accept(outputs.length - 1);
        for (int level = 0; level < levelCount; level++) {
            int decoder = LAYERS_PER_LEVEL * level + 2;
            if (level > 0) outputs[decoder].setToPooled(inputs[decoder - LAYERS_PER_LEVEL], 1);
            backpropagate.accept(decoder);
        }
        for (int level = levelCount - 1; level >= 0; level--) {
            int first = LAYERS_PER_LEVEL * level;
            outputs[first + 1].copyFrom(inputs[first + 2]);
            if (level < levelCount - 1) outputs[first + 1].addUpsampled(inputs[first + LAYERS_PER_LEVEL], 0.25f);
            backpropagate.accept(first + 1);
            backpropagate.accept(first);
        }
    }
}

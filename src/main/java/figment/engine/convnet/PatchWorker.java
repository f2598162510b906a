package figment.engine.convnet;

import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.List;
import java.util.random.RandomGenerator;

/** The buffers for the forward and backward pass on one training patch. Not thread-safe. */
final class PatchWorker {
    private final UNet network;
    private final Activations values;
    private final Activations gradients;
    private final UNet weightGradients;

    /** The foreground and background coverage, in the layout of the network's output. */
    private final Tensor labels;

    PatchWorker(UNet network, int patchSide) {
        this.network = network;
        values = new Activations(network, patchSide, patchSide);
        gradients = new Activations(network, patchSide, patchSide);
        weightGradients = network.createSameShape();
        labels = new Tensor(2, patchSide, patchSide);
    }

    void predictPatch(PatchSampler sampler, boolean rotates, RandomGenerator random) {
        sampler.sample(rotates, random, values.getInput(), labels);
        values.forward(network, Job.serial());
    }

    /** Returns the summed logistic loss of the last patch. */
    double computeLoss() {
        double loss = 0;
        for (int i = labels.getIndex(0, 0, 0), j = labels.getIndex(1, 0, 0), end = i + labels.getSpan();
                i < end;
                i++, j++) {
            float probability = LogitMath.sigmoid(values.getOutput().data[i]);
            loss -= labels.data[i] * StrictMath.log(probability) + labels.data[j] * StrictMath.log(1 - probability);
        }
        return loss;
    }

    /** Backpropagates the loss of the last patch. {@code transposed} holds each layer's {@link ConvLayer#transpose}. */
    void computeGradients(List<ConvLayer> transposed) {
        float[] logits = values.getOutput().data, logitGradients = gradients.getOutput().data;
        for (int i = labels.getIndex(0, 0, 0), j = labels.getIndex(1, 0, 0), end = i + labels.getSpan();
                i < end;
                i++, j++) {
            // The sigmoid's table saturates short of 0 and 1, and that residual would push confident logits on forever.
            float probability =
                    Math.abs(logits[i]) < LogitMath.MAX_LOGIT ? LogitMath.sigmoid(logits[i]) : logits[i] > 0 ? 1 : 0;
            logitGradients[i] = probability * (labels.data[i] + labels.data[j]) - labels.data[i];
        }
        gradients.backward(values, transposed, weightGradients);
    }

    float[] getGradient(int layer) {
        return weightGradients.layers().get(layer).weights();
    }
}

package figment.engine.convnet;

import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains a {@link PixelNetwork} on random patches, by minimizing the logistic loss of their labeled pixels.
 *
 * <p>The first steps use upright patches and hold out every fourth image. If the network then predicts rotated patches of
 * the held-out images about as well as upright ones, the images have no preferred orientation, and the remaining steps
 * rotate their patches.
 */
public final class NetworkTrainer {
    private static final int WARM_UP_STEPS = 20;
    private static final double PROBE_STEP_FRACTION = 0.12;
    private static final int PROBE_PATCH_COUNT = 64;
    private static final int HOLD_OUT_INTERVAL = 4;

    /** The largest ratio of rotated to upright loss at which rotation is used. */
    private static final double MAX_ROTATION_LOSS_RATIO = 1.4;

    private final NetworkConfig config;
    private final UNet network;
    private final List<PatchWorker> workers;
    private final List<MuonOptimizer> optimizers;
    private final SplittableRandom random;
    private final Job job;
    private int stepIndex;

    /** A trained network, and whether it was trained with rotation augmentation. */
    public record Result(PixelNetwork network, boolean usesRotation) {}

    private NetworkTrainer(int channelCount, NetworkConfig config, SplittableRandom random, Job job) {
        this.config = config;
        this.random = random;
        this.job = job;
        network = UNet.createZero(InputTransform.INPUTS_PER_CHANNEL * channelCount, config.widths());
        // The output layer stays zero, so that the first prediction is 0.5 everywhere.
        for (ConvLayer layer : network.layers().subList(0, network.layers().size() - 1)) layer.initialize(random);
        workers = Stream.generate(() -> new PatchWorker(network, config.patchSide()))
                .limit(config.batchSize())
                .toList();
        optimizers = network.layers().stream().map(MuonOptimizer::new).toList();
    }

    /**
     * Trains on {@code images}, which have the same channels and at least one labeled pixel each.
     *
     * @param isColor whether the channels are those of {@link ChannelSource.Colors}
     */
    public static Result train(
            List<LabeledImage> images, boolean isColor, NetworkConfig config, SplittableRandom random, Job job) {
        List<ChannelStatistics> statistics = IntStream.range(
                        0, images.getFirst().channels().size())
                .mapToObj(channel -> ChannelStatistics.pool(images.stream()
                        .map(image -> image.statistics().get(channel))
                        .toList()))
                .toList();
        NetworkTrainer trainer = new NetworkTrainer(statistics.size(), config, random, job);
        boolean usesRotation = true;
        if (images.size() > 1) {
            List<LabeledImage> heldOut = new ArrayList<>(), others = new ArrayList<>();
            for (int i = 0; i < images.size(); i++) (i % HOLD_OUT_INTERVAL == 1 ? heldOut : others).add(images.get(i));
            trainer.runUntil(
                    (int) (PROBE_STEP_FRACTION * config.stepCount()),
                    new PatchSampler(others, statistics, isColor),
                    false);
            PatchSampler probe = new PatchSampler(heldOut, statistics, isColor);
            usesRotation =
                    trainer.computeLoss(probe, true) <= MAX_ROTATION_LOSS_RATIO * trainer.computeLoss(probe, false);
        }
        trainer.runUntil(config.stepCount(), new PatchSampler(images, statistics, isColor), usesRotation);
        return new Result(new PixelNetwork(trainer.network, statistics), usesRotation);
    }

    private void runUntil(int endStep, PatchSampler sampler, boolean rotates) {
        for (; stepIndex < endStep; stepIndex++) {
            double progress = (double) stepIndex / config.stepCount();
            job.reportProgress("Training the network", progress);
            long seed = random.nextLong();
            List<ConvLayer> transposed =
                    network.layers().stream().map(ConvLayer::transpose).toList();
            job.forEach(workers.size(), i -> {
                workers.get(i).predictPatch(sampler, rotates, new SplittableRandom(seed + i));
                workers.get(i).computeGradients(transposed);
            });
            float learningRate =
                    config.learningRate() * (float) Math.min(1 - progress, (stepIndex + 1.0) / WARM_UP_STEPS);
            job.forEach(
                    optimizers.size(),
                    layer -> optimizers.get(layer).step(sumGradients(layer), learningRate, config.weightDecay()));
        }
    }

    /** Adds the other workers' gradients to the first one's, in a fixed order. */
    private float[] sumGradients(int layer) {
        float[] sum = workers.getFirst().getGradient(layer);
        for (PatchWorker worker : workers.subList(1, workers.size())) {
            float[] gradient = worker.getGradient(layer);
            for (int i = 0; i < sum.length; i++) sum[i] += gradient[i];
        }
        return sum;
    }

    /** Returns the summed loss of a fixed sequence of patches. */
    private double computeLoss(PatchSampler sampler, boolean rotates) {
        double[] losses = new double[PROBE_PATCH_COUNT];
        job.forEach(workers.size(), worker -> {
            for (int i = worker; i < losses.length; i += workers.size()) {
                workers.get(worker).predictPatch(sampler, rotates, new SplittableRandom(i));
                losses[i] = workers.get(worker).computeLoss();
            }
        });
        return Arrays.stream(losses).sum();
    }
}

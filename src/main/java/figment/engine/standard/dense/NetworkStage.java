package figment.engine.standard.dense;

import figment.engine.boosting.TrainingContext;
import figment.engine.convnet.LabeledImage;
import figment.engine.convnet.LogitPlane;
import figment.engine.convnet.NetworkConfig;
import figment.engine.convnet.NetworkTrainer;
import figment.engine.convnet.PixelNetwork;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.Prediction;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.ProcessingResolutions;
import figment.job.Job;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Predicts every pixel with a small U-Net, at a resolution that is fitted to the objects' thickness and is at most native.
 * The network trains on labeled pixels only, so examples may have strokes in place of masks.
 */
public final class NetworkStage implements PipelineStage {
    private static final String NETWORK_KEY = "network";
    private static final String ROTATION_KEY = "network.rotation";
    private static final String IOU_OFFSET_KEY = "network.iou-offset";

    private final NetworkInput input;
    private final NetworkTrainer.Result trained;
    private final DecisionRule rule;

    /** The mean of the true minus the self-estimated IoU on the training masks; empty if there are too few. */
    private final OptionalDouble iouOffset;

    private NetworkStage(
            NetworkInput input, NetworkTrainer.Result trained, DecisionRule rule, OptionalDouble iouOffset) {
        this.input = input;
        this.trained = trained;
        this.rule = rule;
        this.iouOffset = iouOffset;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param fullBudgetPixelCount the labeled pixel count from which all steps are run; a fraction of it gets the square
     *     root of that fraction of the steps
     * @param minMaskCount the number of complete masks below which there is no confidence estimate
     */
    public record Config(NetworkConfig network, int fullBudgetPixelCount, int minStepCount, int minMaskCount)
            implements PipelineStage.Factory {
        public static final Config DEFAULT =
                new Config(new NetworkConfig(new int[] {8, 16, 24, 32}, 64, 4, 3200, 0.015f, 0.1f), 3_000_000, 300, 5);

        @Override
        public String id() {
            return "network";
        }

        /** The network's inputs are the image's own channels, whose count {@link NetworkInput} stores. */
        @Override
        public List<String> getChannelNames() {
            return List.of();
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            Job job = context.job();
            NetworkInput input = NetworkInput.of(state.getStatistics());
            List<LabeledImage> images = NetworkTrainingSet.load(
                    state.getExamples(), input, context.random().nextLong(), job);
            return Optional.of(
                    state.getStatistics().hasMasks()
                            ? trainOnMasks(images, input, context)
                            : trainOnStrokes(images, input, context));
        }

        private NetworkStage trainOnMasks(List<LabeledImage> images, NetworkInput input, TrainingContext context) {
            Job job = context.job();
            double labeledCount = images.stream()
                    .mapToDouble(LabeledImage::countLabeledPixels)
                    .sum();
            int stepCount = (int) Math.clamp(
                    network.stepCount() * Math.sqrt(labeledCount / fullBudgetPixelCount),
                    minStepCount,
                    network.stepCount());
            NetworkTrainer.Result trained = trainNetwork(images, input, stepCount, context);

            List<LabeledImage> complete =
                    images.stream().filter(LabeledImage::isCompletelyLabeled).toList();
            List<LogitPlane> predictions =
                    job.map(complete.size(), i -> trained.network().predictLogits(complete.get(i), job));
            DecisionRule rule = DecisionRule.fitToMasks(predictions, complete, job);
            OptionalDouble iouOffset = complete.size() < minMaskCount
                    ? OptionalDouble.empty()
                    : IntStream.range(0, complete.size())
                            .mapToDouble(i -> rule.computeIou(predictions.get(i), complete.get(i))
                                    - rule.estimateIou(predictions.get(i)))
                            .average();
            return new NetworkStage(
                    input.withColorRequirement(trained.network(), complete, job), trained, rule, iouOffset);
        }

        /** Self-training: a first network, trained on the strokes, labels every pixel for a second one. */
        private NetworkStage trainOnStrokes(List<LabeledImage> images, NetworkInput input, TrainingContext context) {
            Job job = context.job();
            NetworkTrainer.Result first = trainNetwork(images, input, minStepCount, context.withProgressRange(0, 0.35));
            List<LogitPlane> predictions =
                    job.map(images.size(), i -> first.network().predictLogits(images.get(i), job));
            DecisionRule rule = DecisionRule.fitToPrior(predictions, images);
            List<LabeledImage> completed = job.map(images.size(), i -> {
                LabeledImage image = images.get(i);
                return image.isCompletelyLabeled()
                        ? image
                        : PseudoLabeler.completeLabels(image, rule.apply(predictions.get(i)));
            });
            NetworkTrainer.Result second =
                    trainNetwork(completed, input, 2 * minStepCount, context.withProgressRange(0.35, 1));
            return new NetworkStage(
                    input.withColorRequirement(second.network(), completed, job),
                    second,
                    DecisionRule.DEFAULT,
                    OptionalDouble.empty());
        }

        private NetworkTrainer.Result trainNetwork(
                List<LabeledImage> images, NetworkInput input, int stepCount, TrainingContext context) {
            return NetworkTrainer.train(
                    images, input.isColor(), network.withStepCount(stepCount), context.random(), context.job());
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            NetworkInput input = NetworkInput.load(archive);
            PixelNetwork pixelNetwork = PixelNetwork.load(archive, NETWORK_KEY);
            if (pixelNetwork.getChannelCount() != input.getChannelCount()) {
                throw new CorruptModelException("network.channels must be " + input.getChannelCount() + ", but is "
                        + pixelNetwork.getChannelCount());
            }
            return new NetworkStage(
                    input,
                    new NetworkTrainer.Result(pixelNetwork, archive.getInt(ROTATION_KEY, 0, 1) == 1),
                    DecisionRule.load(archive),
                    archive.containsArray(IOU_OFFSET_KEY)
                            ? OptionalDouble.of(archive.getFloats(IOU_OFFSET_KEY, 1)[0])
                            : OptionalDouble.empty());
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        LogitPlane rawLogits = trained.network().predictLogits(input.createSource(state.getImage()), job);
        LogitPlane logits = rule.apply(rawLogits);
        state.setNetworkLogits(logits);
        Prediction prediction = Prediction.EMPTY.withLogits(
                "Network", logits.poolMaxima(state.getWorkingImage().size()));
        Prediction result = iouOffset.isEmpty()
                ? prediction
                : prediction.withExpectedIou(
                        Math.clamp(rule.estimateIou(rawLogits) + (float) iouOffset.getAsDouble(), 0, 1));
        return (_, _, _) -> result;
    }

    @Override
    public List<String> describe() {
        return List.of(
                "Input: " + NetworkInput.describeChannels(input.storedChannelCount()) + ", at up to "
                        + ProcessingResolutions.formatPixelCount(input.maxPixelCount()),
                "Augmentation: "
                        + (trained.usesRotation()
                                ? "any rotation, and mirroring"
                                : "upright, with left-right mirroring"),
                String.format(Locale.ROOT, "Threshold: %.2f", rule.getThresholdProbability()),
                "Minimum component area: " + rule.minComponentArea() + " pixels");
    }

    @Override
    public void save(ModelArchive archive) {
        input.save(archive);
        trained.network().save(archive, NETWORK_KEY);
        archive.put(ROTATION_KEY, trained.usesRotation() ? 1 : 0);
        rule.save(archive);
        iouOffset.ifPresent(offset -> archive.put(IOU_OFFSET_KEY, new float[] {(float) offset}));
    }
}

package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostedTreeEnsemble;
import figment.engine.boosting.BoostingConfig;
import figment.engine.boosting.BoostingExample;
import figment.engine.boosting.BoostingInput;
import figment.engine.boosting.GradientBoostingTrainer;
import figment.engine.boosting.GradientBoostingTrainer.TrainingResult;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ScribbleMaps;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.CoarseFeatures;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.image.ops.ScribbleSimulator;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Corrects the coarse logits given the user's scribbles. {@link ScribblePropagation} makes an initial correction, and
 * boosted trees, trained on simulated scribbles, refine it near the scribbles. Without scribbles the stage is skipped.
 */
public final class ScribbleStage implements PipelineStage {
    private static final String ARCHIVE_KEY = "correct";

    private final Config config;
    private final BoostedTreeEnsemble ensemble;

    private ScribbleStage(Config config, BoostedTreeEnsemble ensemble) {
        this.config = config;
        this.ensemble = ensemble;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param inputLogitWeight the factor on the propagated logits, to which the trees add a residual
     */
    public record Config(BoostingConfig boosting, float inputLogitWeight) implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(BoostingConfig.ofTreeCount(384), 0.8f);

        @Override
        public String id() {
            return "scribbles";
        }

        @Override
        public List<String> getChannelNames() {
            return FeatureExtractor.concatNames(
                    CoarseFeatures.CHANNEL_NAMES, ScribblePropagation.FEATURES.getChannelNames());
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            Job job = context.job();
            job.reportProgress("Training the scribble stage", 0);
            List<OutOfFoldSample> samples = state.getPositiveCoarseResults();
            long seed = context.random().nextLong();
            List<ScribbleMaps> scribbles =
                    job.map(samples.size(), i -> simulateScribbles(samples.get(i), new SplittableRandom(seed + i)));
            List<BoostingExample> examples =
                    job.map(samples.size(), i -> createExample(samples.get(i), scribbles.get(i)));
            TrainingResult result = GradientBoostingTrainer.train(examples, boosting, context);
            state.setScribbleResults(job.map(examples.size(), i -> {
                GrayF32 logits = result.predictOutOfFoldLogits(examples.get(i));
                return new TrainingState.ScribbleResult(scribbles.get(i), logits);
            }));
            return Optional.of(new ScribbleStage(this, result.ensemble()));
        }

        private static ScribbleMaps simulateScribbles(OutOfFoldSample sample, RandomGenerator random) {
            Size size = sample.sample().grid().workingSize();
            Plane predicted = new UpsampledPlane(
                    LogitMath.toProbabilities(sample.prediction().logits()), size);
            Plane target = new UpsampledPlane(sample.target(), size);
            return ScribbleMaps.of(ScribbleSimulator.simulate(predicted, target, random), size);
        }

        private BoostingExample createExample(OutOfFoldSample sample, ScribbleMaps scribbles) {
            CoarseFeatures features = sample.prediction().features();
            ScribblePropagation propagation = ScribblePropagation.propagate(
                    features.context(), sample.prediction().logits(), scribbles.downsampleByTwo());
            return sample.toBoostingExample(createInput(features, propagation, Job.serial()));
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new ScribbleStage(this, BoostedTreeEnsemble.load(archive, ARCHIVE_KEY, CoarseFeatures.MAX_OFFSET));
        }

        private BoostingInput createInput(CoarseFeatures features, ScribblePropagation propagation, Job job) {
            GrayF32 logits = propagation.getLogits();
            List<Channel> channels = ScribblePropagation.FEATURES.extract(propagation, job);
            return new BoostingInput(
                    features.createStack(logits, channels, job), FloatImageOps.scale(logits, inputLogitWeight));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        CoarseFeatures features = state.getFullImagePass().prediction().features();
        return (input, previous, predictionJob) -> {
            if (!input.hasScribbles()) return previous;
            ScribbleMaps scribbles = input.scribbles().downsampleByTwo();
            ScribblePropagation propagation =
                    ScribblePropagation.propagate(features.context(), previous.logits(), scribbles);
            GrayF32 refined =
                    ensemble.predictLogits(config.createInput(features, propagation, predictionJob), predictionJob);
            return previous.withLogits("Scribbles", scribbles.blendNearScribbles(propagation.getLogits(), refined, 1));
        };
    }

    @Override
    public void save(ModelArchive archive) {
        ensemble.save(archive, ARCHIVE_KEY);
    }
}

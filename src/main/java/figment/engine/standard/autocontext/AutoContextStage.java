package figment.engine.standard.autocontext;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostedTreeEnsemble;
import figment.engine.boosting.BoostingConfig;
import figment.engine.boosting.BoostingExample;
import figment.engine.boosting.BoostingInput;
import figment.engine.boosting.GradientBoostingTrainer;
import figment.engine.boosting.GradientBoostingTrainer.TrainingResult;
import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.CoarseFeatures;
import figment.engine.standard.pipeline.CoarsePrediction;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * One iteration of auto-context (Tu and Bai 2010) at the coarse resolution. Boosted trees read the image channels and
 * channels computed from the previous logits, and predict a residual to those logits. Scribbles are not used.
 */
public final class AutoContextStage implements PipelineStage {
    private final Config config;
    private final BoostedTreeEnsemble ensemble;

    private AutoContextStage(Config config, BoostedTreeEnsemble ensemble) {
        this.config = config;
        this.ensemble = ensemble;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param iteration the position among the auto-context stages, from 1
     * @param inputLogitWeight the factor on the previous logits; a value below 1 lets the trees reverse an error
     */
    public record Config(int iteration, BoostingConfig boosting, float inputLogitWeight)
            implements PipelineStage.Factory {
        /** Returns the default hyperparameters. */
        public static Config forIteration(int iteration) {
            return new Config(iteration, BoostingConfig.ofTreeCount(384), 0.5f);
        }

        @Override
        public String id() {
            return "auto-context-" + iteration;
        }

        @Override
        public List<String> getChannelNames() {
            return CoarseFeatures.CHANNEL_NAMES;
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            Job job = context.job();
            job.reportProgress("Training auto-context stage " + iteration, 0);
            List<OutOfFoldSample> samples = state.getAllCoarseResults();
            List<BoostingExample> examples = job.map(samples.size(), i -> {
                OutOfFoldSample sample = samples.get(i);
                return sample.toBoostingExample(createInput(sample.prediction(), Job.serial()));
            });
            // Negative samples get predictions, for the presence classifier, but are not trained on.
            List<BoostingExample> positives =
                    examples.subList(0, state.getSamples().size());
            TrainingResult result = GradientBoostingTrainer.train(positives, boosting, context);
            state.setAllCoarseResults(job.map(
                    samples.size(), i -> samples.get(i).withLogits(result.predictOutOfFoldLogits(examples.get(i)))));
            return Optional.of(new AutoContextStage(this, result.ensemble()));
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new AutoContextStage(
                    this, BoostedTreeEnsemble.load(archive, getArchiveKey(), CoarseFeatures.MAX_OFFSET));
        }

        private String getArchiveKey() {
            return "find" + (iteration - 1);
        }

        private BoostingInput createInput(CoarsePrediction previous, Job job) {
            GrayF32 logits = previous.logits();
            return new BoostingInput(
                    previous.features().createStack(logits, List.of(), job),
                    FloatImageOps.scale(logits, inputLogitWeight));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        ImageState.CoarsePass pass = state.getFullImagePass();
        GrayF32 logits = ensemble.predictLogits(config.createInput(pass.prediction(), job), job);
        state.setFullImagePass(pass.withLogits(logits));
        String displayName = "Auto-context " + config.iteration;
        return (_, previous, _) -> previous.withLogits(displayName, logits);
    }

    @Override
    public void save(ModelArchive archive) {
        ensemble.save(archive, config.getArchiveKey());
    }
}

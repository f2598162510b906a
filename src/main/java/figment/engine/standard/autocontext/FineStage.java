package figment.engine.standard.autocontext;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostedTreeEnsemble;
import figment.engine.boosting.BoostingConfig;
import figment.engine.boosting.BoostingExample;
import figment.engine.boosting.BoostingInput;
import figment.engine.boosting.GradientBoostingTrainer;
import figment.engine.boosting.GradientBoostingTrainer.TrainingResult;
import figment.engine.boosting.QuantizedFeatureStack;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.AutoContextFeatures;
import figment.engine.features.EdgeFeatures;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ImageFeatures;
import figment.engine.features.OpponentColorImage;
import figment.engine.features.ScribbleMaps;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.ImageWithTarget;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * One auto-context iteration at the working resolution, which recovers thin structures. It reads the upsampled coarse
 * logits, local image features and the scribbles, and outputs the logits from which the MRF's unary potentials are computed.
 */
public final class FineStage implements PipelineStage {
    private static final String ARCHIVE_KEY = "close";

    /** The maximum offset, in working pixels, at which a tree reads a channel. */
    private static final int MAX_OFFSET = 8;

    /** Added to every logit, because IoU peaks at a probability threshold slightly below 0.5. */
    private static final float LOGIT_BIAS = 0.2f;

    /** The stage also runs on the ROI if that magnifies by at least this factor, and so resolves more detail. */
    private static final double MIN_ROI_ZOOM = 1.25;

    /** The weight of the ROI's logits against those of the whole image. */
    private static final float ROI_WEIGHT = 0.5f;

    /** The channels that change with the scribbles. They follow {@link ImageFeatures#LOCAL} in the stack. */
    private static final FeatureExtractor<ContextInput> CONTEXT_FEATURES = FeatureExtractor.<ContextInput>empty()
            .addAll(AutoContextFeatures.LOCAL, input -> AutoContextFeatures.Input.of(input.context, input.logits))
            .add(
                    "scribble.coverage.blur2",
                    input -> Channel.ofSignedRange(
                            FloatImageOps.blur(input.scribbles.computeSignedCoverage(), 2), 0.5f));

    private final Config config;
    private final BoostedTreeEnsemble ensemble;

    private FineStage(Config config, BoostedTreeEnsemble ensemble) {
        this.config = config;
        this.ensemble = ensemble;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param inputLogitWeight the factor on the coarse logits, to which the trees add a residual
     * @param sampleFraction the fraction of the samples to train on; each has four times the pixels of a coarse sample
     * @param scribbleInterval one training sample in this many has simulated scribbles
     */
    public record Config(BoostingConfig boosting, float inputLogitWeight, double sampleFraction, int scribbleInterval)
            implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(BoostingConfig.ofTreeCount(512), 0.7f, 0.5, 3);

        @Override
        public String id() {
            return "fine";
        }

        @Override
        public List<String> getChannelNames() {
            return FeatureExtractor.concatNames(
                    ImageFeatures.LOCAL.getChannelNames(), CONTEXT_FEATURES.getChannelNames());
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            Job job = context.job();
            job.reportProgress("Training the fine stage", 0);
            List<OutOfFoldSample> samples = state.getPositiveCoarseResults();
            List<TrainingState.ScribbleResult> scribbleResults = state.getScribbleResults();
            List<BoostingExample> examples = job.map((int) (samples.size() * sampleFraction), i -> {
                OutOfFoldSample sample = samples.get(i);
                if (i % scribbleInterval == scribbleInterval - 1) {
                    return createExample(
                            sample,
                            scribbleResults.get(i).logits(),
                            scribbleResults.get(i).scribbles());
                }
                return createExample(
                        sample,
                        sample.prediction().logits(),
                        ScribbleMaps.blank(sample.sample().grid().workingSize()));
            });
            TrainingResult result = GradientBoostingTrainer.train(examples, boosting, context);
            state.setFineResults(job.map(examples.size(), i -> {
                BoostingExample example = examples.get(i);
                return new TrainingState.FineResult(result.predictOutOfFoldLogits(example), example.target());
            }));
            return Optional.of(new FineStage(this, result.ensemble()));
        }

        private BoostingExample createExample(OutOfFoldSample sample, GrayF32 coarseLogits, ScribbleMaps scribbles) {
            ImageWithTarget rendered = sample.sample().renderWorking();
            OpponentColorImage colors = OpponentColorImage.of(rendered.image());
            ImageState.CoarsePass pass =
                    new ImageState.CoarsePass(colors, EdgeFeatures.of(colors), sample.prediction());
            BoostingInput input = createInput(Features.of(pass, Job.serial()), coarseLogits, scribbles, Job.serial());
            return BoostingExample.of(input, rendered.target(), sample.sample().fold());
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new FineStage(this, BoostedTreeEnsemble.load(archive, ARCHIVE_KEY, MAX_OFFSET));
        }

        private BoostingInput createInput(Features features, GrayF32 coarseLogits, ScribbleMaps scribbles, Job job) {
            ImageFeatureContext context = features.context;
            GrayF32 logits = scribbles.applyTo(FloatImageOps.resize(coarseLogits, context.width(), context.height()));
            List<Channel> channels = CONTEXT_FEATURES.extract(new ContextInput(context, logits, scribbles), job);
            return new BoostingInput(
                    features.stack.withChannels(channels), FloatImageOps.scale(logits, inputLogitWeight));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        Features features = Features.of(state.getFullImagePass(), job);
        ScribbleMaps noScribbles = ScribbleMaps.blank(state.getWorkingImage().size());
        GrayF32 baseline = predictLogits(features, state.getCoarseLogits(), noScribbles, job);
        // Computed once without scribbles, so that a scribble does not need a second pass on the ROI.
        GrayF32 roiResidual = state.getRoiPass()
                .filter(roi -> roi.transform().zoom() >= MIN_ROI_ZOOM)
                .map(roi -> computeRoiResidual(roi, baseline, noScribbles, job))
                .orElseGet(baseline::createSameShape);
        return (input, previous, predictionJob) -> {
            GrayF32 logits = input.hasScribbles()
                    ? predictLogits(features, previous.logits(), input.scribbles(), predictionJob)
                    : baseline;
            return previous.withLogits(
                    "Fine", input.scribbles().applyTo(addBiasAndResidual(logits, baseline, roiResidual)));
        };
    }

    private GrayF32 predictLogits(Features features, GrayF32 coarseLogits, ScribbleMaps scribbles, Job job) {
        return ensemble.predictLogits(config.createInput(features, coarseLogits, scribbles, job), job);
    }

    private GrayF32 computeRoiResidual(ImageState.RoiPass roi, GrayF32 baseline, ScribbleMaps noScribbles, Job job) {
        GrayF32 roiLogits = predictLogits(
                Features.of(roi.pass(), job), roi.pass().prediction().logits(), noScribbles, job);
        GrayF32 blended = roi.transform().blendInto(baseline, roiLogits, ROI_WEIGHT, logit -> logit);
        return FloatImageOps.weightedSum(blended, 1, baseline, -1);
    }

    /** The residual ignores the scribbles, so it fades out where they have moved {@code logits} from {@code baseline}. */
    private static GrayF32 addBiasAndResidual(GrayF32 logits, GrayF32 baseline, GrayF32 roiResidual) {
        GrayF32 result = logits.clone();
        for (int i = 0; i < result.data.length; i++) {
            float change = Math.abs(LogitMath.sigmoid(logits.data[i]) - LogitMath.sigmoid(baseline.data[i]));
            result.data[i] += LOGIT_BIAS + Math.max(0, 1 - 2 * change) * roiResidual.data[i];
        }
        return result;
    }

    @Override
    public void save(ModelArchive archive) {
        ensemble.save(archive, ARCHIVE_KEY);
    }

    /** The image channels at the working resolution, which are computed once per image. */
    private record Features(ImageFeatureContext context, QuantizedFeatureStack stack) {
        static Features of(ImageState.CoarsePass pass, Job job) {
            OpponentColorImage colors = pass.colors();
            List<Channel> channels =
                    ImageFeatures.LOCAL.extract(ImageFeatures.LocalInput.of(colors, pass.edges()), job);
            return new Features(
                    pass.prediction().features().context().withResolutionOf(colors),
                    new QuantizedFeatureStack(colors.width(), colors.height(), MAX_OFFSET).withChannels(channels));
        }
    }

    private record ContextInput(ImageFeatureContext context, GrayF32 logits, ScribbleMaps scribbles) {}
}

package figment.engine.standard.autocontext;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.TrainingContext;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.RoiTransform;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.AugmentedSample;
import figment.engine.training.ResampledExample;
import figment.image.Size;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * Test-time scale normalization. Crops a region of interest (ROI) in which the predicted object has the size that is
 * typical of the training set, reruns the preceding stages on the mirrored crop, and blends the result into the coarse
 * logits. This repeats until the ROI's scale converges. Classes with many instances per image have no ROI stage.
 */
public final class RoiStage implements PipelineStage {
    /** Subtracted from the logit of a pixel outside the ROI, on each pass. */
    private static final double OUTSIDE_PENALTY = 2;

    /** Pixels outside the ROI with at least this logit are not penalized, since they may belong to another instance. */
    private static final double MIN_EXEMPT_LOGIT = 3.5;

    private final Config config;
    private final ObjectScalePrior scalePrior;

    private RoiStage(Config config, ObjectScalePrior scalePrior) {
        this.config = config;
        this.scalePrior = scalePrior;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param roiWeight the weight of a pass's logits against the current ones, in [0, 1]
     */
    public record Config(int maxPassCount, float roiWeight) implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(3, 0.55f);

        @Override
        public String id() {
            return "roi";
        }

        @Override
        public List<String> getChannelNames() {
            return List.of();
        }

        @Override
        public double getTrainingCost() {
            return 0;
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            List<ResampledExample> examples = state.getSamples().stream()
                    .map(AugmentedSample::source)
                    .distinct()
                    .toList();
            return ObjectScalePrior.fit(examples).map(prior -> new RoiStage(this, prior));
        }

        @Override
        public boolean isStoredIn(ModelArchive archive) {
            return ObjectScalePrior.isStoredIn(archive);
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new RoiStage(this, ObjectScalePrior.load(archive));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        ImageState.RoiPass roiPass = runPasses(state, job);
        state.setRoiPass(roiPass);
        return (_, previous, _) -> previous.withLogits("ROI pass", roiPass.mergedLogits());
    }

    private ImageState.RoiPass runPasses(ImageState state, Job job) {
        Size workingSize = state.getWorkingImage().size();
        GrayF32 logits = state.getCoarseLogits();
        RoiTransform roi = scalePrior.selectRoi(logits, workingSize);
        for (int passCount = 1; ; passCount++) {
            ImageState.CoarsePass pass = state.runPrecedingStages(roi.extract(state.getImage()), job);
            logits = roi.blendInto(logits, pass.prediction().logits(), config.roiWeight, RoiStage::penalizeOutside);
            RoiTransform nextRoi = scalePrior.selectRoi(logits, workingSize);
            if (passCount >= config.maxPassCount || nextRoi.hasSimilarScale(roi))
                return new ImageState.RoiPass(roi, pass, logits);
            roi = nextRoi;
        }
    }

    private static double penalizeOutside(double logit) {
        return logit < MIN_EXEMPT_LOGIT ? logit - OUTSIDE_PENALTY : logit;
    }

    @Override
    public void save(ModelArchive archive) {
        scalePrior.save(archive);
    }
}

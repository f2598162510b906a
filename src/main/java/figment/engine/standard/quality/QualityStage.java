package figment.engine.standard.quality;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostingConfig;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.FeatureExtractor;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.CoarseFeatures;
import figment.engine.standard.pipeline.CoarsePrediction;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Estimates the IoU of the mask. If the training set has negative examples, the stage also clears the prediction for an
 * image that is classified as not containing the object. Any scribble overrides that classification.
 */
public final class QualityStage implements PipelineStage {
    /** Below 0.5, because a missed object costs the user more than a false positive. */
    private static final double MIN_PRESENCE_PROBABILITY = 0.3;

    /** The weight of the IoU between the full-image and ROI passes. The regressor is trained on single passes. */
    private static final double PASS_AGREEMENT_WEIGHT = 0.3;

    private final IouRegressor regressor;
    private final Optional<PresenceClassifier> classifier;

    private QualityStage(IouRegressor regressor, Optional<PresenceClassifier> classifier) {
        this.regressor = regressor;
        this.classifier = classifier;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param minPositiveCount the number of positive examples below which the stage is omitted
     * @param minNegativeCount the number of negative examples below which the presence classifier is omitted
     */
    public record Config(int minPositiveCount, int minNegativeCount, BoostingConfig presenceBoosting)
            implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(5, 2, BoostingConfig.ofTreeCount(384));

        @Override
        public String id() {
            return "quality";
        }

        @Override
        public List<String> getChannelNames() {
            return FeatureExtractor.concatNames(CoarseFeatures.CHANNEL_NAMES, QualityFeatures.NAMES);
        }

        /** Most training sets have no negative examples, and the regressor alone takes negligible time. */
        @Override
        public double getTrainingCost() {
            return 0.2;
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            List<TrainingState.FineResult> fineResults = state.getFineResults();
            List<OutOfFoldSample> positives = state.getPositiveCoarseResults().subList(0, fineResults.size());
            if (countExamples(positives.stream().filter(OutOfFoldSample::containsObject)) < minPositiveCount)
                return Optional.empty();
            context.job().reportProgress("Training the quality estimator", 0);
            IouRegressor regressor = IouRegressor.train(positives, fineResults);

            List<OutOfFoldSample> negatives = state.getNegativeCoarseResults();
            if (countExamples(negatives.stream()) < minNegativeCount)
                return Optional.of(new QualityStage(regressor, Optional.empty()));
            List<OutOfFoldSample> samples =
                    Stream.concat(positives.stream(), negatives.stream()).toList();
            PresenceClassifier classifier = PresenceClassifier.train(samples, presenceBoosting, context);
            return Optional.of(new QualityStage(regressor, Optional.of(classifier)));
        }

        private static long countExamples(Stream<OutOfFoldSample> samples) {
            return samples.map(sample -> sample.sample().source().id())
                    .distinct()
                    .count();
        }

        @Override
        public boolean isStoredIn(ModelArchive archive) {
            return IouRegressor.isStoredIn(archive);
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new QualityStage(IouRegressor.load(archive), PresenceClassifier.loadIfPresent(archive));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        CoarsePrediction fullImage = state.getFullImagePass().prediction();
        Optional<ImageState.RoiPass> roi = state.getRoiPass();
        List<CoarsePrediction> passes =
                roi.isPresent() ? List.of(fullImage, roi.get().pass().prediction()) : List.of(fullImage);
        Optional<Double> passAgreement = roi.map(pass -> computePassAgreement(fullImage.logits(), pass));
        double[] features = computeMeanFeatures(passes);
        double presence = predictPresence(passes, features, job);
        boolean isAbsent = classifier.isPresent() && presence < MIN_PRESENCE_PROBABILITY;

        return (input, previous, _) -> {
            if (isAbsent && !input.hasScribbles()) {
                GrayF32 background = previous.logits().createSameShape();
                Arrays.fill(background.data, -LogitMath.MAX_LOGIT);
                // An empty mask has an IoU of 1 if the object is absent, and of 0 otherwise.
                return previous.withLogits("Object absent", background).withExpectedIou(1 - presence);
            }
            double iou = regressor.predictIou(features, previous.logits());
            if (input.hasScribbles()) return previous.withExpectedIou(iou);
            return previous.withExpectedIou(
                    presence * (iou + PASS_AGREEMENT_WEIGHT * (passAgreement.orElse(iou) - iou)));
        };
    }

    private static double computePassAgreement(GrayF32 fullImageLogits, ImageState.RoiPass roi) {
        GrayF32 roiLogits = roi.transform()
                .blendInto(fullImageLogits, roi.pass().prediction().logits(), 1, _ -> -LogitMath.MAX_LOGIT);
        return QualityFeatures.computeSoftIou(
                LogitMath.toProbabilities(fullImageLogits), LogitMath.toProbabilities(roiLogits));
    }

    private static double[] computeMeanFeatures(List<CoarsePrediction> passes) {
        List<double[]> rows = passes.stream().map(QualityFeatures::compute).toList();
        double[] means = new double[QualityFeatures.COUNT];
        Arrays.setAll(means, k -> rows.stream().mapToDouble(row -> row[k]).sum() / rows.size());
        return means;
    }

    private double predictPresence(List<CoarsePrediction> passes, double[] features, Job job) {
        if (classifier.isEmpty()) return regressor.predictPresence(features);
        PresenceClassifier trained = classifier.get();
        return passes.stream()
                        .mapToDouble(pass -> trained.predictPresence(pass, job))
                        .sum()
                / passes.size();
    }

    @Override
    public void save(ModelArchive archive) {
        regressor.save(archive);
        classifier.ifPresent(trained -> trained.save(archive));
    }
}

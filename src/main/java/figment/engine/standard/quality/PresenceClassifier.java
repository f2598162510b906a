package figment.engine.standard.quality;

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
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Predicts the probability that an image contains the object. Boosted trees rescore the predicted foreground pixels,
 * trained on positive and negative images. A logistic regression combines their mean score with the {@link
 * QualityFeatures}. The trees do not contribute to the mask, where they would lower recall along the boundary.
 */
record PresenceClassifier(BoostedTreeEnsemble ensemble, LogisticRegression regression) {
    private static final String ENSEMBLE_KEY = "doubt";
    private static final String REGRESSION_KEY = "doubt.chance";
    private static final double L2_REGULARIZATION = 1;
    private static final int FEATURE_COUNT = QualityFeatures.COUNT + 2;

    /** Trains on {@code samples}, which must include both positive and negative ones. */
    static PresenceClassifier train(List<OutOfFoldSample> samples, BoostingConfig boosting, TrainingContext context) {
        Job job = context.job();
        List<BoostingExample> examples = job.map(samples.size(), i -> {
            OutOfFoldSample sample = samples.get(i);
            GrayF32 samplingWeights =
                    LogitMath.toProbabilities(sample.prediction().logits());
            return new BoostingExample(
                    createInput(sample.prediction(), Job.serial()),
                    sample.target(),
                    samplingWeights,
                    sample.sample().fold());
        });
        TrainingResult result = GradientBoostingTrainer.train(examples, boosting, context);
        List<double[]> features = job.map(
                samples.size(),
                i -> computeFeatures(samples.get(i).prediction(), result.predictOutOfFoldLogits(examples.get(i))));
        double[] labels = samples.stream()
                .mapToDouble(sample -> sample.containsObject() ? 1 : 0)
                .toArray();
        return new PresenceClassifier(result.ensemble(), LogisticRegression.fit(features, labels, L2_REGULARIZATION));
    }

    private static BoostingInput createInput(CoarsePrediction prediction, Job job) {
        GrayF32 logits = prediction.logits();
        return new BoostingInput(prediction.features().createStack(logits, List.of(), job), logits.createSameShape());
    }

    /** Appends the mean rescored logit and probability over the predicted foreground to the quality features. */
    private static double[] computeFeatures(CoarsePrediction prediction, GrayF32 rescoredLogits) {
        GrayF32 foreground = LogitMath.toProbabilities(prediction.logits());
        float area = FloatImageOps.sum(foreground) + 1;
        DoubleStream meanScores = DoubleStream.of(
                FloatImageOps.sum(FloatImageOps.multiply(foreground, rescoredLogits)) / area,
                FloatImageOps.sum(FloatImageOps.multiply(foreground, LogitMath.toProbabilities(rescoredLogits)))
                        / area);
        return DoubleStream.concat(Arrays.stream(QualityFeatures.compute(prediction)), meanScores)
                .toArray();
    }

    double predictPresence(CoarsePrediction prediction, Job job) {
        return regression.predict(
                computeFeatures(prediction, ensemble.predictLogits(createInput(prediction, job), job)));
    }

    void save(ModelArchive archive) {
        ensemble.save(archive, ENSEMBLE_KEY);
        regression.save(archive, REGRESSION_KEY);
    }

    static Optional<PresenceClassifier> loadIfPresent(ModelArchive archive) {
        if (!archive.containsArray(REGRESSION_KEY)) return Optional.empty();
        return Optional.of(new PresenceClassifier(
                BoostedTreeEnsemble.load(archive, ENSEMBLE_KEY, CoarseFeatures.MAX_OFFSET),
                LogisticRegression.load(archive, REGRESSION_KEY, FEATURE_COUNT)));
    }
}

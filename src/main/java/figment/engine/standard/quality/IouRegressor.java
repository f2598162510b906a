package figment.engine.standard.quality;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.TrainingState;
import figment.image.Agreement;
import figment.image.Size;
import figment.image.ops.LogitMath;
import figment.image.ops.UpsampledPlane;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Predicts a mask's IoU by logistic regression on two inputs: the self-estimated IoU of the final logits, and the sum of
 * the z-scores of the {@link QualityFeatures}. The z-scores have equal weights, because weights fitted to positive
 * examples alone fail to detect images without the object.
 *
 * @param statistics the training mean of each quality feature, followed by the standard deviation of each
 */
record IouRegressor(float[] statistics, LogisticRegression regression) {
    private static final String STATISTICS_KEY = "grade.norms";
    private static final String REGRESSION_KEY = "grade.iou";
    private static final int INPUT_COUNT = 2;

    /** A lower value favors the self-estimated IoU, which ranks masks better but is overconfident on negative images. */
    private static final double L2_REGULARIZATION = 8;

    private static final float MIN_STANDARD_DEVIATION = 0.02f;

    /** The sum of z-scores at which the presence probability is 0.5. */
    private static final double PRESENCE_THRESHOLD = -10;

    private static final double Z_SCORE_PER_LOGIT = 3;

    /** Fits to the coarse and fine out-of-fold predictions of the same samples. */
    static IouRegressor train(List<OutOfFoldSample> samples, List<TrainingState.FineResult> fineResults) {
        List<double[]> features = samples.stream()
                .map(sample -> QualityFeatures.compute(sample.prediction()))
                .toList();
        float[] statistics = new float[2 * QualityFeatures.COUNT];
        for (int k = 0; k < QualityFeatures.COUNT; k++) {
            int column = k;
            double mean =
                    features.stream().mapToDouble(row -> row[column]).average().orElseThrow();
            double variance = features.stream()
                    .mapToDouble(row -> Math.pow(row[column] - mean, 2))
                    .average()
                    .orElseThrow();
            statistics[k] = (float) mean;
            statistics[QualityFeatures.COUNT + k] = (float) Math.sqrt(variance);
        }
        List<double[]> inputs = IntStream.range(0, fineResults.size())
                .mapToObj(i -> createInput(
                        statistics, features.get(i), fineResults.get(i).logits()))
                .toList();
        double[] ious =
                fineResults.stream().mapToDouble(IouRegressor::computeIou).toArray();
        return new IouRegressor(statistics, LogisticRegression.fit(inputs, ious, L2_REGULARIZATION));
    }

    private static double computeIou(TrainingState.FineResult result) {
        Size size = new Size(result.target().width, result.target().height);
        return Agreement.computeIou(
                new UpsampledPlane(LogitMath.toProbabilities(result.logits()), size),
                new UpsampledPlane(result.target(), size));
    }

    private static double[] createInput(float[] statistics, double[] features, GrayF32 logits) {
        return new double[] {QualityFeatures.computeSelfEstimatedIou(logits), sumZScores(statistics, features)};
    }

    private static double sumZScores(float[] statistics, double[] features) {
        double sum = 0;
        for (int k = 0; k < QualityFeatures.COUNT; k++)
            sum += (features[k] - statistics[k])
                    / Math.max(statistics[QualityFeatures.COUNT + k], MIN_STANDARD_DEVIATION);
        return sum;
    }

    /** Returns the expected IoU of the fine {@code logits}, given that the object is present. */
    double predictIou(double[] features, GrayF32 logits) {
        return regression.predict(createInput(statistics, features, logits));
    }

    /** Returns an outlier-based presence probability, for a model without a {@link PresenceClassifier}. */
    double predictPresence(double[] features) {
        return LogitMath.sigmoid((float) ((sumZScores(statistics, features) - PRESENCE_THRESHOLD) / Z_SCORE_PER_LOGIT));
    }

    void save(ModelArchive archive) {
        archive.put(STATISTICS_KEY, statistics);
        regression.save(archive, REGRESSION_KEY);
    }

    static boolean isStoredIn(ModelArchive archive) {
        return archive.containsArray(REGRESSION_KEY);
    }

    static IouRegressor load(ModelArchive archive) {
        return new IouRegressor(
                archive.getFloats(STATISTICS_KEY, 2L * QualityFeatures.COUNT),
                LogisticRegression.load(archive, REGRESSION_KEY, INPUT_COUNT));
    }
}

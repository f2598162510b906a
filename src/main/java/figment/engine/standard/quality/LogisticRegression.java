package figment.engine.standard.quality;

import figment.engine.serialization.ModelArchive;
import figment.image.ops.LogitMath;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/** L2-regularized logistic regression on a few features, with soft targets in [0, 1]. */
final class LogisticRegression {
    private static final int NEWTON_ITERATIONS = 12;

    /** One weight per feature, followed by the intercept. */
    private final float[] weights;

    private LogisticRegression(float[] weights) {
        this.weights = weights;
    }

    /**
     * Fits by Newton's method. Each weight's penalty is proportional to its feature's variance, so the fit is
     * independent of feature scale.
     */
    static LogisticRegression fit(List<double[]> inputs, double[] targets, double l2Regularization) {
        int featureCount = inputs.getFirst().length;
        SimpleMatrix rows =
                new SimpleMatrix(inputs.toArray(double[][]::new)).concatColumns(SimpleMatrix.ones(targets.length, 1));
        SimpleMatrix ridge = SimpleMatrix.identity(featureCount + 1).scale(1e-4);
        for (int k = 0; k < featureCount; k++) {
            SimpleMatrix centered = rows.getColumn(k).minus(rows.getColumn(k).elementSum() / targets.length);
            ridge.set(k, k, ridge.get(k, k) + l2Regularization * centered.dot(centered) / targets.length);
        }
        SimpleMatrix weights = new SimpleMatrix(featureCount + 1, 1);
        for (int iteration = 0; iteration < NEWTON_ITERATIONS; iteration++) {
            SimpleMatrix gradient = ridge.mult(weights);
            SimpleMatrix hessian = ridge;
            for (int i = 0; i < targets.length; i++) {
                SimpleMatrix row = rows.getRow(i);
                double prediction = LogitMath.sigmoid((float) row.dot(weights));
                gradient = gradient.plus(prediction - targets[i], row.transpose());
                hessian = hessian.plus(
                        prediction * (1 - prediction), row.transpose().mult(row));
            }
            weights = weights.minus(hessian.solve(gradient));
        }
        float[] coefficients = new float[featureCount + 1];
        for (int k = 0; k <= featureCount; k++) coefficients[k] = (float) weights.get(k);
        return new LogisticRegression(coefficients);
    }

    double predict(double[] input) {
        double sum = weights[input.length];
        for (int k = 0; k < input.length; k++) sum += weights[k] * input[k];
        return LogitMath.sigmoid((float) sum);
    }

    void save(ModelArchive archive, String name) {
        archive.put(name, weights);
    }

    static LogisticRegression load(ModelArchive archive, String name, int featureCount) {
        return new LogisticRegression(archive.getFloats(name, featureCount + 1L));
    }
}

package figment.engine.standard.fragment;

import figment.engine.clustering.KMeans;
import figment.kernel.Matrix;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;

/**
 * Fits the linear projection from window descriptors to search keys. It concatenates the leading principal components
 * with the directions of a reduced-rank ridge regression from descriptor to mask. Each of the two groups is scaled to a
 * total variance of 1.
 */
final class DescriptorProjection {
    static final int KEY_LENGTH = 48;
    private static final int PREDICTIVE_COMPONENT_COUNT = 12;
    private static final double RIDGE = 0.5;

    private DescriptorProjection() {}

    /** Returns the projection matrix: one column per key component, with a final bias row that centers the keys. */
    static Matrix fit(List<float[]> descriptors, List<float[]> masks) {
        Matrix centered = toCenteredColumns(descriptors);
        SimpleMatrix covariance = computeCovariance(centered, centered);
        SimpleMatrix crossCovariance = computeCovariance(centered, toCenteredColumns(masks));
        int length = covariance.getNumRows();
        double ridge = RIDGE * covariance.trace() / length + 1e-9;
        SimpleMatrix regression =
                covariance.plus(SimpleMatrix.identity(length).scale(ridge)).solve(crossCovariance);
        SimpleMatrix predictive = regression.mult(computeLeadingEigenvectors(
                regression.transpose().mult(covariance).mult(regression), PREDICTIVE_COMPONENT_COUNT));
        SimpleMatrix components = scaleToUnitVariance(
                        computeLeadingEigenvectors(covariance, KEY_LENGTH - PREDICTIVE_COMPONENT_COUNT), covariance)
                .concatColumns(scaleToUnitVariance(predictive, covariance));
        Matrix directions = new Matrix(length + 1, KEY_LENGTH);
        float[] mean = computeMean(descriptors);
        for (int row = 0; row < length; row++) {
            for (int k = 0; k < KEY_LENGTH; k++) {
                directions.set(row, k, (float) components.get(row, k));
                directions.set(length, k, directions.get(length, k) - mean[row] * directions.get(row, k));
            }
        }
        return directions;
    }

    private static float[] computeMean(List<float[]> points) {
        return KMeans.computeCentroids(points, new int[points.size()]).getFirst();
    }

    private static Matrix toCenteredColumns(List<float[]> points) {
        float[] mean = computeMean(points);
        Matrix centered = KMeans.toColumnMatrix(points);
        for (int row = 0; row < mean.length; row++) {
            for (int i = 0; i < points.size(); i++) centered.set(row, i, centered.get(row, i) - mean[row]);
        }
        return centered;
    }

    private static SimpleMatrix computeCovariance(Matrix first, Matrix second) {
        Matrix transposed = new Matrix(/* rows= */ second.columns(), /* columns= */ second.rows());
        for (int row = 0; row < second.rows(); row++) {
            for (int i = 0; i < second.columns(); i++) transposed.set(i, row, second.get(row, i));
        }
        Matrix product = first.multiply(transposed);
        SimpleMatrix covariance = new SimpleMatrix(product.rows(), product.columns());
        for (int row = 0; row < product.rows(); row++) {
            for (int k = 0; k < product.columns(); k++) covariance.set(row, k, product.get(row, k) / first.columns());
        }
        return covariance;
    }

    /** Returns the {@code count} eigenvectors with the largest eigenvalues, as columns. */
    private static SimpleMatrix computeLeadingEigenvectors(SimpleMatrix symmetric, int count) {
        int length = symmetric.getNumRows();
        var eigen = DecompositionFactory_DDRM.eig(length, true, true);
        DMatrixRMaj copy = symmetric.getDDRM().copy();
        if (!eigen.decompose(copy)) return SimpleMatrix.identity(length).cols(0, count);
        SimpleMatrix columns = new SimpleMatrix(length, count);
        List<Integer> order = IntStream.range(0, length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
                .toList();
        for (int i = 0; i < count; i++)
            columns.insertIntoThis(0, i, SimpleMatrix.wrap(eigen.getEigenVector(order.get(i))));
        return columns;
    }

    private static SimpleMatrix scaleToUnitVariance(SimpleMatrix directions, SimpleMatrix covariance) {
        double totalVariance =
                directions.transpose().mult(covariance).mult(directions).trace();
        return directions.scale(Math.sqrt(1 / (totalVariance + 1e-9)));
    }
}

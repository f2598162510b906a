package figment.engine.clustering;

import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/** Lloyd's k-means (Shotton 2004, algorithm 2). It runs after every stroke, so assignment uses a matrix product. */
public final class KMeans {
    private KMeans() {}

    /**
     * Returns the cluster index of each point. The initial centroids are random points, and some clusters may be empty.
     */
    public static int[] cluster(List<float[]> points, int clusterCount, int maxIterations, RandomGenerator random) {
        Matrix columns = toColumnMatrix(points);
        List<float[]> shuffled = new ArrayList<>(points);
        Collections.shuffle(shuffled, random);
        int[] assignments = assignToNearest(shuffled.subList(0, Math.min(clusterCount, points.size())), columns);
        for (int iteration = 1; iteration < maxIterations; iteration++) {
            int[] nextAssignments = assignToNearest(computeCentroids(points, assignments), columns);
            if (Arrays.equals(nextAssignments, assignments)) break;
            assignments = nextAssignments;
        }
        return assignments;
    }

    /** Returns the centroid of each non-empty cluster, in cluster order. */
    public static List<float[]> computeCentroids(List<float[]> points, int[] assignments) {
        int clusterCount = Arrays.stream(assignments).max().orElse(-1) + 1;
        float[][] sums = new float[clusterCount][points.getFirst().length];
        int[] sizes = new int[clusterCount];
        for (int i = 0; i < assignments.length; i++) {
            float[] point = points.get(i);
            float[] sum = sums[assignments[i]];
            for (int k = 0; k < sum.length; k++) sum[k] += point[k];
            sizes[assignments[i]]++;
        }
        List<float[]> centroids = new ArrayList<>();
        for (int cluster = 0; cluster < clusterCount; cluster++) {
            if (sizes[cluster] == 0) continue;
            for (int k = 0; k < sums[cluster].length; k++) sums[cluster][k] /= sizes[cluster];
            centroids.add(sums[cluster]);
        }
        return centroids;
    }

    public static Matrix toColumnMatrix(List<float[]> points) {
        Matrix columns = new Matrix(points.getFirst().length, points.size());
        for (int i = 0; i < points.size(); i++) columns.setColumn(i, points.get(i));
        return columns;
    }

    public static Matrix toRowMatrix(List<float[]> points) {
        Matrix rows = new Matrix(points.size(), points.getFirst().length);
        for (int i = 0; i < points.size(); i++) rows.setRow(i, points.get(i));
        return rows;
    }

    /** Returns the index of the nearest centroid for each column of {@code columns}. */
    public static int[] assignToNearest(List<float[]> centroids, Matrix columns) {
        Matrix rows = toRowMatrix(centroids);
        return Arrays.copyOf(
                ComputeKernels.PREFERRED
                        .findColumnMaxima(rows.multiply(columns), computeDistanceBiases(rows))
                        .rows(),
                columns.columns());
    }

    /**
     * Returns {@code -|row|² / 2} for each row. With this bias, the nearest row has the largest dot product with a
     * point.
     */
    public static float[] computeDistanceBiases(Matrix rows) {
        float[] bias = new float[rows.rows()];
        for (int row = 0; row < bias.length; row++) {
            for (int k = 0; k < rows.columns(); k++) bias[row] -= rows.get(row, k) * rows.get(row, k) / 2;
        }
        return bias;
    }
}

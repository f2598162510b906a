package figment.engine.features;

import boofcv.struct.image.GrayF32;
import figment.engine.clustering.KMeans;
import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A k-means quantization of one image's colors. It supports color histograms and a bilateral filter over the cluster
 * indices.
 */
public final class ColorQuantization {
    private static final int CLUSTER_COUNT = 64;
    private static final int SAMPLE_COUNT = 768;
    private static final int KMEANS_ITERATIONS = 4;
    private static final int BATCH_SIZE = 128;

    /** Chroma has more weight than lightness, which varies with shading. */
    private static final float[] CHANNEL_WEIGHTS = {1, 1.5f, 1.5f};

    private final List<float[]> centers;
    private final int width;
    private final int height;
    private final byte[] clusterIndices;

    private ColorQuantization(List<float[]> centers, OpponentColorImage colors) {
        this.centers = centers;
        width = colors.width();
        height = colors.height();
        clusterIndices = new byte[width * height];
        Matrix rows = KMeans.toRowMatrix(centers);
        float[] centerBiases = KMeans.computeDistanceBiases(rows);
        Matrix columns = new Matrix(3, BATCH_SIZE);
        Matrix products = new Matrix(centers.size(), BATCH_SIZE);
        for (int start = 0; start < clusterIndices.length; start += BATCH_SIZE) {
            int count = Math.min(BATCH_SIZE, clusterIndices.length - start);
            for (int channel = 0; channel < 3; channel++) {
                float[] values = colors.channels().get(channel).data;
                for (int i = 0; i < count; i++) columns.set(channel, i, values[start + i] * CHANNEL_WEIGHTS[channel]);
            }
            ComputeKernels.PREFERRED.multiply(rows, columns, products);
            int[] nearest = ComputeKernels.PREFERRED
                    .findColumnMaxima(products, centerBiases)
                    .rows();
            for (int i = 0; i < count; i++) clusterIndices[start + i] = (byte) nearest[i];
        }
    }

    public static ColorQuantization of(OpponentColorImage colors) {
        SplittableRandom random = new SplittableRandom(0);
        List<float[]> samples = new ArrayList<>();
        while (samples.size() < SAMPLE_COUNT) {
            int pixel = random.nextInt(colors.width() * colors.height());
            float[] sample = new float[3];
            for (int channel = 0; channel < 3; channel++)
                sample[channel] = colors.channels().get(channel).data[pixel] * CHANNEL_WEIGHTS[channel];
            samples.add(sample);
        }
        return new ColorQuantization(
                KMeans.computeCentroids(samples, KMeans.cluster(samples, CLUSTER_COUNT, KMEANS_ITERATIONS, random)),
                colors);
    }

    /** Assigns the pixels of {@code colors}, the same image at another resolution, to the same cluster centers. */
    public ColorQuantization applyTo(OpponentColorImage colors) {
        return new ColorQuantization(centers, colors);
    }

    /**
     * Returns each pixel's foreground posterior under equal priors, from two color histograms whose per-pixel weights
     * are {@code foreground} and {@code background}.
     */
    public GrayF32 computeForegroundPosterior(GrayF32 foreground, GrayF32 background) {
        float[] foregroundHistogram = computeHistogram(foreground);
        float[] backgroundHistogram = computeHistogram(background);
        GrayF32 result = new GrayF32(width, height);
        for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++)
            foregroundHistogram[cluster] /= foregroundHistogram[cluster] + backgroundHistogram[cluster];
        for (int i = 0; i < clusterIndices.length; i++) result.data[i] = foregroundHistogram[clusterIndices[i]];
        return result;
    }

    private float[] computeHistogram(GrayF32 weights) {
        float[] counts = new float[CLUSTER_COUNT];
        for (int i = 0; i < clusterIndices.length; i++) counts[clusterIndices[i]] += weights.data[i];
        float total = 1e-6f;
        for (float count : counts) total += count;
        for (int cluster = 0; cluster < CLUSTER_COUNT; cluster++)
            counts[cluster] = counts[cluster] / total + 0.01f / CLUSTER_COUNT;
        return counts;
    }

    /**
     * Returns the weighted mean of {@code map} over nearby pixels of the same color cluster, computed on a bilateral
     * grid. The result tends to 0.5 where those pixels have no weight.
     *
     * @param spacingX the horizontal grid spacing in pixels, which approximates the filter radius
     * @param spacingY the vertical grid spacing in pixels
     */
    public GrayF32 filterBilateral(GrayF32 map, GrayF32 weights, int spacingX, int spacingY) {
        int columns = Math.ceilDiv(width, spacingX) + 2;
        int rows = Math.ceilDiv(height, spacingY) + 2;
        int[] columnOffsets = new int[width];
        for (int x = 0; x < width; x++) columnOffsets[x] = (x / spacingX + 1) * CLUSTER_COUNT;
        float[] sums = new float[columns * rows * CLUSTER_COUNT];
        float[] weightSums = new float[sums.length];
        for (int y = 0; y < height; y++) {
            int row = (y / spacingY + 1) * columns * CLUSTER_COUNT;
            for (int x = 0, i = y * width; x < width; x++, i++) {
                int gridIndex = row + columnOffsets[x] + clusterIndices[i];
                sums[gridIndex] += map.data[i] * weights.data[i];
                weightSums[gridIndex] += weights.data[i];
            }
        }
        sums = blurGrid(sums, columns);
        weightSums = blurGrid(weightSums, columns);
        float priorWeight = spacingX * spacingY * 0.001f;
        for (int i = 0; i < sums.length; i++) sums[i] = (sums[i] + priorWeight / 2) / (weightSums[i] + priorWeight);
        return sliceGrid(sums, columns, spacingX, spacingY);
    }

    private static float[] blurGrid(float[] grid, int columns) {
        float[] scratch = new float[grid.length];
        int row = columns * CLUSTER_COUNT;
        ComputeKernels.PREFERRED.smooth(
                grid, 0, CLUSTER_COUNT, 2 * CLUSTER_COUNT, scratch, grid.length - 2 * CLUSTER_COUNT);
        ComputeKernels.PREFERRED.smooth(scratch, 0, row, 2 * row, grid, grid.length - 2 * row);
        System.arraycopy(grid, row, grid, 0, row);
        System.arraycopy(grid, grid.length - 2 * row, grid, grid.length - row, row);
        return grid;
    }

    private GrayF32 sliceGrid(float[] grid, int columns, int spacingX, int spacingY) {
        GrayF32 result = new GrayF32(width, height);
        int[] leftOffsets = new int[width];
        float[] fractionsX = new float[width];
        for (int x = 0; x < width; x++) {
            float gridPosition = (x + 0.5f) / spacingX + 0.5f;
            leftOffsets[x] = CLUSTER_COUNT * (int) gridPosition;
            fractionsX[x] = gridPosition - (int) gridPosition;
        }
        int row = columns * CLUSTER_COUNT;
        for (int y = 0; y < height; y++) {
            float gridPosition = (y + 0.5f) / spacingY + 0.5f;
            float fractionY = gridPosition - (int) gridPosition;
            for (int x = 0, i = y * width, top = row * (int) gridPosition; x < width; x++, i++) {
                int gridIndex = top + leftOffsets[x] + clusterIndices[i];
                float upper = grid[gridIndex] + fractionsX[x] * (grid[gridIndex + CLUSTER_COUNT] - grid[gridIndex]);
                float lower = grid[gridIndex + row]
                        + fractionsX[x] * (grid[gridIndex + row + CLUSTER_COUNT] - grid[gridIndex + row]);
                result.data[i] = upper + fractionY * (lower - upper);
            }
        }
        return result;
    }
}

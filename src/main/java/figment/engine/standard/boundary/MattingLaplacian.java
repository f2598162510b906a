package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.image.Photo;
import figment.job.Job;
import java.util.Arrays;
import org.ejml.data.DMatrix3;
import org.ejml.data.DMatrix3x3;
import org.ejml.dense.fixed.CommonOps_DDF3;

/**
 * The matting Laplacian over 3×3 windows (Levin, Lischinski and Weiss 2008, a closed-form solution to natural image
 * matting), which favors an alpha that is locally linear in color. Only unknown pixels have rows; the others are fixed.
 */
final class MattingLaplacian {
    /**
     * Added to the diagonal of each window's color covariance, in squared 8-bit levels, so that noise is not treated as
     * an edge.
     */
    private static final float REGULARIZATION = 0.05f;

    private static final int ITERATION_COUNT = 60;

    /** Each row has entries for a 5×5 neighborhood. */
    private static final int STENCIL_SIZE = 5;

    private final Photo image;
    private final int width;
    private final int[] unknownPixels;
    private final int[] rowIndices;
    private final float[] entries;

    /** {@code unknownPixels} holds row-major pixel indices. */
    MattingLaplacian(Photo image, int[] unknownPixels, Job job) {
        this.image = image;
        this.unknownPixels = unknownPixels;
        width = image.size().width();
        rowIndices = new int[image.size().area()];
        Arrays.fill(rowIndices, -1);
        for (int row = 0; row < unknownPixels.length; row++) rowIndices[unknownPixels[row]] = row;
        entries = new float[STENCIL_SIZE * STENCIL_SIZE * unknownPixels.length];
        int[] window = new int[9];
        for (int y = 1; y < image.size().height() - 1; y++) {
            job.checkpoint();
            for (int x = 1; x < width - 1; x++) {
                boolean containsUnknown = false;
                for (int i = 0; i < 9; i++) {
                    window[i] = (y - 1 + i / 3) * width + x - 1 + i % 3;
                    containsUnknown |= rowIndices[window[i]] >= 0;
                }
                if (containsUnknown) addWindow(window);
            }
        }
    }

    private void addWindow(int[] window) {
        DMatrix3[] colors = new DMatrix3[9];
        DMatrix3 mean = new DMatrix3();
        for (int i = 0; i < 9; i++) {
            int rgb = image.pixels()[window[i]];
            colors[i] = new DMatrix3(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
            CommonOps_DDF3.addEquals(mean, colors[i]);
        }
        CommonOps_DDF3.divide(mean, 9);
        DMatrix3x3 inverse = new DMatrix3x3(REGULARIZATION, 0, 0, 0, REGULARIZATION, 0, 0, 0, REGULARIZATION);
        for (DMatrix3 color : colors) {
            CommonOps_DDF3.subtractEquals(color, mean);
            CommonOps_DDF3.multAddOuter(1, inverse, 1.0 / 9, color, color, inverse);
        }
        CommonOps_DDF3.invert(inverse, inverse);
        DMatrix3 whitened = new DMatrix3();
        for (int i = 0; i < 9; i++) {
            if (rowIndices[window[i]] < 0) continue;
            CommonOps_DDF3.mult(inverse, colors[i], whitened);
            int corner = rowIndices[window[i]] * STENCIL_SIZE * STENCIL_SIZE + (2 - i / 3) * STENCIL_SIZE + 2 - i % 3;
            for (int j = 0; j < 9; j++) {
                double affinity = (1 + CommonOps_DDF3.dot(whitened, colors[j])) / 9;
                entries[corner + j / 3 * STENCIL_SIZE + j % 3] += (float) ((i == j ? 1 : 0) - affinity);
            }
        }
    }

    /**
     * Solves for the unknown pixels of {@code alpha} in place, by conjugate gradients. {@code dataWeights}, which must
     * be positive, penalize changes from the initial values.
     */
    void smooth(GrayF32 alpha, GrayF32 dataWeights, Job job) {
        float[] residual = new float[unknownPixels.length];
        float[] product = new float[unknownPixels.length];
        int margin = 2 * width + 2;
        float[] direction = new float[margin + alpha.data.length + margin];
        System.arraycopy(alpha.data, 0, direction, margin, alpha.data.length);
        for (int row = 0; row < unknownPixels.length; row++) residual[row] = -multiplyRow(row, direction);
        Arrays.fill(direction, 0);
        double previousSquaredNorm = Double.POSITIVE_INFINITY;
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            double squaredNorm = 0;
            for (float value : residual) squaredNorm += value * value;
            if (squaredNorm < 1e-9) break;
            for (int row = 0; row < unknownPixels.length; row++) {
                int index = margin + unknownPixels[row];
                direction[index] = residual[row] + (float) (squaredNorm / previousSquaredNorm) * direction[index];
            }
            previousSquaredNorm = squaredNorm;
            job.forRanges(unknownPixels.length, 8192, (from, to) -> {
                for (int row = from; row < to; row++) {
                    product[row] = multiplyRow(row, direction)
                            + dataWeights.data[unknownPixels[row]] * direction[margin + unknownPixels[row]];
                }
            });
            double curvature = 0;
            for (int row = 0; row < unknownPixels.length; row++)
                curvature += product[row] * direction[margin + unknownPixels[row]];
            float step = (float) (squaredNorm / curvature);
            for (int row = 0; row < unknownPixels.length; row++) {
                alpha.data[unknownPixels[row]] += step * direction[margin + unknownPixels[row]];
                residual[row] -= step * product[row];
            }
        }
    }

    /**
     * Returns the product of one row with {@code values}, which is padded by two rows and two pixels at each end.
     * Entries outside the image are zero, so the padding's content is irrelevant.
     */
    private float multiplyRow(int row, float[] values) {
        float sum = 0;
        for (int y = 0, entry = row * STENCIL_SIZE * STENCIL_SIZE, index = unknownPixels[row];
                y < STENCIL_SIZE;
                y++, entry += STENCIL_SIZE, index += width) {
            float rowSum = 0;
            for (int x = 0; x < STENCIL_SIZE; x++) rowSum += entries[entry + x] * values[index + x];
            sum += rowSum;
        }
        return sum;
    }
}

package figment.engine.shotton;

import figment.engine.clustering.KMeans;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.ops.PatchExtractor;
import figment.kernel.ComputeKernels;
import figment.kernel.Matrix;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes the masked distance between appearance patches and every grid cell, for every shift of a shape (Shotton
 * 2004, equations 4.11 and 4.12). Each weighted sum of a {@link PatchDistanceMetric} is a matrix product with one
 * column per cell.
 */
final class PatchMatcher {
    private final CellGeometry geometry;
    private final ColorSpace colorSpace;
    private final PatchDistanceMetric metric;
    private final int cellArea;

    /** Image values, with one row per channel and cell pixel, and one column per cell. */
    private final Matrix observed;

    /** Image values summed over channels, with one row per cell pixel. */
    private final Matrix observedSums;

    /** Squared image values summed over channels, with one row per cell pixel. */
    private final Matrix observedSquares;

    PatchMatcher(Photo image, CellGrid grid, CellGeometry geometry, ColorSpace colorSpace, PatchDistanceMetric metric) {
        this.geometry = geometry;
        this.colorSpace = colorSpace;
        this.metric = metric;
        cellArea = geometry.cellArea();
        observed = KMeans.toColumnMatrix(IntStream.range(0, grid.cellCount())
                .mapToObj(cell ->
                        PatchExtractor.extract(image, grid.getLeft(cell), grid.getTop(cell), geometry.cellSize()))
                .map(patch -> colorSpace.convert(patch).values())
                .toList());
        observedSums = new Matrix(cellArea, grid.cellCount());
        observedSquares = new Matrix(cellArea, grid.cellCount());
        int length = cellArea * observed.stride();
        for (int start = 0; start < colorSpace.channelCount() * length; start += length) {
            for (int i = 0; i < length; i++) {
                float value = observed.values()[start + i];
                observedSums.values()[i] += value;
                observedSquares.values()[i] += value * value;
            }
        }
    }

    /** Precomputes the image products of a bordered patch that does not shift with the shape. */
    PrecomputedPatch precompute(Patch bordered) {
        float[] values = colorSpace.convert(geometry.removeBorder(bordered)).values();
        Matrix products = new Matrix(cellArea, observed.columns());
        int stride = observed.stride();
        for (int row = 0; row < values.length; row++) {
            for (int cell = 0, to = row % cellArea * stride; cell < stride; cell++) {
                products.values()[to + cell] += values[row] * observed.values()[row * stride + cell];
            }
        }
        return new PrecomputedPatch(values, products);
    }

    /** A patch without its border, and its product with the image for each cell pixel (row) and cell (column). */
    record PrecomputedPatch(float[] values, Matrix products) {}

    /** The object or background region of one shape, as pixel weights with one row per shift. */
    final class ShapeRegion {
        private final Matrix weights;
        private final Matrix squares;
        private final Matrix sums;
        private final Matrix crossProducts;

        ShapeRegion(Matrix weights) {
            this.weights = weights;
            squares = weights.multiply(observedSquares);
            sums = metric == PatchDistanceMetric.NCC ? weights.multiply(observedSums) : squares;
            crossProducts = new Matrix(weights.rows(), observed.columns());
        }

        BestPatchMatches createEmptyMatches() {
            return new BestPatchMatches(crossProducts);
        }

        /** Updates {@code best} with patches that do not shift, indexed from {@code firstIndex}. */
        void matchStationaryPatches(List<PrecomputedPatch> patches, int firstIndex, BestPatchMatches best) {
            for (int i = 0; i < patches.size(); i++) {
                ComputeKernels.PREFERRED.multiply(weights, patches.get(i).products, crossProducts);
                for (int row = 0; row < weights.rows(); row++)
                    updateMatches(row, patches.get(i).values, firstIndex + i, best);
            }
        }

        /** Updates {@code best} with shape-sized patches that shift with the shape, indexed from zero. */
        void matchShiftingPatches(List<Patch> patches, BestPatchMatches best) {
            Matrix weighted = new Matrix(weights.rows(), observed.rows());
            float[][] windows = new float[weights.rows()][];
            for (int i = 0; i < patches.size(); i++) {
                Patch patch = colorSpace.convert(patches.get(i));
                for (int row = 0; row < windows.length; row++) {
                    windows[row] =
                            geometry.cropCell(patch, geometry.getShift(row)).values();
                    for (int start = 0; start < windows[row].length; start += cellArea) {
                        for (int k = 0; k < cellArea; k++)
                            weighted.set(row, start + k, windows[row][start + k] * weights.get(row, k));
                    }
                }
                ComputeKernels.PREFERRED.multiply(weighted, observed, crossProducts);
                for (int row = 0; row < windows.length; row++) updateMatches(row, windows[row], i, best);
            }
        }

        /**
         * The cost is the distance times the region's fraction of the cell, so object and background costs add
         * (equation C.19).
         */
        private void updateMatches(int row, float[] patch, int index, BestPatchMatches best) {
            float weight = 0;
            float sum = 0;
            float squareSum = 0;
            for (int start = 0; start < patch.length; start += cellArea) {
                for (int k = 0; k < cellArea; k++) {
                    float pixelWeight = weights.get(row, k);
                    weight += pixelWeight;
                    sum += pixelWeight * patch[start + k];
                    squareSum += pixelWeight * patch[start + k] * patch[start + k];
                }
            }
            int from = row * crossProducts.stride();
            int to = from + crossProducts.stride();
            if (metric == PatchDistanceMetric.SSD)
                updateSsdMatches(from, to, squareSum, 1f / patch.length, index, best);
            else updateNccMatches(from, to, weight, sum, squareSum, index, best);
        }

        private void updateSsdMatches(
                int from, int to, float squareSum, float scale, int index, BestPatchMatches best) {
            float[] observedSquare = squares.values();
            float[] product = crossProducts.values();
            for (int offset = from; offset < to; offset++)
                best.updateMinimum(offset, (observedSquare[offset] + squareSum - 2 * product[offset]) * scale, index);
        }

        private void updateNccMatches(
                int from, int to, float weight, float sum, float squareSum, int index, BestPatchMatches best) {
            float inverseWeight = 1 / Math.max(weight, Float.MIN_NORMAL);
            float mean = sum * inverseWeight;
            float variance = squareSum * inverseWeight - mean * mean + PatchDistanceMetric.VARIANCE_EPSILON;
            float scale = 2 * PatchDistanceMetric.TYPICAL_VARIANCE * weight / observed.rows();
            for (int offset = from; offset < to; offset++) {
                float observedMean = sums.values()[offset] * inverseWeight;
                float observedVariance = squares.values()[offset] * inverseWeight
                        - observedMean * observedMean
                        + PatchDistanceMetric.VARIANCE_EPSILON;
                float covariance = crossProducts.values()[offset] * inverseWeight - mean * observedMean;
                best.updateMinimum(
                        offset, (1 - covariance / (float) Math.sqrt(variance * observedVariance)) * scale, index);
            }
        }
    }
}

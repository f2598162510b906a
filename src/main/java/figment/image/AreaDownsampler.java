package figment.image;

import boofcv.struct.image.GrayF32;
import java.util.function.IntPredicate;

/**
 * Computes the fraction of each target pixel that a pixel set covers, so that a stroke thinner than a target pixel is
 * not lost.
 */
final class AreaDownsampler {
    private AreaDownsampler() {}

    static GrayF32 computeCoverage(TiledPlane tiles, IntPredicate valueFilter, Size targetSize) {
        // Integer units common to both pixel grids make the sums exact: a fully covered pixel is exactly 1.
        long oldWidth = tiles.size().width();
        long oldHeight = tiles.size().height();
        long newWidth = targetSize.width();
        long newHeight = targetSize.height();
        int[] sums = new int[targetSize.area()];
        tiles.forEachRun((x, y, width, height, value) -> {
            if (!valueFilter.test(value)) return;
            long left = x * newWidth;
            long right = (x + width) * newWidth;
            long top = y * newHeight;
            long bottom = (y + height) * newHeight;
            for (long row = top / oldHeight; row * oldHeight < bottom; row++) {
                long overlapHeight = Math.min(bottom, (row + 1) * oldHeight) - Math.max(top, row * oldHeight);
                for (long column = left / oldWidth; column * oldWidth < right; column++) {
                    long overlapWidth = Math.min(right, (column + 1) * oldWidth) - Math.max(left, column * oldWidth);
                    sums[(int) (row * newWidth + column)] += (int) (overlapWidth * overlapHeight);
                }
            }
        });
        GrayF32 coverage = new GrayF32(targetSize.width(), targetSize.height());
        float fullCoverage = tiles.size().area();
        for (int i = 0; i < sums.length; i++) coverage.data[i] = sums[i] / fullCoverage;
        return coverage;
    }
}

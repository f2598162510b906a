package figment.studio.view.editor.layer;

import figment.studio.view.control.OverlayColors;
import figment.studio.view.editor.canvas.Raster;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Draws a mask's contour as a bright line with a dark halo. The line width does not depend on the zoom. */
final class ContourPainter {
    private static final int HALO_COLOR = Raster.premultiply(0, 0.6);
    private static final int LINE_COLOR = Raster.premultiply(OverlayColors.CONTOUR, 1);

    private ContourPainter() {}

    static void drawContour(byte[][] mask, Raster raster) {
        int[] points = findBoundaryPoints(mask);
        int halfWidth = (int) Math.max(1, Math.round(raster.viewport().renderScale() * 0.7));
        fillSquares(points, halfWidth + 1, HALO_COLOR, raster);
        fillSquares(points, halfWidth, LINE_COLOR, raster);
    }

    /** Returns interleaved x and y coordinates of the pixels that differ from their left or upper neighbor. */
    private static int[] findBoundaryPoints(byte[][] mask) {
        IntStream.Builder points = IntStream.builder();
        for (int y = 0; y < mask.length; y++) {
            addMismatches(mask[y], mask[y], 1, y, points);
            if (y > 0) addMismatches(mask[y], mask[y - 1], 0, y, points);
        }
        return points.build().toArray();
    }

    private static void addMismatches(byte[] row, byte[] referenceRow, int shift, int y, IntStream.Builder points) {
        for (int x = shift; x < row.length; x++) {
            int matchLength = Arrays.mismatch(row, x, row.length, referenceRow, x - shift, row.length - shift);
            if (matchLength < 0) return;
            x += matchLength;
            points.add(x).add(y);
        }
    }

    private static void fillSquares(int[] points, int radius, int color, Raster raster) {
        for (int i = 0; i < points.length; i += 2) {
            int left = Math.max(0, points[i] - radius);
            int right = Math.min(raster.width(), points[i] + radius);
            int bottom = Math.min(raster.height(), points[i + 1] + radius);
            for (int y = Math.max(0, points[i + 1] - radius); y < bottom; y++) {
                Arrays.fill(raster.pixels(), raster.getIndex(left, y), raster.getIndex(right, y), color);
            }
        }
    }
}

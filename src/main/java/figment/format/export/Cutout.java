package figment.format.export;

import boofcv.struct.image.GrayU8;
import figment.image.Photo;
import figment.image.Plane;
import java.util.Arrays;

/**
 * Renders the foreground as RGBA. Boundary pixels mix foreground and background colors, so the foreground color is
 * estimated by blur fusion (Forte and Pitié 2021).
 *
 * <p>Differences from the paper: local colors are means over a coarse grid, computed in one pass; and at hard alpha
 * edges, as in a painted mask, the mixing fraction is estimated from the pixel's color.
 */
final class Cutout {
    private static final double CELLS_ALONG_DIAGONAL = 400;
    private static final int MIN_CELL_SIZE = 3;

    /** The weighted red, green and blue sums, and the sum of weights. */
    private static final int VALUES_PER_CELL = 4;

    private final Photo image;
    private final GrayU8 alpha;
    private final int cellSize;
    private final int columnCount;
    private final float[] foregroundSums;
    private final float[] backgroundSums;

    private Cutout(Photo image, GrayU8 alpha) {
        this.image = image;
        this.alpha = alpha;
        cellSize = (int) Math.max(MIN_CELL_SIZE, image.size().diagonal() / CELLS_ALONG_DIAGONAL);
        // One cell of padding on each side avoids bounds checks.
        columnCount = alpha.width / cellSize + 3;
        foregroundSums = new float[VALUES_PER_CELL * columnCount * (alpha.height / cellSize + 3)];
        backgroundSums = new float[foregroundSums.length];
    }

    /** Returns row-major {@code 0xAARRGGBB} pixels. Fully transparent pixels are 0, so they retain no image data. */
    static int[] render(Photo image, Plane alpha) {
        Cutout cutout = new Cutout(image, alpha.toGrayU8());
        cutout.accumulateColors();
        int width = image.size().width();
        int[] pixels = new int[image.size().area()];
        Arrays.setAll(pixels, index -> cutout.computePixel(index % width, index / width));
        return pixels;
    }

    /** Accumulates colors per cell. Cubic weights favor unmixed pixels. */
    private void accumulateColors() {
        for (int y = 0; y < alpha.height; y++) {
            for (int x = 0; x < alpha.width; x++) {
                float foregroundFraction = alpha.unsafe_get(x, y) / 255f;
                if (foregroundFraction > 0)
                    accumulatePixel(foregroundSums, x, y, foregroundFraction * foregroundFraction * foregroundFraction);
                if (foregroundFraction < 1)
                    accumulatePixel(
                            backgroundSums,
                            x,
                            y,
                            (1 - foregroundFraction) * (1 - foregroundFraction) * (1 - foregroundFraction));
            }
        }
    }

    private void accumulatePixel(float[] sums, int x, int y, float weight) {
        int offset = getCellOffset(x, y);
        for (int band = 0; band < 3; band++) sums[offset + band] += weight * getSample(image.getRgb(x, y), band);
        sums[offset + 3] += weight;
    }

    private int computePixel(int x, int y) {
        int opacity = alpha.unsafe_get(x, y);
        int rgb = image.getRgb(x, y);
        if (opacity == 0) return 0;
        if (opacity == 255 && !hasTransparentNeighbor(x, y)) return rgb;
        float[] foreground = computeLocalMean(foregroundSums, x, y);
        float[] background = computeLocalMean(backgroundSums, x, y);
        float foregroundFraction = opacity < 255 ? opacity / 255f : estimateAlpha(rgb, foreground, background);
        int result = opacity << 24;
        for (int band = 0; band < 3; band++) {
            float residual = getSample(rgb, band)
                    - foregroundFraction * foreground[band]
                    - (1 - foregroundFraction) * background[band];
            result |= Math.clamp(Math.round(foreground[band] + foregroundFraction * residual), 0, 255) << (8 * band);
        }
        return result;
    }

    private boolean hasTransparentNeighbor(int x, int y) {
        return isTransparent(x - 1, y) || isTransparent(x + 1, y) || isTransparent(x, y - 1) || isTransparent(x, y + 1);
    }

    private boolean isTransparent(int x, int y) {
        return alpha.isInBounds(x, y) && alpha.unsafe_get(x, y) == 0;
    }

    /** Projects a color onto the segment from the background color (0) to the foreground color (1). */
    private static float estimateAlpha(int rgb, float[] foreground, float[] background) {
        float dotProduct = 1;
        float squaredLength = 1;
        for (int band = 0; band < 3; band++) {
            dotProduct += (getSample(rgb, band) - background[band]) * (foreground[band] - background[band]);
            squaredLength += (foreground[band] - background[band]) * (foreground[band] - background[band]);
        }
        return Math.clamp(dotProduct / squaredLength, 0, 1);
    }

    /**
     * Returns the weighted mean color of 3x3 cells. The weight is positive, because the pixel or a neighbor always
     * contributes to {@code sums}.
     */
    private float[] computeLocalMean(float[] sums, int x, int y) {
        float[] mean = new float[VALUES_PER_CELL];
        for (int row = -1; row <= 1; row++) {
            int rowOffset = getCellOffset(x, y) + VALUES_PER_CELL * (row * columnCount - 1);
            for (int i = 0; i < 3 * VALUES_PER_CELL; i++) mean[i % VALUES_PER_CELL] += sums[rowOffset + i];
        }
        for (int band = 0; band < 3; band++) mean[band] /= mean[3];
        return mean;
    }

    private int getCellOffset(int x, int y) {
        return VALUES_PER_CELL * ((y / cellSize + 1) * columnCount + x / cellSize + 1);
    }

    private static int getSample(int rgb, int band) {
        return rgb >> (8 * band) & 0xFF;
    }
}

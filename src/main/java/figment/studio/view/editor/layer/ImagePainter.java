package figment.studio.view.editor.layer;

import figment.image.Photo;
import figment.image.Size;
import figment.job.Job;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.editor.canvas.Painter;
import figment.studio.view.editor.canvas.Raster;
import java.util.stream.IntStream;

/**
 * Resamples an image of any resolution to the viewport's image bounds: bilinearly from a level of its pyramid, or by
 * nearest neighbor from a magnification of {@value #MIN_NEAREST_NEIGHBOR_SCALE}.
 */
final class ImagePainter implements Painter {
    private static final double MIN_NEAREST_NEIGHBOR_SCALE = 4;
    private static final int OPAQUE = 0xFF000000;

    private final Photo image;
    private final double brightness;
    private final double contrast;

    /** {@code brightness} and {@code contrast} are in [-1, 1], where 0 leaves the image unchanged. */
    ImagePainter(Photo image, double brightness, double contrast) {
        this.image = image;
        this.brightness = brightness;
        this.contrast = contrast;
    }

    @Override
    public void paint(Raster raster, Job job) {
        Size imageSize = raster.viewport().imageSize();
        double scaleX = (double) image.size().width() / imageSize.width();
        double scaleY = (double) image.size().height() / imageSize.height();
        Photo level = image;
        for (; raster.viewport().zoom() / scaleX <= 0.5; scaleX /= 2, scaleY /= 2) level = level.getHalfResolution();
        boolean nearestNeighbor = raster.viewport().scale() / scaleX >= MIN_NEAREST_NEIGHBOR_SCALE;
        InterpolationTaps columns =
                new InterpolationTaps(raster.width(), level.size().width(), nearestNeighbor);
        InterpolationTaps rows =
                new InterpolationTaps(raster.height(), level.size().height(), nearestNeighbor);
        for (int x = 0; x < raster.width(); x++) columns.setSourcePosition(x, raster.toImageX(x) * scaleX);
        for (int y = 0; y < raster.height(); y++) rows.setSourcePosition(y, raster.toImageY(y) * scaleY);
        Photo source = level;
        int[] toneCurve = computeToneCurve();
        raster.forEachRowRange(job, (from, to) -> {
            int[] rowBuffer = new int[source.size().width()];
            for (int y = from; y < to; y++) {
                blendRows(source, rows, y, columns.lowerIndex[0], columns.upperIndex[raster.width() - 1], rowBuffer);
                interpolateRow(rowBuffer, columns, raster.pixels(), raster.getIndex(0, y));
                if (brightness != 0 || contrast != 0) applyToneCurve(toneCurve, raster, y);
            }
        });
    }

    private static void blendRows(Photo source, InterpolationTaps rows, int y, int firstX, int lastX, int[] rowBuffer) {
        int[] pixels = source.pixels();
        int topOffset = rows.lowerIndex[y] * rowBuffer.length;
        int bottomOffset = rows.upperIndex[y] * rowBuffer.length;
        int weight = rows.weight[y];
        for (int x = firstX; x <= lastX; x++)
            rowBuffer[x] = OverlayColors.blend(pixels[topOffset + x], pixels[bottomOffset + x], weight);
    }

    private static void interpolateRow(int[] rowBuffer, InterpolationTaps columns, int[] destination, int offset) {
        for (int x = 0; x < columns.weight.length; x++) {
            destination[offset + x] = OPAQUE
                    | OverlayColors.blend(
                            rowBuffer[columns.lowerIndex[x]], rowBuffer[columns.upperIndex[x]], columns.weight[x]);
        }
    }

    /**
     * Returns a 256-entry lookup table. Brightness is a gamma curve, which lifts shadows without clipping highlights.
     */
    private int[] computeToneCurve() {
        return IntStream.range(0, 256)
                .mapToDouble(intensity -> Math.pow(intensity / 255.0, Math.pow(3, -brightness)))
                .mapToInt(intensity ->
                        Math.clamp(Math.round(255 * (0.5 + (intensity - 0.5) * Math.pow(4, contrast))), 0, 255))
                .toArray();
    }

    private static void applyToneCurve(int[] toneCurve, Raster raster, int y) {
        int[] pixels = raster.pixels();
        for (int index = raster.getIndex(0, y); index < raster.getIndex(raster.width(), y); index++) {
            int rgb = pixels[index];
            pixels[index] = OPAQUE
                    | toneCurve[(rgb >> 16) & 0xFF] << 16
                    | toneCurve[(rgb >> 8) & 0xFF] << 8
                    | toneCurve[rgb & 0xFF];
        }
    }

    /**
     * For each output pixel along one axis: the two adjacent source indices, and the upper one's weight in [0, 256].
     */
    private static final class InterpolationTaps {
        final int[] lowerIndex;
        final int[] upperIndex;
        final int[] weight;
        private final int sourceLength;
        private final boolean nearestNeighbor;

        InterpolationTaps(int outputLength, int sourceLength, boolean nearestNeighbor) {
            lowerIndex = new int[outputLength];
            upperIndex = new int[outputLength];
            weight = new int[outputLength];
            this.sourceLength = sourceLength;
            this.nearestNeighbor = nearestNeighbor;
        }

        void setSourcePosition(int index, double position) {
            double sourcePosition =
                    Math.clamp(nearestNeighbor ? Math.floor(position) : position - 0.5, 0, sourceLength - 1);
            lowerIndex[index] = (int) sourcePosition;
            upperIndex[index] = Math.min(lowerIndex[index] + 1, sourceLength - 1);
            weight[index] = (int) Math.round(256 * (sourcePosition - lowerIndex[index]));
        }
    }
}

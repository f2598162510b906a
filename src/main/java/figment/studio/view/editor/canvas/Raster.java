package figment.studio.view.editor.canvas;

import figment.image.BoundingBox;
import figment.image.Plane;
import figment.job.Job;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.util.Arrays;

/**
 * A premultiplied ARGB buffer for the screen pixels that the image covers on the canvas. The cost of painting it is
 * proportional to the screen area, not to the image size.
 */
public final class Raster {
    private static final int ROWS_PER_CHUNK = 32;

    private final Viewport viewport;
    private final BoundingBox area;
    private final int[] pixels;
    private final int stride;
    private final int[] imageColumns;

    /** Wraps {@code pixels}, whose rows start {@code stride} elements apart. */
    public Raster(Viewport viewport, int[] pixels, int stride) {
        this.viewport = viewport;
        this.area = computeScreenBounds(viewport);
        this.pixels = pixels;
        this.stride = stride;
        imageColumns = new int[area.width()];
        for (int x = 0; x < imageColumns.length; x++) {
            imageColumns[x] =
                    (int) Math.clamp(toImageX(x), 0, viewport.imageSize().width() - 1);
        }
    }

    /** Returns the screen pixels whose centers lie on the image, relative to the canvas origin. */
    static BoundingBox computeScreenBounds(Viewport viewport) {
        double renderScale = viewport.renderScale();
        double right = Math.min(
                viewport.width(), viewport.toCanvasX(viewport.imageSize().width()));
        double bottom = Math.min(
                viewport.height(), viewport.toCanvasY(viewport.imageSize().height()));
        return BoundingBox.fromEdges(
                (int) Math.round(Math.max(0, viewport.left()) * renderScale),
                (int) Math.round(Math.max(0, viewport.top()) * renderScale),
                (int) Math.round(right * renderScale),
                (int) Math.round(bottom * renderScale));
    }

    public Viewport viewport() {
        return viewport;
    }

    public int width() {
        return area.width();
    }

    public int height() {
        return area.height();
    }

    /** Returns the backing array, indexed by {@link #getIndex}. */
    public int[] pixels() {
        return pixels;
    }

    public int getIndex(int x, int y) {
        return y * stride + x;
    }

    /** Returns the image x coordinate of the center of raster column {@code x}. */
    public double toImageX(int x) {
        return viewport.toImageX((area.x() + x + 0.5) / viewport.renderScale());
    }

    /** Returns the image y coordinate of the center of raster row {@code y}. */
    public double toImageY(int y) {
        return viewport.toImageY((area.y() + y + 0.5) / viewport.renderScale());
    }

    /** Converts a rectangle from image to raster coordinates. */
    public BoundingBox toRasterBounds(BoundingBox imageBounds) {
        double renderScale = viewport.renderScale();
        return BoundingBox.fromEdges(
                (int) Math.round(viewport.toCanvasX(imageBounds.x()) * renderScale) - area.x(),
                (int) Math.round(viewport.toCanvasY(imageBounds.y()) * renderScale) - area.y(),
                (int) Math.round(viewport.toCanvasX(imageBounds.right()) * renderScale) - area.x(),
                (int) Math.round(viewport.toCanvasY(imageBounds.bottom()) * renderScale) - area.y());
    }

    /** Returns a view of the same pixels for Java 2D, which, unlike JavaFX, can draw on any thread. */
    public BufferedImage asBufferedImage() {
        DirectColorModel colorModel =
                (DirectColorModel) new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB_PRE).getColorModel();
        DataBufferInt data = new DataBufferInt(pixels, pixels.length);
        return new BufferedImage(
                colorModel,
                java.awt.image.Raster.createPackedRaster(data, width(), height(), stride, colorModel.getMasks(), null),
                true,
                null);
    }

    public void clear() {
        Arrays.fill(pixels, 0);
    }

    /** Processes all rows in parallel chunks. */
    public void forEachRowRange(Job job, Job.Range rows) {
        job.forRanges(height(), ROWS_PER_CHUNK, rows);
    }

    /**
     * Samples {@code plane} at each raster pixel (nearest neighbor). Rows that map to one image row may share an array.
     */
    public byte[][] samplePlane(Plane plane, Job job) {
        int step = (int) Math.max(1, 1 / viewport.zoom());
        // Aligning to a multiple of the step samples the same pixels during a pan, which avoids flicker.
        int firstColumn = imageColumns[0] / step * step;
        int[] sampleIndices = new int[imageColumns.length];
        for (int x = 0; x < sampleIndices.length; x++) sampleIndices[x] = (imageColumns[x] - firstColumn) / step;
        byte[][] rows = new byte[height()][];
        forEachRowRange(job, (from, to) -> {
            byte[] rowBuffer = new byte[sampleIndices[sampleIndices.length - 1] + 1];
            for (int y = from; y < to; y++) {
                if (y > from && toImageRow(y) == toImageRow(y - 1)) {
                    rows[y] = rows[y - 1];
                    continue;
                }
                plane.read(firstColumn, toImageRow(y), step, rowBuffer.length, rowBuffer, 0);
                byte[] values = new byte[sampleIndices.length];
                for (int x = 0; x < values.length; x++) values[x] = rowBuffer[sampleIndices[x]];
                rows[y] = values;
            }
        });
        return rows;
    }

    /** Sets each pixel to the entry of the 256-color {@code palette} that its sample indexes. */
    public void applyPalette(byte[][] samples, int[] palette, Job job) {
        forEachRowRange(job, (from, to) -> {
            for (int y = from; y < to; y++) {
                byte[] values = samples[y];
                int start = getIndex(0, y);
                for (int x = 0; x < values.length; x++) pixels[start + x] = palette[values[x] & 0xFF];
            }
        });
    }

    /** Converts a {@code 0xRRGGBB} color and an opacity in [0, 1] to premultiplied ARGB. */
    public static int premultiply(int rgb, double opacity) {
        int argb = (int) Math.round(255 * opacity);
        for (int shift = 16; shift >= 0; shift -= 8)
            argb = argb << 8 | (int) Math.round(((rgb >> shift) & 0xFF) * opacity);
        return argb;
    }

    private int toImageRow(int y) {
        return (int) Math.clamp(toImageY(y), 0, viewport.imageSize().height() - 1);
    }
}

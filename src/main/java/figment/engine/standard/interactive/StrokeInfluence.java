package figment.engine.standard.interactive;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.UpsampledPlane;

/**
 * The regions that strokes may change, as weights in [0, 1] at the working resolution. {@link StrokeRegionGrower}
 * computes them.
 *
 * @param foreground the weight of an increase in probability, which is nonzero only around object strokes
 * @param background the weight of a decrease in probability, which is nonzero only around background strokes
 */
public record StrokeInfluence(GrayF32 foreground, GrayF32 background) {
    /** Returns a box that contains every pixel that may change in an image of {@code imageSize}. */
    public BoundingBox findBounds(Size imageSize) {
        Size size = new Size(foreground.width, foreground.height);
        BoundingBox bounds = new BoundingBox(0, 0, 0, 0);
        for (int y = 0; y < size.height(); y++) {
            int left = 0;
            int right = size.width();
            while (left < right && !hasInfluence(left, y)) left++;
            while (left < right && !hasInfluence(right - 1, y)) right--;
            bounds = bounds.union(new BoundingBox(left, y, right - left, 1));
        }
        // Bilinear upsampling spreads a weight to the centers of the adjacent pixels.
        return bounds.isEmpty()
                ? bounds
                : bounds.expand(1).rescale(size, imageSize).intersection(imageSize.bounds());
    }

    private boolean hasInfluence(int x, int y) {
        return foreground.unsafe_get(x, y) > 0 || background.unsafe_get(x, y) > 0;
    }

    /**
     * Returns a lazy probability plane that interpolates from {@code baseline}, the result without strokes, toward
     * {@code corrected}, by the weight for the direction of the change. It reads {@code corrected} only within
     * {@link #findBounds}.
     */
    public Plane limitChange(Plane baseline, Plane corrected) {
        Size size = baseline.size();
        return new LimitedPlane(
                baseline,
                corrected,
                new UpsampledPlane(foreground, size),
                new UpsampledPlane(background, size),
                findBounds(size));
    }

    private record LimitedPlane(
            Plane baseline, Plane corrected, Plane increaseWeight, Plane decreaseWeight, BoundingBox bounds)
            implements Plane {
        @Override
        public Size size() {
            return baseline.size();
        }

        @Override
        public void read(int x, int y, int step, int count, byte[] destination, int offset) {
            baseline.read(x, y, step, count, destination, offset);
            int first = Math.max(0, Math.ceilDiv(bounds.x() - x, step));
            int length = Math.min(count, Math.ceilDiv(bounds.right() - x, step)) - first;
            if (y < bounds.y() || y >= bounds.bottom() || length <= 0) return;
            byte[] rows = new byte[3 * length];
            corrected.read(x + first * step, y, step, length, rows, 0);
            increaseWeight.read(x + first * step, y, step, length, rows, length);
            decreaseWeight.read(x + first * step, y, step, length, rows, 2 * length);
            for (int i = 0, index = offset + first; i < length; i++, index++) {
                int change = (rows[i] & 0xFF) - (destination[index] & 0xFF);
                int weight = rows[(change > 0 ? length : 2 * length) + i] & 0xFF;
                destination[index] = (byte) (destination[index] + change * weight / 255);
            }
        }
    }
}

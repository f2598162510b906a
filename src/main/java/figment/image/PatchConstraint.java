package figment.image;

import boofcv.struct.image.GrayF32;
import figment.image.ops.LogitMath;

/**
 * A user constraint that fixes the mask within a rectangle. It refers to no grid cell or shape, so it remains valid for
 * any model, resolution or method.
 *
 * @param area the rectangle, in full-size image pixels
 * @param mask the required foreground fractions, stretched over {@code area}
 */
public record PatchConstraint(BoundingBox area, Patch mask) {
    /** Returns the foreground fraction at an image point, by nearest-neighbor sampling with replicated borders. */
    public float sampleMask(double x, double y) {
        int side = mask.side();
        int column = (int) Math.clamp((x - area.x()) * side / area.width(), 0, side - 1);
        int row = (int) Math.clamp((y - area.y()) * side / area.height(), 0, side - 1);
        return mask.get(column, row, 0);
    }

    /**
     * Overwrites the logits within this constraint. {@code logits} covers an image of {@code imageSize} at any
     * resolution.
     */
    public void writeLogits(GrayF32 logits, Size imageSize) {
        Size size = new Size(logits.width, logits.height);
        BoundingBox box = area.rescale(imageSize, size).intersection(size.bounds());
        for (int y = box.y(); y < box.bottom(); y++) {
            for (int x = box.x(); x < box.right(); x++) {
                float foregroundFraction = sampleMask(
                        (x + 0.5) * imageSize.width() / size.width(), (y + 0.5) * imageSize.height() / size.height());
                logits.set(x, y, LogitMath.MAX_LOGIT * (2 * foregroundFraction - 1));
            }
        }
    }
}

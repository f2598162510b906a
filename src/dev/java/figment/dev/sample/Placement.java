package figment.dev.sample;

import figment.image.Size;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.random.RandomGenerator;

/**
 * A horse's position and scale in the image.
 *
 * @param size 1 just fits the largest horse, in any pose
 * @param horizontalPosition from 0 (as far left as it fits) to 1 (as far right)
 * @param groundLevel the fraction of the image height above the hooves
 */
public record Placement(boolean facesLeft, double size, double horizontalPosition, double groundLevel) {
    /** Bounds all proportions and poses, in the units of {@link Body}. */
    static final Rectangle2D BODY_BOUNDS = new Rectangle2D.Double(-110, -6, 230, 150);

    public static Placement createRandom(RandomGenerator random) {
        return new Placement(
                random.nextBoolean(), random.nextDouble(0.78, 1), random.nextDouble(), random.nextDouble(0.82, 0.93));
    }

    /** Returns the transform from the units of {@link Body} to pixels. */
    AffineTransform toPixelTransform(Size imageSize) {
        double groundY = groundLevel * imageSize.height();
        double scale = size * Math.min(imageSize.width() / BODY_BOUNDS.getWidth(), groundY / BODY_BOUNDS.getMaxY());
        double width = scale * BODY_BOUNDS.getWidth();
        AffineTransform transform = AffineTransform.getTranslateInstance(
                width / 2 + horizontalPosition * (imageSize.width() - width), groundY);
        transform.scale(facesLeft ? -scale : scale, -scale);
        transform.translate(-BODY_BOUNDS.getCenterX(), 0);
        return transform;
    }
}

package figment.format.export;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.ops.BoundaryBand;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.util.Arrays;

/** Renders a mask over an image, with a translucent tint and an opaque contour. */
public final class Overlay {
    /** The overlay colors, which the studio's canvas also uses. */
    public static final int TINT_RGB = 0xE83CD8;

    public static final int CONTOUR_RGB = 0xFFE9FC;

    private static final int OPAQUE = 0xFF000000;

    /** Half the contour's line width, as a fraction of the image diagonal. */
    private static final double CONTOUR_RADIUS_FRACTION = 0.001;

    private Overlay() {}

    public static Photo render(Photo image, Mask mask, Job job) {
        int width = image.size().width();
        int[] pixels = image.pixels().clone();
        BoundaryBand contourBand = new BoundaryBand(
                mask, (int) Math.max(1, CONTOUR_RADIUS_FRACTION * image.size().diagonal()), job);
        for (RunLengthRegion.Run run : RunLengthRegion.of(mask).runs()) {
            for (int index = run.y() * width + run.from(); index < run.y() * width + run.to(); index++)
                pixels[index] = applyTint(pixels[index]);
        }
        for (int y = 0; y < image.size().height(); y++) {
            int[] spans = contourBand.getSpans(y);
            for (int i = 0; i < spans.length; i += 2)
                Arrays.fill(pixels, y * width + spans[i], y * width + spans[i + 1], OPAQUE | CONTOUR_RGB);
        }
        return new Photo(image.size(), pixels);
    }

    /** Blends 5/8 of the pixel with 3/8 of the tint. */
    private static int applyTint(int rgb) {
        int redAndBlue = (5 * (rgb & 0xFF00FF) + 3 * (TINT_RGB & 0xFF00FF)) >> 3 & 0xFF00FF;
        int green = (5 * (rgb & 0xFF00) + 3 * (TINT_RGB & 0xFF00)) >> 3 & 0xFF00;
        return OPAQUE | redAndBlue | green;
    }
}

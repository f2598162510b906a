package figment.studio.view.review;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.SpanRegion;
import figment.image.ops.BoundaryBand;
import figment.image.ops.ResizedPlane;
import figment.job.Job;
import figment.studio.view.control.OverlayColors;
import java.util.function.IntUnaryOperator;

/** Draws mask contours on thumbnails as thin lines with a dark halo, which are visible on any image. */
final class ThumbnailContours {
    private static final int HALO_WEIGHT = 110;

    private ThumbnailContours() {}

    /**
     * Returns a copy of {@code image} with the contour of {@code mask}, which may have any size, in {@code color}
     * ({@code 0xRRGGBB}).
     */
    static Photo drawContour(Photo image, Mask mask, int color) {
        Mask resizedMask = ResizedPlane.resizeMask(mask, image.size());
        Photo copy = image.crop(image.size().bounds());
        recolorRegion(
                copy,
                new BoundaryBand(resizedMask, 2, Job.serial()),
                pixel -> OverlayColors.blend(pixel, 0, HALO_WEIGHT));
        recolorRegion(copy, new BoundaryBand(resizedMask, 1, Job.serial()), _ -> color);
        return copy;
    }

    private static void recolorRegion(Photo image, SpanRegion region, IntUnaryOperator color) {
        int[] pixels = image.pixels();
        for (int y = 0, rowOffset = 0;
                y < image.size().height();
                y++, rowOffset += image.size().width()) {
            int[] spans = region.getSpans(y);
            for (int i = 0; i < spans.length; i += 2) {
                for (int index = rowOffset + spans[i]; index < rowOffset + spans[i + 1]; index++)
                    pixels[index] = 0xFF000000 | color.applyAsInt(pixels[index]);
            }
        }
    }
}

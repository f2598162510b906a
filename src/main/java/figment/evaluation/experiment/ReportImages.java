package figment.evaluation.experiment;

import figment.format.Png;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;
import java.util.Arrays;
import java.util.List;

/** Renders the thumbnails in experiment reports. */
final class ReportImages {
    private static final int GAP = 4;
    private static final int GAP_COLOR = 0x888888;
    private static final int BOX_COLOR = 0xFF2020;

    private ReportImages() {}

    /** Enlarges a patch to {@code side} pixels with nearest-neighbor interpolation. */
    static Photo upscalePatch(Patch patch, int side) {
        int[] pixels = new int[side * side];
        Arrays.setAll(pixels, i -> patch.getRgb(i % side * patch.side() / side, i / side * patch.side() / side));
        return new Photo(new Size(side, side), pixels);
    }

    static Photo drawBox(Photo image, BoundingBox box) {
        int[] pixels = image.pixels().clone();
        int width = image.size().width();
        BoundingBox outer = box.intersection(image.size().bounds());
        for (int y = outer.y(); y < outer.bottom(); y++) {
            for (int x = outer.x(); x < outer.right(); x++)
                if (!outer.expand(-2).contains(x, y)) pixels[y * width + x] = BOX_COLOR;
        }
        return new Photo(image.size(), pixels);
    }

    /** Joins images of equal height from left to right, separated by gaps. */
    static Png concatenateHorizontally(List<Photo> images) {
        Size size = new Size(
                images.stream().mapToInt(image -> image.size().width() + GAP).sum() - GAP,
                images.getFirst().size().height());
        int[] pixels = new int[size.area()];
        Arrays.fill(pixels, GAP_COLOR);
        int left = 0;
        for (Photo image : images) {
            image.copyInto(pixels, size, left, 0);
            left += image.size().width() + GAP;
        }
        return Png.rgb(new Photo(size, pixels));
    }
}

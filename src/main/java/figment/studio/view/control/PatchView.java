package figment.studio.view.control;

import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;
import java.util.Arrays;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/**
 * Displays a patch with nearest-neighbor magnification. A single-channel patch is drawn as a mask, in the stroke
 * colors.
 */
public final class PatchView extends ImageView {
    private final int side;

    public PatchView(int side) {
        this.side = side;
        setFitWidth(side);
        setFitHeight(side);
    }

    public PatchView(int side, Patch patch) {
        this(side);
        setPatch(patch);
    }

    public void setPatch(Patch patch) {
        setImage(toFxImage(patch, 2 * side));
    }

    public static Image toFxImage(Patch patch, int side) {
        int[] colors = new int[patch.side() * patch.side()];
        Arrays.setAll(
                colors,
                i -> patch.channels() == 1
                        ? 0xFF000000 | OverlayColors.getShapeColor(patch.values()[i])
                        : patch.getRgb(i % patch.side(), i / patch.side()));
        int[] pixels = new int[side * side];
        Arrays.setAll(
                pixels, i -> colors[i / side * patch.side() / side * patch.side() + i % side * patch.side() / side]);
        return toFxImage(new Photo(new Size(side, side), pixels));
    }

    public static Image toFxImage(Photo source) {
        int width = source.size().width(), height = source.size().height();
        int[] opaquePixels =
                Arrays.stream(source.pixels()).map(rgb -> 0xFF000000 | rgb).toArray();
        WritableImage image = new WritableImage(width, height);
        image.getPixelWriter()
                .setPixels(0, 0, width, height, PixelFormat.getIntArgbPreInstance(), opaquePixels, 0, width);
        return image;
    }
}

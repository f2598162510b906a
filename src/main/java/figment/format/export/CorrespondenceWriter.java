package figment.format.export;

import figment.engine.matching.PartCorrespondences;
import figment.format.Disk;
import figment.format.Png;
import figment.format.io.Csv;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import java.awt.Color;
import java.util.List;

/** Writes {@link PartCorrespondences} as a CSV table or a PNG visualization. */
public final class CorrespondenceWriter {
    private static final int MAX_PANEL_HEIGHT = 480;
    private static final int MAX_PANEL_WIDTH = 960;
    private static final int PANEL_GAP = 12;
    private static final int DOT_RADIUS = 5;

    private static final double MIN_DRAWN_PROBABILITY = 0.5;

    private CorrespondenceWriter() {}

    /**
     * Returns one row per part: its center, the center of its best match, its side length in source pixels, and the
     * match probability.
     */
    public static Disk.Content toCsv(PartCorrespondences matching) {
        return Csv.formatTable(
                List.of("xa", "ya", "xb", "yb", "size", "probability"),
                matching.levels().stream()
                        .flatMap(List::stream)
                        .<List<?>>map(part -> {
                            BoundingBox sourceBox = part.area(),
                                    targetBox = part.bestMatch().area();
                            return List.of(
                                    sourceBox.centerX(),
                                    sourceBox.centerY(),
                                    targetBox.centerX(),
                                    targetBox.centerY(),
                                    Math.round(Math.sqrt((double) sourceBox.width() * sourceBox.height())),
                                    Math.round(1e4 * part.bestMatch().probability()) / 1e4);
                        })
                        .toList());
    }

    /** Draws both images side by side, and marks each finest-level part and its match with dots of the same color. */
    public static Png toPng(PartCorrespondences matching, Photo source, Photo target) {
        Photo left = resizeToPanel(source), right = resizeToPanel(target);
        int targetOffsetX = left.size().width() + PANEL_GAP;
        Size size = new Size(
                targetOffsetX + right.size().width(),
                Math.max(left.size().height(), right.size().height()));
        int[] pixels = new int[size.area()];
        left.copyInto(pixels, size, 0, 0);
        right.copyInto(pixels, size, targetOffsetX, 0);
        for (PartCorrespondences.Part part : matching.levels().getLast()) {
            if (part.bestMatch().probability() < MIN_DRAWN_PROBABILITY) continue;
            BoundingBox sourceBox = part.area().rescale(source.size(), left.size());
            BoundingBox targetBox = part.bestMatch().area().rescale(target.size(), right.size());
            int color = Color.HSBtoRGB((float) (2 * sourceBox.centerX() / targetOffsetX), 0.9f, (float)
                    (1 - 0.5 * sourceBox.centerY() / size.height()));
            drawDot(pixels, size, sourceBox.centerX(), sourceBox.centerY(), color);
            drawDot(pixels, size, targetOffsetX + targetBox.centerX(), targetBox.centerY(), color);
        }
        return Png.rgb(new Photo(size, pixels));
    }

    private static Photo resizeToPanel(Photo image) {
        Size size = image.size();
        return image.resize(size.scale(
                Math.min((double) MAX_PANEL_HEIGHT / size.height(), (double) MAX_PANEL_WIDTH / size.width())));
    }

    private static void drawDot(int[] pixels, Size size, double centerX, double centerY, int color) {
        BoundingBox box = new BoundingBox((int) centerX, (int) centerY, 1, 1)
                .expand(DOT_RADIUS + 1)
                .intersection(size.bounds());
        for (int y = box.y(); y < box.bottom(); y++) {
            for (int x = box.x(); x < box.right(); x++) {
                double distance = Math.hypot(x - centerX, y - centerY);
                if (distance < DOT_RADIUS + 1)
                    pixels[y * size.width() + x] = distance < DOT_RADIUS ? color : 0xFFFFFFFF;
            }
        }
    }
}

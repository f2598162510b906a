package figment.studio.view.editor.layer;

import figment.engine.mrf.Beliefs;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Trimap;
import figment.studio.view.control.OverlayColors;
import figment.studio.view.editor.canvas.Painter;
import figment.studio.view.editor.canvas.Raster;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Creates the painter for each mask view. */
final class SegmentationPainters {
    static final int[] PROBABILITY_RAMP = {0x08306B, OverlayColors.BACKGROUND, 0xF5F5F5, OverlayColors.OBJECT, 0x9C3A00
    };
    static final int[] ENTROPY_RAMP = {0x0A0A14, 0x6A1B9A, 0xF0506E, 0xFFF3B0};
    static final int FALSE_NEGATIVE_COLOR = OverlayColors.BACKGROUND;
    static final int FALSE_POSITIVE_COLOR = OverlayColors.OBJECT;
    static final int TRUE_POSITIVE_COLOR = 0xF5F5F5;

    /** Side of a checkerboard square, in canvas units. */
    private static final int CHECKER_SIZE = 8;

    private SegmentationPainters() {}

    static Painter createContourPainter(Mask mask, double tintOpacity) {
        int[] palette = createPalette(value -> value == 0 ? 0 : Raster.premultiply(OverlayColors.MASK, tintOpacity));
        return (raster, job) -> {
            byte[][] samples = raster.samplePlane(mask, job);
            raster.applyPalette(samples, palette, job);
            ContourPainter.drawContour(samples, raster);
        };
    }

    /** Covers the background with a checkerboard, because a solid color could be mistaken for part of the object. */
    static Painter createCutOutPainter(Plane alpha, boolean darkTheme) {
        int[][] checkerPalettes = {
            createCheckerPalette(darkTheme ? 0x101317 : 0xFFFFFF), createCheckerPalette(darkTheme ? 0x3A3F47 : 0xD0D0D0)
        };
        return (raster, job) -> {
            byte[][] samples = raster.samplePlane(alpha, job);
            int side = (int) Math.ceil(CHECKER_SIZE * raster.viewport().renderScale());
            raster.forEachRowRange(job, (from, to) -> {
                for (int y = from; y < to; y++) {
                    for (int x = 0; x < raster.width(); x++)
                        raster.pixels()[raster.getIndex(x, y)] =
                                checkerPalettes[(x / side + y / side) % 2][samples[y][x] & 0xFF];
                }
            });
        };
    }

    private static int[] createCheckerPalette(int rgb) {
        return createPalette(alpha -> Raster.premultiply(rgb, 1 - alpha / 255.0));
    }

    static Painter createProbabilityPainter(Plane probability) {
        return createPalettePainter(
                probability, value -> toOpaque(OverlayColors.interpolateRamp(value / 255.0, PROBABILITY_RAMP)));
    }

    static Painter createEntropyPainter(Plane probability) {
        return createPalettePainter(
                probability,
                value -> toOpaque(OverlayColors.interpolateRamp(computeEntropyBits(value / 255.0), ENTROPY_RAMP)));
    }

    private static double computeEntropyBits(double p) {
        return p == 0 || p == 1 ? 0 : -(p * Math.log(p) + (1 - p) * Math.log(1 - p)) / Math.log(2);
    }

    static Painter createTrimapPainter(Trimap strokes) {
        return createPalettePainter(strokes, value -> toOpaque(value < Label.UNKNOWN.value() ? 0 : value * 0x010101));
    }

    static Painter createAppearancePainter(CellMrfResult cells, Beliefs beliefs) {
        AtomicReference<@Nullable Photo> cachedImage = new AtomicReference<>();
        return (raster, job) -> {
            Photo image = cachedImage.get();
            if (image == null) image = cells.renderImage(beliefs);
            cachedImage.set(image);
            new ImagePainter(image, 0, 0).paint(raster, job);
        };
    }

    static Painter createErrorPainter(Mask predicted, Mask accepted) {
        int[] confusionColors = {
            Raster.premultiply(0, 0.55),
            toOpaque(FALSE_NEGATIVE_COLOR),
            toOpaque(FALSE_POSITIVE_COLOR),
            Raster.premultiply(TRUE_POSITIVE_COLOR, 0.45)
        };
        return (raster, job) -> {
            byte[][] predictedRows = raster.samplePlane(predicted, job);
            byte[][] acceptedRows = raster.samplePlane(accepted, job);
            for (int y = 0; y < raster.height(); y++) {
                for (int x = 0; x < raster.width(); x++) {
                    raster.pixels()[raster.getIndex(x, y)] =
                            confusionColors[(predictedRows[y][x] & 2) | (acceptedRows[y][x] & 1)];
                }
            }
        };
    }

    private static Painter createPalettePainter(Plane plane, IntUnaryOperator colorFunction) {
        int[] palette = createPalette(colorFunction);
        return (raster, job) -> raster.applyPalette(raster.samplePlane(plane, job), palette, job);
    }

    private static int[] createPalette(IntUnaryOperator colorFunction) {
        return IntStream.range(0, 256).map(colorFunction).toArray();
    }

    private static int toOpaque(int rgb) {
        return 0xFF000000 | rgb;
    }
}

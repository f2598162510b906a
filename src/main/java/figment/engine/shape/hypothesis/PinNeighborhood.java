package figment.engine.shape.hypothesis;

import boofcv.struct.image.GrayF32;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.PatchConstraint;
import java.util.ArrayList;
import java.util.List;

/**
 * Adjusts evidence and hypotheses near pins, so that belief propagation can extend a pin into adjacent cells. All maps
 * hold logits at the working resolution.
 */
public final class PinNeighborhood {
    private static final int ATTENUATION_RADIUS_CELLS = 2;
    private static final float MAX_ATTENUATION = 0.95f;

    /** The distances by which a pin's mask is extrapolated, in working pixels. */
    private static final int[] EXTENSION_RADII = {2, 4, 7};

    private PinNeighborhood() {}

    /**
     * Returns a copy of {@code logits} attenuated around each pin, in proportion to the fraction of the pin's pixels
     * that contradict them. Prediction errors are spatially correlated, so nearby logits are likely to be wrong too.
     */
    public static GrayF32 attenuateLogits(GrayF32 logits, List<PatchConstraint> pins, CellGrid grid) {
        GrayF32 attenuated = logits.clone();
        int radius = ATTENUATION_RADIUS_CELLS * grid.cellSize();
        for (PatchConstraint pin : pins) {
            GrayF32 pinnedLogits = logits.clone();
            pin.writeLogits(pinnedLogits, grid.imageSize());
            BoundingBox area = pin.area().rescale(grid.imageSize(), grid.workingSize());
            float conflictCount = 0;
            for (int i = 0; i < pinnedLogits.data.length; i++)
                conflictCount += pinnedLogits.data[i] > 0 != logits.data[i] > 0 ? 1 : 0;
            float attenuation = Math.min(1, 3 * conflictCount / Math.max(1, area.width() * area.height()));
            BoundingBox neighborhood =
                    area.expand(radius).intersection(grid.workingSize().bounds());
            for (int y = neighborhood.y(); y < neighborhood.bottom(); y++) {
                for (int x = neighborhood.x(); x < neighborhood.right(); x++) {
                    int dx = Math.clamp(x, area.x(), area.right()) - x;
                    int dy = Math.clamp(y, area.y(), area.bottom()) - y;
                    float falloff = Math.max(0, 1 - (float) (dx * dx + dy * dy) / (radius * radius));
                    attenuated.data[y * attenuated.width + x] *= 1 - MAX_ATTENUATION * attenuation * falloff;
                }
            }
        }
        return attenuated;
    }

    /**
     * Fits one shape for each of {@link #EXTENSION_RADII}, to a mask that extrapolates the pins by that radius and
     * follows the sign of {@code logits} elsewhere.
     */
    static List<ShapeDictionary.Fit> fitPinExtensions(
            int cell, GrayF32 logits, List<PatchConstraint> pins, CellGrid grid, ShapeDictionary shapes) {
        int side = grid.cellSize();
        double scaleX = (double) grid.imageSize().width() / logits.width;
        double scaleY = (double) grid.imageSize().height() / logits.height;
        List<Patch> targetMasks = new ArrayList<>();
        for (int radius : EXTENSION_RADII) {
            float[] values = new float[side * side];
            for (int i = 0; i < values.length; i++) {
                int x = grid.getLeft(cell) + i % side;
                int y = grid.getTop(cell) + i / side;
                values[i] = logits.get(x, y) > 0 ? 1 : 0;
                for (PatchConstraint pin : pins) {
                    BoundingBox extendedArea = pin.area()
                            .rescale(grid.imageSize(), grid.workingSize())
                            .expand(radius);
                    if (extendedArea.contains(x, y)) values[i] = pin.sampleMask((x + 0.5) * scaleX, (y + 0.5) * scaleY);
                }
            }
            targetMasks.add(new Patch(side, 1, values));
        }
        return shapes.findBestFits(targetMasks);
    }
}

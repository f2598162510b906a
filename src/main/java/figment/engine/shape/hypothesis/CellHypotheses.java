package figment.engine.shape.hypothesis;

import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.image.Patch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hypotheses of every grid cell, which are the labels of the MRF.
 *
 * @param appearance renders the hypotheses, or null if the method has no appearance model
 */
public record CellHypotheses(
        CellGrid grid,
        ShapeDictionary dictionary,
        List<List<Hypothesis>> byCell,
        @Nullable AppearanceRenderer appearance) {
    /** Renders the appearance that a hypothesis predicts for its cell. */
    @FunctionalInterface
    public interface AppearanceRenderer {
        /** Returns an RGB patch that covers the cell and its border. */
        Patch render(int cell, Hypothesis hypothesis);
    }
}

package figment.engine;

import figment.engine.shape.ShapeDictionary;
import figment.image.Patch;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The parameters of a {@link Model} that can be displayed.
 *
 * @param objectAppearance the cluster centers of the foreground appearance model; empty if the method has none
 * @param midgroundAppearance by shape index, the cluster centers for that shape's foreground side
 * @param configuration what training chose from the examples, as lines for the user
 */
public record ModelDescription(
        ShapeDictionary shapes,
        List<Patch> objectAppearance,
        IntFunction<List<Patch>> midgroundAppearance,
        List<String> configuration) {
    /** Describes a model that has no appearance model. */
    public static ModelDescription of(ShapeDictionary shapes, List<String> configuration) {
        return new ModelDescription(shapes, List.of(), _ -> List.of(), configuration);
    }
}

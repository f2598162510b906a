package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.engine.features.AutoContextFeatures;
import figment.engine.features.LocalColorDistances;
import figment.engine.features.OpponentColorImage;
import figment.engine.standard.pipeline.CoarseBoundaryMaps;
import figment.image.BoundingBox;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;

/**
 * A tile of an image at the boundary resolution, with the matching region of the {@link CoarseBoundaryMaps}.
 *
 * @param contextInput the upsampled logits, and the features derived from them
 */
record BoundaryTile(OpponentColorImage colors, GrayF32 unaryLogits, AutoContextFeatures.BoundaryInput contextInput) {
    /** Creates the tile that covers {@code box} in an image of {@code imageSize}. */
    static BoundaryTile of(Photo tileImage, BoundingBox box, Size imageSize, CoarseBoundaryMaps coarseMaps) {
        OpponentColorImage colors = OpponentColorImage.of(tileImage);
        GrayF32 logits = FloatImageOps.resize(coarseMaps.logits(), imageSize, box);
        GrayF32 probability = LogitMath.toProbabilities(logits);
        LocalColorDistances colorDistances = LocalColorDistances.of(colors, probability);
        return new BoundaryTile(
                colors,
                FloatImageOps.resize(coarseMaps.unaryLogits(), imageSize, box),
                new AutoContextFeatures.BoundaryInput(
                        colors.computeGradientCosts(), colorDistances, logits, probability));
    }

    GrayF32 logits() {
        return contextInput.logits();
    }
}

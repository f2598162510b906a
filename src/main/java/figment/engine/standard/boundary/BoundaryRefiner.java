package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.engine.standard.pipeline.CoarseBoundaryMaps;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.Prediction;
import figment.engine.standard.pipeline.UserInput;
import figment.image.BoundingBox;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import java.util.function.Function;

/**
 * The predictor of both boundary stages. It upsamples the MRF's output to the boundary resolution, refines the tiles
 * that contain uncertain pixels, removes low-confidence components, applies the pins, upsamples to the image size, and
 * overlays the scribbles.
 */
final class BoundaryRefiner implements PipelineStage.Predictor {
    static final int TILE_SIZE = 128;

    /** Context around a tile, in pixels, which prevents visible seams. */
    private static final int TILE_MARGIN = 8;

    /** Pixels whose logit has at least this magnitude need no refinement. */
    private static final float CONFIDENT_LOGIT = 3.5f;

    /** The ratio of image area to boundary area from which bilinear upsampling would lose visible detail. */
    private static final double MIN_GUIDED_AREA_RATIO = 3;

    private final Photo image;
    private final Photo boundaryImage;
    private final Function<BoundaryTile, GrayF32> tileRefiner;

    /** {@code tileRefiner} returns the refined logits of a tile, and is called from several threads. */
    BoundaryRefiner(ImageState state, Function<BoundaryTile, GrayF32> tileRefiner) {
        image = state.getImage();
        boundaryImage = image.resize(state.getParameters().resolutions().getBoundarySize(image.size()));
        this.tileRefiner = tileRefiner;
    }

    @Override
    public Prediction predict(UserInput input, Prediction previous, Job job) {
        GrayF32 logits = refineTiles(previous.mrfOutput().orElseThrow().maps(), input.outputBounds(), job);
        LowConfidenceComponentFilter.applyInPlace(logits);
        for (PatchConstraint pin : input.pins()) pin.writeLogits(logits, image.size());
        Plane probability = image.size().area()
                        < MIN_GUIDED_AREA_RATIO * boundaryImage.size().area()
                ? new UpsampledPlane(LogitMath.toProbabilities(logits), image.size())
                : new GuidedUpsampledPlane(image, boundaryImage, logits);
        return previous.withProbability(input.trimap().overlayOn(probability));
    }

    private GrayF32 refineTiles(CoarseBoundaryMaps coarseMaps, BoundingBox outputBounds, Job job) {
        Size size = boundaryImage.size();
        GrayF32 result = FloatImageOps.resize(coarseMaps.logits(), size, size.bounds());
        Size tiles = new Size(Math.ceilDiv(size.width(), TILE_SIZE), Math.ceilDiv(size.height(), TILE_SIZE));
        BoundingBox requiredBounds = outputBounds.rescale(image.size(), size).expand(TILE_MARGIN);
        job.forEach(tiles.area(), index -> {
            BoundingBox uncertain = findUncertainBounds(
                    result, new BoundingBox(index % tiles.width(), index / tiles.width(), 1, 1).rescale(tiles, size));
            if (uncertain.intersection(requiredBounds).isEmpty()) return;
            BoundingBox padded = uncertain.expand(TILE_MARGIN).intersection(size.bounds());
            GrayF32 refined = tileRefiner.apply(BoundaryTile.of(boundaryImage.crop(padded), padded, size, coarseMaps));
            for (int y = uncertain.y(); y < uncertain.bottom(); y++) {
                int from = refined.getIndex(uncertain.x() - padded.x(), y - padded.y());
                System.arraycopy(refined.data, from, result.data, result.getIndex(uncertain.x(), y), uncertain.width());
            }
        });
        return result;
    }

    /** Returns the bounding box of the uncertain pixels in {@code tile}. */
    private static BoundingBox findUncertainBounds(GrayF32 logits, BoundingBox tile) {
        int left = tile.right();
        int top = tile.bottom();
        int right = tile.x();
        int bottom = tile.y();
        for (int y = tile.y(); y < tile.bottom(); y++) {
            for (int x = tile.x(), row = y * logits.width; x < tile.right(); x++) {
                if (Math.abs(logits.data[row + x]) >= CONFIDENT_LOGIT) continue;
                left = Math.min(left, x);
                right = Math.max(right, x + 1);
                top = Math.min(top, y);
                bottom = y + 1;
            }
        }
        return BoundingBox.fromEdges(left, top, right, bottom);
    }
}

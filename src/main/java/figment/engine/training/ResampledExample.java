package figment.engine.training;

import figment.engine.shape.CellGrid;
import figment.engine.shape.TrainedShapes;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.FloatImageOps;

/**
 * A training example, resampled to the two resolutions from which augmented samples are rendered.
 *
 * @param id the identifier by which a model refers to the example
 */
public record ResampledExample(String id, CellGrid grid, ImageWithTarget working, ImageWithTarget boundary) {
    /** The working image is oversampled so that interpolation does not blur the augmented samples. */
    private static final double OVERSAMPLING_FACTOR = 1.9;

    /** Returns the maximum number of pixels that an instance stores. */
    public static int getMaxPixelCount(ProcessingResolutions resolutions) {
        return resolutions.boundaryPixelCount()
                + (int) (OVERSAMPLING_FACTOR * OVERSAMPLING_FACTOR * resolutions.workingPixelCount());
    }

    public static ResampledExample of(
            String id, Photo image, Mask mask, ProcessingResolutions resolutions, int cellSize) {
        CellGrid grid = resolutions.createGrid(image.size(), cellSize);
        Size workingSize = grid.workingSize().scale(OVERSAMPLING_FACTOR);
        Size boundarySize = resolutions.getBoundarySize(image.size());
        return new ResampledExample(
                id,
                grid,
                new ImageWithTarget(image.resize(workingSize), mask.computeCoverage(workingSize)),
                new ImageWithTarget(image.resize(boundarySize), mask.computeCoverage(boundarySize)));
    }

    public TrainedShapes.WorkingMask toWorkingMask() {
        Size size = grid.workingSize();
        return new TrainedShapes.WorkingMask(id, grid, FloatImageOps.resize(working.target(), size, size.bounds()));
    }
}

package figment.engine.training;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.ModelArchive;
import figment.engine.shape.CellGrid;
import figment.image.Mask;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.GradientCostMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * The resolutions at which a model processes images, as pixel counts. Each image keeps its aspect ratio.
 *
 * @param workingPixelCount the resolution of the cell grid and the pixel classifiers
 * @param boundaryPixelCount the resolution of boundary refinement, unless the image is smaller
 */
public record ProcessingResolutions(int workingPixelCount, int boundaryPixelCount) {
    private static final int MIN_WORKING_PIXELS = 19_200;
    public static final int MAX_WORKING_PIXELS = 400 * 300;
    private static final int MAX_BOUNDARY_PIXELS = 1320 * 990;

    /** Target thickness of the median object at each resolution, in pixels. */
    private static final double WORKING_THICKNESS = 18;

    private static final double BOUNDARY_THICKNESS = 24;

    /** The resolutions used when there are no training masks. */
    public static final ProcessingResolutions UNTRAINED = new ProcessingResolutions(200 * 150, 480 * 360);

    /**
     * Returns the resolutions at which the median of {@link #computeThickness} values reaches the target thicknesses.
     */
    public static ProcessingResolutions fromThicknesses(DoubleStream thicknesses) {
        double[] sorted = thicknesses.sorted().toArray();
        if (sorted.length == 0) return new ProcessingResolutions(MIN_WORKING_PIXELS, MIN_WORKING_PIXELS);
        double medianThickness = sorted[sorted.length / 2];
        int workingPixelCount = (int)
                Math.clamp(Math.pow(WORKING_THICKNESS / medianThickness, 2), MIN_WORKING_PIXELS, MAX_WORKING_PIXELS);
        int boundaryPixelCount = (int) Math.clamp(
                Math.pow(BOUNDARY_THICKNESS / medianThickness, 2), workingPixelCount * 2, MAX_BOUNDARY_PIXELS);
        return new ProcessingResolutions(workingPixelCount, boundaryPixelCount);
    }

    /**
     * Returns {@code 2 * area / perimeter} of a mask, divided by the square root of the image area; empty for an empty
     * mask.
     */
    public static OptionalDouble computeThickness(Mask mask) {
        Size size = mask.size().area() > MAX_WORKING_PIXELS ? mask.size().withArea(MAX_WORKING_PIXELS) : mask.size();
        GrayF32 coverage = mask.computeCoverage(size);
        GradientCostMap gradients = GradientCostMap.of(coverage);
        double perimeter =
                (FloatImageOps.sum(gradients.horizontal()) + FloatImageOps.sum(gradients.vertical())) * Math.PI / 4;
        double area = FloatImageOps.sum(coverage);
        return area == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(2 * area / (perimeter + 1) / Math.sqrt(size.area()));
    }

    /** Formats an area for the user. */
    public static String formatPixelCount(int pixelCount) {
        return new BigDecimal(pixelCount)
                        .movePointLeft(6)
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString()
                + " megapixels";
    }

    public CellGrid createGrid(Size imageSize, int cellSize) {
        return CellGrid.of(imageSize, workingPixelCount, cellSize);
    }

    public Size getBoundarySize(Size imageSize) {
        return imageSize.area() <= boundaryPixelCount ? imageSize : imageSize.withArea(boundaryPixelCount);
    }

    public void save(ModelArchive archive) {
        archive.put("scale.working", workingPixelCount);
        archive.put("scale.outline", boundaryPixelCount);
    }

    public static ProcessingResolutions load(ModelArchive archive) {
        return new ProcessingResolutions(
                archive.getInt("scale.working", 1, MAX_WORKING_PIXELS),
                archive.getInt("scale.outline", 1, MAX_BOUNDARY_PIXELS));
    }
}

package figment.engine.shotton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.GenericShapes;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.engine.shape.Shift;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.PatchExtractor;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PatchCompositeMatcherTest {
    private static final CellGeometry GEOMETRY = new CellGeometry(5, 1);
    private final Random random = new Random(1);

    @Property
    void matrixSearchMatchesPerPixelReference(@ForAll ColorSpace colorSpace, @ForAll PatchDistanceMetric metric) {
        Size size = new Size(15, 10);
        Photo image = new Photo(size, random.ints(size.area(), 0, 1 << 24).toArray());
        CellGrid grid = new CellGrid(size, 3, 2, GEOMETRY.cellSize());
        ShapeDictionary shapes = GenericShapes.createDictionary(GEOMETRY);
        ClassAppearance appearance = new ClassAppearance(
                createRandomPatches(GEOMETRY.borderedSize()),
                shapes.boundaryShapes().stream()
                        .map(_ -> createRandomPatches(GEOMETRY.shapeSize()))
                        .toList());
        List<Patch> background = createRandomPatches(GEOMETRY.borderedSize());

        PatchCompositeMatcher.CompositeMatches composites = new PatchCompositeMatcher(
                        image, grid, shapes, appearance, colorSpace, metric, Job.serial())
                .matchStrokePatches(background, List.of(), Job.serial());

        for (ShapePrototype shape : List.of(
                shapes.getAllObjectShape(),
                shapes.getAllBackgroundShape(),
                shapes.boundaryShapes().get(3))) {
            Matrix costs = composites.computeCosts(shape, 1);
            for (int index = 0; index < costs.rows() * costs.columns(); index++) {
                int cell = index % costs.columns();
                Shift shift = shapes.getShift(shape, index / costs.columns());
                Patch observed =
                        PatchExtractor.extract(image, grid.getLeft(cell), grid.getTop(cell), GEOMETRY.cellSize());
                ReferenceMatcher reference =
                        new ReferenceMatcher(colorSpace, metric, observed, GEOMETRY.cropCell(shape.mask(), shift));
                Stream<Patch> foregroundPatches = shapes.isUniform(shape)
                        ? appearance.objectPatches().stream().map(GEOMETRY::removeBorder)
                        : appearance.getMidgroundPatches(shape.index()).stream()
                                .map(patch -> GEOMETRY.cropCell(patch, shift));
                double expectedCost = reference.computeMinCost(foregroundPatches, true)
                        + reference.computeMinCost(background.stream().map(GEOMETRY::removeBorder), false);
                assertThat((double) costs.get(index / costs.columns(), cell)).isCloseTo(expectedCost, within(2e-4));
            }
        }
    }

    private List<Patch> createRandomPatches(int side) {
        return Stream.generate(() -> {
                    float[] values = new float[3 * side * side];
                    for (int i = 0; i < values.length; i++) values[i] = random.nextFloat();
                    return new Patch(side, 3, values);
                })
                .limit(3)
                .toList();
    }

    /** A per-pixel reference implementation of Shotton 2004, appendix C. */
    private record ReferenceMatcher(ColorSpace colorSpace, PatchDistanceMetric metric, Patch observed, Patch mask) {
        double computeMinCost(Stream<Patch> patches, boolean inside) {
            return patches.mapToDouble(patch -> computeCost(patch, inside))
                    .min()
                    .orElseThrow();
        }

        private double computeCost(Patch patch, boolean inside) {
            float[] a = colorSpace.convert(observed).values();
            float[] b = colorSpace.convert(patch).values();
            double[] weights = new double[a.length];
            double total = 0;
            for (int i = 0; i < a.length; i++) {
                float alpha = mask.values()[i % mask.values().length];
                weights[i] = inside ? alpha : 1 - alpha;
                total += weights[i];
            }
            if (total == 0) return 0;
            double meanA = 0;
            double meanB = 0;
            double squares = 0;
            for (int i = 0; i < a.length; i++) {
                meanA += weights[i] * a[i] / total;
                meanB += weights[i] * b[i] / total;
                squares += weights[i] * (a[i] - b[i]) * (a[i] - b[i]);
            }
            if (metric == PatchDistanceMetric.SSD) return squares / a.length;
            double varianceA = PatchDistanceMetric.VARIANCE_EPSILON;
            double varianceB = PatchDistanceMetric.VARIANCE_EPSILON;
            double covariance = 0;
            for (int i = 0; i < a.length; i++) {
                varianceA += weights[i] * (a[i] - meanA) * (a[i] - meanA) / total;
                varianceB += weights[i] * (b[i] - meanB) * (b[i] - meanB) / total;
                covariance += weights[i] * (a[i] - meanA) * (b[i] - meanB) / total;
            }
            double correlation = covariance / Math.sqrt(varianceA * varianceB);
            return 2 * PatchDistanceMetric.TYPICAL_VARIANCE * (1 - correlation) * total / a.length;
        }
    }
}

package figment.engine.shape.hypothesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGeometry;
import figment.engine.shape.CellGrid;
import figment.engine.shape.Direction;
import figment.engine.shape.GenericShapes;
import figment.engine.shape.ShapeDictionary;
import figment.image.Photo;
import figment.image.Size;
import figment.image.ops.GradientCostMap;
import figment.job.Job;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class ContourCostsTest {
    private static final int SIDE = 7;
    private static final Size SIZE = new Size(8 * SIDE, 3 * SIDE);
    private static final CellGrid GRID = new CellGrid(SIZE, 8, 3, SIDE);
    private static final ShapeDictionary SHAPES = GenericShapes.createDictionary(new CellGeometry(SIDE, 2));

    private static GrayF32 createMap(IntToDoubleFunction valueAtIndex) {
        GrayF32 map = new GrayF32(SIZE.width(), SIZE.height());
        for (int i = 0; i < map.data.length; i++) map.data[i] = (float) valueAtIndex.applyAsDouble(i);
        return map;
    }

    private static CellHypotheses selectHypotheses(GrayF32 logits) {
        return LogitHypothesisSelector.selectHypotheses(logits, 0.4f, GRID, SHAPES, 12, List.of(), Job.serial());
    }

    private static CellMrfResult runInference(CellHypotheses hypotheses, ContourCosts costs) {
        return new CellMrfResult(
                new Photo(SIZE, new int[SIZE.area()]),
                costs == null ? hypotheses : costs.addInteriorCosts(hypotheses),
                new PairwiseParameters(0.1, 0.5, 1, costs),
                BeliefPropagationConfig.of(
                        Settings.DEFAULT.with(BeliefPropagationConfig.RULE, BeliefPropagationConfig.Rule.MAX_PRODUCT)),
                Job.serial());
    }

    @Test
    void addsThePixelwisePottsEnergyOfALabeling() {
        Random random = new Random(1);
        ContourCosts costs = new ContourCosts(createMap(_ -> random.nextDouble()), createMap(_ -> random.nextDouble()));
        CellHypotheses hypotheses = selectHypotheses(createMap(_ -> random.nextGaussian()));
        CellMrfResult plain = runInference(hypotheses, null), sensitive = runInference(hypotheses, costs);
        int[] labeling = random.ints(GRID.cellCount(), 0, 12).toArray();
        GrayF32 mask = createMap(i -> {
            int x = i % SIZE.width(), y = i / SIZE.width(), cell = GRID.getCellAt(x, y);
            return plain.getMask(plain.getHypotheses(cell).get(labeling[cell])).values()[y % SIDE * SIDE + x % SIDE];
        });
        double expected = 0;
        for (int y = 0; y < SIZE.height(); y++) {
            for (int x = 0; x < SIZE.width(); x++) {
                if (x > 0) expected += costs.horizontal().get(x, y) * Math.abs(mask.get(x, y) - mask.get(x - 1, y));
                if (y > 0) expected += costs.vertical().get(x, y) * Math.abs(mask.get(x, y) - mask.get(x, y - 1));
            }
        }

        assertThat(sensitive.mrf().computeEnergy(labeling, 1) - plain.mrf().computeEnergy(labeling, 1))
                .isCloseTo(expected, within(0.01));
        for (Direction direction : Direction.ALL) {
            assertThat(sensitive.getPairwiseTerms(10, 3, direction, 4).overlap())
                    .isCloseTo(plain.getPairwiseTerms(10, 3, direction, 4).overlap(), within(1e-4f));
        }
    }

    @Test
    void maxProductPropagatesLabelsThroughCellsWithoutEvidenceUpToAnImageEdge() {
        GrayF32 logits = createMap(i -> i % SIZE.width() < SIDE ? 8 : i % SIZE.width() >= 7 * SIDE ? -8 : 0);
        for (int edgeColumn : new int[] {2, 6}) {
            GrayF32 image = createMap(i -> i % SIZE.width() < edgeColumn * SIDE ? 0.2 : 0.8);

            CellMrfResult result = runInference(selectHypotheses(logits), ContourCosts.of(GradientCostMap.of(image)));

            GrayF32 coverage = result.computeShapeMap(result.beliefs());
            for (int column = 0; column < GRID.columns(); column++)
                assertThat(coverage.get(column * SIDE + 3, 10) > 0.5).isEqualTo(column < edgeColumn);
        }
    }
}

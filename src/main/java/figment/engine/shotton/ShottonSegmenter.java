package figment.engine.shotton;

import boofcv.alg.misc.ImageMiscOps;
import boofcv.struct.image.GrayF32;
import figment.engine.Diagnostics;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.engine.mrf.BeliefPropagationConfig;
import figment.engine.mrf.Beliefs;
import figment.engine.setting.Settings;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.engine.shape.hypothesis.CellHypotheses;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.engine.shape.hypothesis.Hypothesis;
import figment.engine.shape.hypothesis.PinnedCells;
import figment.engine.shape.hypothesis.ShapeScores;
import figment.engine.spi.EmptySegmentation;
import figment.engine.spi.Trainer;
import figment.image.Mask;
import figment.image.Patch;
import figment.image.PatchConstraint;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Trimap;
import figment.image.ops.DistanceTransform;
import figment.image.ops.FloatImageOps;
import figment.image.ops.UpsampledPlane;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Segments one image as in Shotton 2004, sections 4.6 and 4.7: it samples background patches from the trimap, selects
 * hypotheses by compositing patches under each shape, and runs belief propagation on the cell grid.
 *
 * <p>Departures from the report: border cells favor background through a prior instead of their initial messages;
 * without background strokes, background patches are sampled from the image border; background strokes add a weak unary
 * term as well as supplying patches; and strokes can be hard constraints.
 */
final class ShottonSegmenter implements Segmenter {
    private static final int STROKE_SAMPLE_COUNT = 256;
    private static final int CLUSTERING_ITERATIONS = 5;

    /** The log prior of the all-background hypothesis in border cells, in nats. */
    private static final float BORDER_LOG_PRIOR = 10;

    /** The cost of each pixel that contradicts a stroke when strokes are hard constraints, in nats. */
    private static final float HARD_STROKE_PENALTY = 3;

    /** The cost of each object pixel under a background stroke when strokes are soft, in nats. */
    private static final float SOFT_STROKE_PENALTY = 0.1f;

    private final Settings settings;
    private final ShapeDictionary shapes;
    private final boolean untrained;
    private final CellGrid grid;
    private final Photo image;
    private final PatchCompositeMatcher compositeMatcher;

    ShottonSegmenter(ShottonModel model, Photo fullSizeImage, Job job) {
        settings = model.settings();
        shapes = model.shapes();
        untrained = model.appearance().objectPatches().isEmpty();
        grid = ShottonModel.createGrid(fullSizeImage.size(), settings);
        image = fullSizeImage.resize(grid.workingSize());
        compositeMatcher = new PatchCompositeMatcher(
                image,
                grid,
                shapes,
                model.appearance(),
                settings.get(ShottonSettings.COLOR_SPACE),
                settings.get(ShottonSettings.DISTANCE_METRIC),
                job);
    }

    @Override
    public Segmentation segment(Trimap trimap, List<PatchConstraint> pins, Job job) {
        trimap.requireSize(grid.imageSize());
        if (untrained && trimap.isBlank()) return new EmptySegmentation(Mask.empty(grid.imageSize()));
        boolean hardStrokes = untrained || settings.get(ShottonTrainer.FIRM_STROKES);
        GrayF32 background = trimap.computeBackgroundCoverage(image.size());
        GrayF32 object = trimap.computeForegroundCoverage(image.size());
        List<Patch> backgroundPatches = clusterPatches(isEmpty(background) ? createBorderRegion() : background);
        List<Patch> objectPatches = hardStrokes ? clusterPatches(object) : List.of();
        if (untrained && objectPatches.isEmpty()) objectPatches = clusterPatches(computeInteriorWeights(background));
        PatchCompositeMatcher.CompositeMatches composites =
                compositeMatcher.matchStrokePatches(backgroundPatches, objectPatches, job);

        float costScale = (float) (-0.5 / Math.pow(settings.get(ShottonSettings.IMAGE_NOISE), 2));
        GrayF32 strokeLogits = hardStrokes
                ? FloatImageOps.weightedSum(object, HARD_STROKE_PENALTY, background, -HARD_STROKE_PENALTY)
                : FloatImageOps.scale(background, -SOFT_STROKE_PENALTY);
        Function<ShapePrototype, Matrix> evidence =
                addStrokeEvidence(shape -> composites.computeCosts(shape, costScale), strokeLogits);
        var hypotheses = selectHypotheses(new ShapeScores(shapes, evidence, new float[] {0}, job), pins);

        var candidates = new CellHypotheses(
                grid,
                shapes,
                hypotheses,
                (cell, hypothesis) -> composites.renderComposite(cell, hypothesis.shape(), hypothesis.shift()));
        CellMrfResult cells = new CellMrfResult(
                image,
                candidates,
                ShottonSettings.getPairwiseParameters(settings),
                BeliefPropagationConfig.of(settings),
                job);
        return new ShottonSegmentation(cells, hardStrokes ? trimap : Trimap.blank(grid.imageSize()), cells.beliefs());
    }

    private List<Patch> clusterPatches(GrayF32 region) {
        SplittableRandom random = new SplittableRandom(settings.get(Trainer.SEED));
        List<Patch> samples =
                PatchClusters.samplePatches(image, region, shapes.geometry(), STROKE_SAMPLE_COUNT, random);
        return PatchClusters.cluster(
                samples, settings.get(ShottonSettings.STROKE_PATCHES), CLUSTERING_ITERATIONS, random);
    }

    private static boolean isEmpty(GrayF32 region) {
        return FloatImageOps.sum(region) == 0;
    }

    private GrayF32 createBorderRegion() {
        GrayF32 border = new GrayF32(image.size().width(), image.size().height());
        ImageMiscOps.fillBorder(border, 1, grid.cellSize() / 2);
        return border;
    }

    /**
     * Returns weights for sampling object patches when only background is painted: the squared distance from the
     * background strokes, which peaks at the center of a box.
     */
    private static GrayF32 computeInteriorWeights(GrayF32 background) {
        GrayF32 distances = DistanceTransform.compute(background.width, background.height, i -> background.data[i] > 0);
        for (int i = 0; i < distances.data.length; i++)
            distances.data[i] = distances.data[i] * distances.data[i] + Float.MIN_NORMAL;
        return distances;
    }

    private Function<ShapePrototype, Matrix> addStrokeEvidence(
            Function<ShapePrototype, Matrix> evidence, GrayF32 strokeLogits) {
        Matrix cellLogits = grid.extractCells(
                strokeLogits, IntStream.range(0, grid.cellCount()).toArray());
        return shape -> {
            Matrix sum = shapes.getWindows(shape).multiply(cellLogits);
            float[] imageEvidence = evidence.apply(shape).values();
            for (int i = 0; i < imageEvidence.length; i++) sum.values()[i] += imageEvidence[i];
            return sum;
        };
    }

    private List<List<Hypothesis>> selectHypotheses(ShapeScores scores, List<PatchConstraint> pins) {
        int hypothesisCount = settings.get(ShottonSettings.HYPOTHESES);
        List<List<Hypothesis>> byCell = new ArrayList<>();
        for (int cell = 0; cell < grid.cellCount(); cell++) {
            List<Hypothesis> best = scores.selectBest(cell, hypothesisCount);
            if (grid.isBorderCell(cell)) best.set(0, best.getFirst().withPrior(BORDER_LOG_PRIOR));
            byCell.add(List.copyOf(best));
        }
        PinnedCells.fitPins(pins, grid, shapes)
                .forEach((cell, fit) -> byCell.set(cell, scores.clamp(cell, byCell.get(cell), fit)));
        return byCell;
    }

    private record ShottonSegmentation(CellMrfResult mrfResult, Trimap hardStrokes, Plane probability)
            implements Segmentation, Diagnostics {
        ShottonSegmentation(CellMrfResult cells, Trimap hardStrokes, Beliefs beliefs) {
            this(
                    cells,
                    hardStrokes,
                    hardStrokes.overlayOn(new UpsampledPlane(cells.computeShapeMap(beliefs), hardStrokes.size())));
        }

        @Override
        public Optional<CellMrfResult> cells() {
            return Optional.of(mrfResult);
        }

        @Override
        public Diagnostics diagnostics() {
            return this;
        }

        @Override
        public Segmentation segmentWithBeliefs(Beliefs beliefs, Job job) {
            return new ShottonSegmentation(mrfResult, hardStrokes, beliefs);
        }
    }
}

package figment.evaluation.experiment;

import boofcv.struct.image.GrayF32;
import figment.engine.Example;
import figment.engine.setting.Setting;
import figment.engine.shape.CellGrid;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapeDictionary.Fit;
import figment.engine.shape.TrainedShapes;
import figment.engine.shape.TrainedShapes.WorkingMask;
import figment.engine.shotton.ClassAppearance;
import figment.engine.shotton.ColorSpace;
import figment.engine.shotton.PatchClusters;
import figment.engine.shotton.PatchCompositeMatcher;
import figment.engine.shotton.PatchDistanceMetric;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.SvgChart;
import figment.format.NamedExample;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.ops.DistanceTransform;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Measures how well each patch distance and color space separates a cell's correct shape from an incorrect one (section
 * 4.8.2).
 */
final class PatchMetricExperiment {
    private static final int MAX_TRAINING_IMAGES = 50;
    private static final int MAX_TEST_IMAGES = 30;
    private static final int CELL_SIZE = 9;

    /** A shape is incorrect if its error exceeds the correct shape's by this factor (eq. 4.44). */
    private static final double INCORRECT_ERROR_RATIO = 1.1;

    private PatchMetricExperiment() {}

    /** A midground cell, its correct shape, and a random incorrect shape. */
    private record ShapePair(int cell, Fit correct, Fit incorrect) {}

    /** A test image at the working resolution, with patches sampled from its ground-truth background. */
    private record TestImage(Photo image, CellGrid grid, List<Patch> background, List<ShapePair> pairs) {}

    private record CostPair(double correct, double incorrect) {}

    static ExperimentReport run(ExperimentData data, Job job) {
        List<NamedExample> train = Example.sampleEvenly(data.train(), MAX_TRAINING_IMAGES),
                test = Example.sampleEvenly(data.test(), MAX_TEST_IMAGES);
        MaskCellDataset masks = MaskCellDataset.of(train, CELL_SIZE, job);
        TrainedShapes shapes = masks.trainShapes(40, job);
        ShapeDictionary dictionary = shapes.dictionary();
        List<Photo> images = job.map(
                train.size(),
                i -> train.get(i).image().resize(masks.masks().get(i).grid().workingSize()));
        ClassAppearance appearance = ClassAppearance.train(
                images,
                masks.masks().stream().map(WorkingMask::coverage).toList(),
                shapes,
                100,
                6,
                new SplittableRandom(1),
                job);
        List<WorkingMask> testMasks = MaskCellDataset.of(test, CELL_SIZE, job).masks();
        List<TestImage> testImages = job
                .map(
                        test.size(),
                        i -> createTestImage(
                                test.get(i).image(), testMasks.get(i), dictionary, new SplittableRandom(i)))
                .stream()
                .filter(testImage -> !testImage.pairs.isEmpty())
                .toList();
        if (testImages.isEmpty()) throw MaskCellDataset.createNoBoundaryException();
        return compareMetrics(data, testImages, dictionary, appearance, job);
    }

    private static ExperimentReport compareMetrics(
            ExperimentData data,
            List<TestImage> testImages,
            ShapeDictionary dictionary,
            ClassAppearance appearance,
            Job job) {
        ExperimentReport report = new ExperimentReport(
                "Patch distance comparison", data, "measure", "colour", "correct_score", "incorrect_score");
        report.page()
                .addParagraph(
                        "For each midground cell in " + testImages.size()
                                + " test images, the score of the best composite under the correct shape and under a random incorrect shape. Lower is better.")
                .addHeading("Scores (figure 4.16)");
        SvgChart rocChart = new SvgChart("False positive rate", "True positive rate");
        List<List<String>> summaryRows = new ArrayList<>();
        for (PatchDistanceMetric metric : PatchDistanceMetric.values()) {
            for (ColorSpace colorSpace : ColorSpace.values()) {
                job.reportProgress("Matching composites", summaryRows.size() / 6.0);
                List<CostPair> costPairs = testImages.stream()
                        .flatMap(testImage -> computeCosts(
                                testImage,
                                new PatchCompositeMatcher(
                                        testImage.image,
                                        testImage.grid,
                                        dictionary,
                                        appearance,
                                        colorSpace,
                                        metric,
                                        job),
                                job))
                        .toList();
                costPairs.forEach(costPair -> report.addRow(
                        Setting.formatValue(metric),
                        Setting.formatValue(colorSpace),
                        costPair.correct,
                        costPair.incorrect));
                double[] correctCosts =
                        costPairs.stream().mapToDouble(CostPair::correct).toArray();
                double[] incorrectCosts =
                        costPairs.stream().mapToDouble(CostPair::incorrect).toArray();
                double histogramMax =
                        Arrays.stream(incorrectCosts).sorted().toArray()[incorrectCosts.length * 19 / 20] + 1e-6;
                String name = metric + " in " + colorSpace;
                report.page()
                        .addChart(new SvgChart(name + " (the last bin includes larger scores)", "Cells")
                                .addHistogram("correct", correctCosts, 0, histogramMax, 40)
                                .addHistogram("incorrect", incorrectCosts, 0, histogramMax, 40));
                RocCurve roc = RocCurve.of(correctCosts, incorrectCosts);
                rocChart.addLine(name, roc.falsePositiveRates(), roc.truePositiveRates());
                summaryRows.add(List.of(
                        name,
                        HtmlPageBuilder.formatScore(roc.computeArea()),
                        HtmlPageBuilder.formatScore((double) costPairs.stream()
                                        .filter(costPair -> costPair.correct < costPair.incorrect)
                                        .count()
                                / costPairs.size())));
            }
        }
        report.page()
                .addHeading("ROC curves (figure 4.17)")
                .addChart(rocChart)
                .addTable(List.of("Distance", "Area under the curve", "Pairwise accuracy"), summaryRows);
        return report;
    }

    private static TestImage createTestImage(
            Photo fullSizeImage, WorkingMask groundTruth, ShapeDictionary dictionary, SplittableRandom random) {
        Photo image = fullSizeImage.resize(groundTruth.grid().workingSize());
        List<Patch> samples = PatchClusters.samplePatches(
                image, computeBackgroundRegion(groundTruth.coverage()), dictionary.geometry(), 256, random);
        List<Patch> cells = MaskCellDataset.extractCells(groundTruth);
        List<Fit> fits = dictionary.findBestFits(cells);
        List<ShapePair> pairs = new ArrayList<>();
        for (int cell = 0; cell < cells.size() && !samples.isEmpty(); cell++) {
            Patch mask = cells.get(cell);
            if (!MaskCellDataset.isMidground(mask)) continue;
            double minError = MaskCellDataset.computeMeanSquaredError(
                    mask, MaskCellDataset.getWindow(dictionary, fits.get(cell)));
            Optional<Fit> incorrect = Stream.generate(() -> new Fit(
                            dictionary
                                    .boundaryShapes()
                                    .get(random.nextInt(
                                            dictionary.boundaryShapes().size())),
                            random.nextInt(dictionary.geometry().shiftCount())))
                    .limit(100)
                    .filter(fit ->
                            MaskCellDataset.computeMeanSquaredError(mask, MaskCellDataset.getWindow(dictionary, fit))
                                    > INCORRECT_ERROR_RATIO * minError)
                    .findFirst();
            if (incorrect.isPresent()) pairs.add(new ShapePair(cell, fits.get(cell), incorrect.get()));
        }
        return new TestImage(image, groundTruth.grid(), PatchClusters.cluster(samples, 12, 5, random), pairs);
    }

    /**
     * Returns 1 at pixels more than one cell from the object, where a patch contains only background, and 0 elsewhere.
     */
    private static GrayF32 computeBackgroundRegion(GrayF32 object) {
        GrayF32 region = DistanceTransform.compute(object.width, object.height, i -> object.data[i] > 0.5f);
        for (int i = 0; i < region.data.length; i++) region.data[i] = region.data[i] > CELL_SIZE ? 1 : 0;
        return region;
    }

    private static Stream<CostPair> computeCosts(TestImage testImage, PatchCompositeMatcher matcher, Job job) {
        PatchCompositeMatcher.CompositeMatches composites =
                matcher.matchStrokePatches(testImage.background, List.of(), job);
        Map<Integer, Matrix> costs = new HashMap<>();
        BiFunction<Fit, Integer, Float> cost =
                (fit, cell) -> costs.computeIfAbsent(fit.shape().index(), _ -> composites.computeCosts(fit.shape(), 1))
                        .get(fit.row(), cell);
        return testImage.pairs.stream()
                .map(pair -> new CostPair(cost.apply(pair.correct, pair.cell), cost.apply(pair.incorrect, pair.cell)));
    }
}

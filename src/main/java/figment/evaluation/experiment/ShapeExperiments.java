package figment.evaluation.experiment;

import figment.engine.Example;
import figment.engine.setting.Setting;
import figment.engine.shape.ShapeClusteringMethod;
import figment.engine.shape.ShapeDictionary;
import figment.engine.shape.ShapePrototype;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.SvgChart;
import figment.format.NamedExample;
import figment.format.Png;
import figment.image.Patch;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The experiments on the shape dictionary (section 4.8.1). */
final class ShapeExperiments {
    private static final int MAX_TRAINING_MASKS = 100;
    private static final int MAX_TEST_MASKS = 40;
    private static final int SHAPE_COUNT = 40;
    private static final int CELL_SIZE = 9;
    private static final String ERROR_DESCRIPTION =
            "Q(S) is the mean squared error of the best-fitting shape, averaged over the midground cells of the test masks. Masks are resized to the area of 160×120 pixels.";

    private ShapeExperiments() {}

    private static MaskCellDataset loadTrainingMasks(ExperimentData data, int cellSize, Job job) {
        return MaskCellDataset.of(Example.sampleEvenly(data.train(), MAX_TRAINING_MASKS), cellSize, job);
    }

    private static MaskCellDataset loadTestMasks(List<NamedExample> examples, int cellSize, Job job) {
        return MaskCellDataset.of(Example.sampleEvenly(examples, MAX_TEST_MASKS), cellSize, job);
    }

    /** Measures Q(S) by dictionary size, clustering method and cell size (figure 4.12). */
    static ExperimentReport runErrorBySize(ExperimentData data, Job job) {
        ExperimentReport report = new ExperimentReport(
                "Shape error by dictionary size", data, "cell_size", "clustering", "shifts", "shapes", "error");
        report.page().addParagraph("Figure 4.12. " + ERROR_DESCRIPTION);
        int completedCount = 0;
        int[] shapeCounts = {5, 10, 20, 40, 80};
        for (int cellSize : new int[] {11, 19}) {
            MaskCellDataset training = loadTrainingMasks(data, cellSize, job),
                    test = loadTestMasks(data.test(), cellSize, job);
            List<Patch> patches = training.samplePatches();
            List<SvgChart> charts = createErrorCharts("Shapes");
            for (ShapeClusteringMethod clustering : ShapeClusteringMethod.values()) {
                job.reportProgress("Clustering", completedCount++ / 6.0);
                List<ShapeDictionary> dictionaries = job.map(
                        shapeCounts.length,
                        i -> clustering
                                .cluster(patches, training.geometry(), shapeCounts[i], job)
                                .dictionary());
                for (boolean allowShifts : List.of(false, true)) {
                    List<Double> errors =
                            job.map(shapeCounts.length, i -> test.computeError(dictionaries.get(i), allowShifts));
                    for (int i = 0; i < shapeCounts.length; i++)
                        report.addRow(
                                cellSize, Setting.formatValue(clustering), allowShifts, shapeCounts[i], errors.get(i));
                    charts.get(allowShifts ? 1 : 0)
                            .addLine(
                                    Setting.formatValue(clustering),
                                    Arrays.stream(shapeCounts).asDoubleStream().toArray(),
                                    toArray(errors));
                }
            }
            report.page().addHeading("Cells of " + cellSize + " pixels");
            charts.forEach(report.page()::addChart);
        }
        return report;
    }

    /** Records the energy per iteration of k-means and translation-invariant clustering (figure 4.13). */
    static ExperimentReport runConvergence(ExperimentData data, Job job) {
        ExperimentReport report = new ExperimentReport("Clustering convergence", data, "clustering", "round", "energy");
        MaskCellDataset training = loadTrainingMasks(data, CELL_SIZE, job);
        List<Patch> patches = training.samplePatches().stream().limit(1000).toList();
        SvgChart chart = new SvgChart("Iteration", "Energy");
        List<List<String>> summaryRows = new ArrayList<>();
        for (ShapeClusteringMethod clustering :
                List.of(ShapeClusteringMethod.K_MEANS, ShapeClusteringMethod.TRANSLATION_INVARIANT)) {
            List<Double> energies =
                    clustering.cluster(patches, training.geometry(), 30, job).energies();
            for (int iteration = 0; iteration < energies.size(); iteration++)
                report.addRow(Setting.formatValue(clustering), iteration + 1, energies.get(iteration));
            chart.addLine(
                    Setting.formatValue(clustering),
                    IntStream.rangeClosed(1, energies.size()).asDoubleStream().toArray(),
                    toArray(energies));
            summaryRows.add(List.of(
                    Setting.formatValue(clustering),
                    String.valueOf(energies.size()),
                    String.valueOf(Math.round(energies.getLast()))));
        }
        report.page()
                .addParagraph(
                        "Figure 4.13. " + patches.size()
                                + " mask patches of 21×21 in 30 clusters. The energy is the sum of squared distances to the cluster centers.")
                .addChart(chart)
                .addTable(List.of("Clustering", "Iterations", "Final energy"), summaryRows);
        return report;
    }

    /** Measures Q(S) of one class's dictionary on other classes, by cell size (figure 4.14). */
    static ExperimentReport runSpecificity(ExperimentData data, Job job) {
        ExperimentReport report =
                new ExperimentReport("Class specificity of the shapes", data, "class", "shifts", "cell_size", "error");
        report.page()
                .addParagraph("Figure 4.14. " + SHAPE_COUNT + " shapes are trained on " + data.name()
                        + " and fitted to each class. " + ERROR_DESCRIPTION);
        if (data.otherClasses().isEmpty())
            report.page().addParagraph("No other class was given: add some with --other.");
        int[] cellSizes = {7, 11, 15, 19};
        List<ShapeDictionary> dictionaries = job.map(
                cellSizes.length,
                i -> loadTrainingMasks(data, cellSizes[i], job)
                        .trainShapes(SHAPE_COUNT, job)
                        .dictionary());
        List<SvgChart> charts = createErrorCharts("Cell size");
        for (ExperimentData.OtherClassExamples testClass : Stream.concat(
                        Stream.of(new ExperimentData.OtherClassExamples(data.name(), data.test())),
                        data.otherClasses().stream())
                .toList()) {
            List<MaskCellDataset> masks = Arrays.stream(cellSizes)
                    .mapToObj(size -> loadTestMasks(testClass.examples(), size, job))
                    .toList();
            for (boolean allowShifts : List.of(false, true)) {
                List<Double> errors =
                        job.map(cellSizes.length, i -> masks.get(i).computeError(dictionaries.get(i), allowShifts));
                for (int i = 0; i < cellSizes.length; i++)
                    report.addRow(testClass.name(), allowShifts, cellSizes[i], errors.get(i));
                charts.get(allowShifts ? 1 : 0)
                        .addLine(
                                testClass.name(),
                                Arrays.stream(cellSizes).asDoubleStream().toArray(),
                                toArray(errors));
            }
        }
        charts.forEach(report.page()::addChart);
        return report;
    }

    /** Shows the trained shapes (figure 4.15). */
    static ExperimentReport runDictionary(ExperimentData data, Job job) {
        ExperimentReport report =
                new ExperimentReport("The shape dictionary", data, "shape", "members", "object_share");
        List<ShapePrototype> shapes = loadTrainingMasks(data, CELL_SIZE, job)
                .trainShapes(SHAPE_COUNT, job)
                .dictionary()
                .boundaryShapes();
        shapes.forEach(shape -> report.addRow(
                shape.index() + 1, shape.memberCount(), shape.mask().computeMean()));
        report.page()
                .addParagraph(
                        "Figure 4.15. The shapes of 21×21 from translation-invariant clustering, each with its number of members. White is object.")
                .addGallery(shapes.stream()
                        .map(shape -> new HtmlPageBuilder.Figure(
                                Png.rgb(ReportImages.upscalePatch(shape.mask(), 84)),
                                (shape.index() + 1) + " · " + shape.memberCount()))
                        .toList());
        return report;
    }

    /** Returns two charts: without shifts, then with shifts. */
    private static List<SvgChart> createErrorCharts(String xLabel) {
        return List.of(new SvgChart(xLabel, "Q(S) without shifts"), new SvgChart(xLabel, "Q(S) with shifts"));
    }

    private static double[] toArray(List<Double> values) {
        return values.stream().mapToDouble(value -> value).toArray();
    }
}

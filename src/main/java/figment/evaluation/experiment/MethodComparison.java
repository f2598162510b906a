package figment.evaluation.experiment;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.setting.Settings;
import figment.evaluation.EvaluationCase;
import figment.evaluation.EvaluationReport;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.ImageMetrics;
import figment.evaluation.MetricsSummary;
import figment.evaluation.SvgChart;
import figment.format.NamedExample;
import figment.format.io.MessageFormatting;
import figment.image.Agreement;
import figment.image.Trimap;
import figment.job.Job;
import figment.job.ProgressListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trains every method on the same examples and evaluates it on the same test images. */
final class MethodComparison {
    private static final int MAX_TRAINING_IMAGES = 50;
    private static final int MAX_TEST_IMAGES = 40;
    private static final int GALLERY_SIZE = 16;

    private MethodComparison() {}

    private record MethodConfiguration(String name, Method method, Settings settings) {}

    static ExperimentReport run(ExperimentData data, Job job) {
        List<NamedExample> train = Example.sampleEvenly(data.train(), MAX_TRAINING_IMAGES),
                test = Example.sampleEvenly(data.test(), MAX_TEST_IMAGES);
        List<MethodConfiguration> configurations = listConfigurations(data);
        ExperimentReport report = new ExperimentReport(
                "Method comparison", data, "method", "image", "trimap", "iou", "accuracy", "boundary_f");
        List<List<String>> summaryRows = new ArrayList<>();
        List<List<HtmlPageBuilder.Figure>> figures = Stream.<List<HtmlPageBuilder.Figure>>generate(ArrayList::new)
                .limit(Math.min(GALLERY_SIZE, test.size()))
                .toList();
        SvgChart chart = new SvgChart("Image rank, by each method's IoU", "IoU");
        for (MethodConfiguration configuration : configurations) {
            Job methodJob = job.withProgressRange(
                    (double) summaryRows.size() / configurations.size(),
                    (summaryRows.size() + 1.0) / configurations.size());
            List<Example> examples = new ArrayList<>(train);
            if (needsNonClass(configuration.method)) examples.addAll(data.nonClass());
            Model model = configuration.method.learn(examples, configuration.settings, methodJob);
            List<ImageMetrics> perImage = new ArrayList<>();
            for (NamedExample example : test) {
                Optional<Trimap> strokes = configuration.method == Method.SHOTTON_2004
                        ? data.trimaps().readTrimap(example.imageFile())
                        : Optional.empty();
                EvaluationCase evaluation = EvaluationCase.evaluate(
                        model, example.imageFile().name(), example, strokes, 0, job.reportingTo(ProgressListener.NONE));
                Agreement agreement = evaluation.metrics().agreement();
                report.addRow(
                        configuration.name,
                        example.imageFile().name(),
                        strokes.isPresent(),
                        agreement.iou(),
                        agreement.accuracy(),
                        agreement.boundary());
                if (perImage.size() < figures.size()) {
                    byte[] overlay = EvaluationReport.renderOverlay(evaluation);
                    figures.get(perImage.size())
                            .add(new HtmlPageBuilder.Figure(
                                    out -> out.write(overlay),
                                    HtmlPageBuilder.formatScore(agreement.iou()) + " · " + configuration.name));
                }
                perImage.add(evaluation.metrics());
            }
            MetricsSummary summary = new MetricsSummary(perImage);
            summaryRows.add(List.of(
                    configuration.name,
                    HtmlPageBuilder.formatScore(summary.computeMean().iou()),
                    HtmlPageBuilder.formatScore(summary.computeMean().accuracy()),
                    HtmlPageBuilder.formatScore(summary.computeMean().boundary())));
            chart.addLine(
                    configuration.name,
                    IntStream.rangeClosed(1, perImage.size()).asDoubleStream().toArray(),
                    summary.sortByDescendingIou().stream()
                            .mapToDouble(metrics -> metrics.agreement().iou())
                            .toArray());
        }
        HtmlPageBuilder page = report.page()
                .addParagraph("Trained on " + MessageFormatting.formatCount(train.size(), "image") + " and tested on "
                        + test.size()
                        + " others. Only shotton-2004 receives strokes: the image's trimap, if it has one,"
                        + " as soft evidence (firm-strokes=false), as in the report.");
        if (data.nonClass().isEmpty())
            page.addParagraph("Borenstein and Ullman's methods are omitted: they require --non-class.");
        page.addTable(List.of("Method", "Mean IoU", "Pixel accuracy", "Boundary F"), summaryRows)
                .addChart(chart);
        page.addParagraph(EvaluationReport.COLOR_LEGEND);
        for (int i = 0; i < figures.size(); i++)
            page.addHeading(test.get(i).imageFile().name()).addGallery(figures.get(i));
        return report;
    }

    private static List<MethodConfiguration> listConfigurations(ExperimentData data) {
        List<MethodConfiguration> configurations = new ArrayList<>();
        for (Method method : Method.values()) {
            if (needsNonClass(method) && data.nonClass().isEmpty()) continue;
            // The report's trimap is soft.
            Settings settings = method == Method.SHOTTON_2004
                    ? Settings.DEFAULT.with(Method.FIRM_STROKES, false)
                    : Settings.DEFAULT;
            configurations.add(new MethodConfiguration(method.id(), method, settings));
            if (method.settings().contains(Method.LEARN_MASKS))
                configurations.add(new MethodConfiguration(
                        method.id() + ", masks estimated", method, Settings.DEFAULT.with(Method.LEARN_MASKS, true)));
        }
        return configurations;
    }

    private static boolean needsNonClass(Method method) {
        return method == Method.BORENSTEIN_2002 || method == Method.BORENSTEIN_2004;
    }
}

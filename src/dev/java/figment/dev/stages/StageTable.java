package figment.dev.stages;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.mrf.BeliefPropagation;
import figment.engine.mrf.Beliefs;
import figment.engine.setting.Settings;
import figment.engine.shape.hypothesis.CellMrfResult;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.ImageMetrics;
import figment.evaluation.MetricsSummary;
import figment.format.Dataset;
import figment.format.NamedExample;
import figment.format.Reading;
import figment.image.Agreement;
import figment.image.Mask;
import figment.image.Trimap;
import figment.job.Job;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints IoU and boundary F after each stage, for data sets with {@code train/} and {@code val/}:
 * {@code StageTable SET...}.
 */
public final class StageTable {
    private static final String WITHOUT_BP = "Final, with no BP iterations";

    private StageTable() {}

    public static void main(String... datasets) {
        List<Map<String, String>> columns = Stream.of(datasets)
                .map(dataset -> computeColumn(Path.of(dataset)))
                .toList();
        columns.stream()
                .flatMap(column -> column.keySet().stream())
                .distinct()
                .forEach(row -> System.out.println(columns.stream()
                        .map(column -> column.getOrDefault(row, "–"))
                        .collect(Collectors.joining(" | ", "| " + row + " | ", " |"))));
    }

    /** Returns one data set's table cells by row name. A model may omit a stage. */
    private static Map<String, String> computeColumn(Path dataset) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("Stage", dataset.getFileName().toString());
        cells.put("---", "--:");
        List<Map<String, Agreement>> images = scoreStages(dataset);
        for (String stage : images.getFirst().keySet()) {
            Agreement mean = new MetricsSummary(images.stream()
                            .map(image -> new ImageMetrics("", image.get(stage), List.of(), OptionalDouble.empty()))
                            .toList())
                    .computeMean();
            cells.put(
                    stage,
                    HtmlPageBuilder.formatScore(mean.iou()) + " / " + HtmlPageBuilder.formatScore(mean.boundary()));
        }
        return cells;
    }

    private static List<Map<String, Agreement>> scoreStages(Path dataset) {
        Job job = Job.parallel();
        List<Example> train = List.copyOf(
                Dataset.in(dataset.resolve("train"), Reading.UNDECIDED, job).examples());
        List<NamedExample> val =
                Dataset.in(dataset.resolve("val"), Reading.UNDECIDED, job).examples();
        Model model = Method.STANDARD.learn(train, Settings.DEFAULT, job);
        return job.map(val.size(), i -> {
            Mask truth = val.get(i).mask();
            Segmentation result =
                    model.prepare(val.get(i).image(), job).segment(Trimap.blank(truth.size()), List.of(), job);
            Map<String, Agreement> scores = new LinkedHashMap<>();
            result.diagnostics()
                    .listStageOutputs()
                    .forEach(stage -> scores.put(stage.name(), Agreement.of(Mask.where(stage.probability()), truth)));
            CellMrfResult cells = result.cells().orElseThrow();
            Beliefs unaryBeliefs = new BeliefPropagation(cells.mrf(), cells.config(), job).computeBeliefs();
            scores.put(
                    WITHOUT_BP,
                    Agreement.of(
                            result.diagnostics()
                                    .segmentWithBeliefs(unaryBeliefs, job)
                                    .mask(),
                            truth));
            return scores;
        });
    }
}

package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmenter;
import figment.engine.setting.Settings;
import figment.image.Agreement;
import figment.image.Mask;
import figment.image.Trimap;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How predictable corrective clicks are. Each model trains on the first ten examples of a set's {@code train}, and each
 * image of its {@code val} gets five clicks, each at the center of the largest remaining error.
 */
final class CorrectionsSection implements Benchmark.Section {
    private static final int EXAMPLE_COUNT = 10;
    private static final int CLICK_COUNT = 5;

    /** A click is harmful if it lowers the IoU by more than this. */
    private static final double MAX_IOU_LOSS = 0.01;

    private static final double MAX_HARMFUL_PERCENTAGE = 2;

    private final Job job = Job.parallel();

    @Override
    public void run(BenchmarkContext context) {
        MarkdownTable.printHeader("`corrections`", "Clicks", "Harmful", "Target", "IoU", "After 1 click", "After 5");
        for (String name : List.of("horses", "lesions", "cars", "plants", "birds", "vessels", "cracks")) {
            List<Example> examples = List.copyOf(context.readExamples(name + "/train"));
            Model model =
                    Method.STANDARD.learn(examples.stream().limit(EXAMPLE_COUNT).toList(), Settings.DEFAULT, job);
            printRow(
                    name,
                    context.readExamples(name + "/val").stream()
                            .map(example -> simulateClicks(model, example))
                            .toList());
        }
    }

    /** Returns the IoU without strokes, and after each click. The clicks end early if no error remains. */
    private List<Double> simulateClicks(Model model, Example example) {
        Mask truth = example.mask();
        Segmenter segmenter = model.prepare(example.image(), job);
        Trimap strokes = Trimap.blank(truth.size());
        List<Double> ious = new ArrayList<>();
        while (true) {
            Mask mask = BenchmarkContext.predictMask(segmenter, strokes);
            ious.add(Agreement.computeIou(mask, truth));
            if (ious.size() > CLICK_COUNT) return ious;
            Optional<SimulatedClick> click = SimulatedClick.findCorrection(mask, truth, strokes);
            if (click.isEmpty()) return ious;
            strokes = click.get().addTo(strokes);
        }
    }

    private static void printRow(String name, List<List<Double>> iousByImage) {
        double[] changes = iousByImage.stream()
                .flatMapToDouble(
                        ious -> IntStream.range(1, ious.size()).mapToDouble(i -> ious.get(i) - ious.get(i - 1)))
                .toArray();
        double percentage = 100.0
                * Arrays.stream(changes)
                        .filter(change -> change < -MAX_IOU_LOSS)
                        .count()
                / changes.length;
        MarkdownTable.printRow(
                name,
                changes.length,
                MarkdownTable.boldIf(MarkdownTable.format("%.1f %%", percentage), percentage > MAX_HARMFUL_PERCENTAGE),
                MarkdownTable.format("%.0f %%", MAX_HARMFUL_PERCENTAGE),
                formatMeanIou(iousByImage, 0),
                formatMeanIou(iousByImage, 1),
                formatMeanIou(iousByImage, CLICK_COUNT));
    }

    private static String formatMeanIou(List<List<Double>> iousByImage, int clickCount) {
        double mean = iousByImage.stream()
                .mapToDouble(ious -> ious.get(Math.min(clickCount, ious.size() - 1)))
                .average()
                .orElseThrow();
        return MarkdownTable.format("%.3f", mean);
    }
}

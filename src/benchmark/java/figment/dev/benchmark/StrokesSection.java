package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Segmenter;
import figment.engine.setting.Settings;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Trimap;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Compares segmentation without a model to grabCut, under each {@link StrokeScenario}. Both get the same scribbles and
 * boxes, and each gets clicks on its own errors. {@code -Dstrokes.images=N} sets the image count per data set.
 */
final class StrokesSection implements Benchmark.Section {
    private static final double TARGET_ERROR_RATIO = 0.75;
    private static final int DEFAULT_IMAGE_COUNT = 20;

    @Override
    public void run(BenchmarkContext context) {
        MarkdownTable.printHeader("`strokes`, no model, mean IoU", "grabCut", "Figment", "Error ratio", "Target");
        for (String name : List.of("birds", "cars", "horses")) {
            List<? extends Example> examples = context.readExamples(name + "/val").stream()
                    .limit(Integer.getInteger("strokes.images", DEFAULT_IMAGE_COUNT))
                    .toList();
            for (StrokeScenario scenario : StrokeScenario.values()) {
                double peerIou = measureMeanIou(examples, scenario, StrokesSection::prepareGrabCut);
                double iou = measureMeanIou(examples, scenario, StrokesSection::prepareFigment);
                double ratio = (1 - iou) / (1 - peerIou);
                boolean hasTarget = scenario != StrokeScenario.BOX;
                MarkdownTable.printRow(
                        name + ", " + scenario.getDescription(),
                        MarkdownTable.format("%.3f", peerIou),
                        MarkdownTable.format("%.3f", iou),
                        MarkdownTable.boldIf(
                                MarkdownTable.formatNumber(ratio), hasTarget && ratio > TARGET_ERROR_RATIO),
                        hasTarget ? TARGET_ERROR_RATIO : "");
            }
        }
    }

    static double measureMeanIou(
            List<? extends Example> examples, StrokeScenario scenario, Function<Photo, Function<Trimap, Mask>> method) {
        return IntStream.range(0, examples.size())
                .mapToDouble(i -> scenario.measureIou(
                        examples.get(i).mask(), i, method.apply(examples.get(i).image())))
                .average()
                .orElseThrow();
    }

    static Function<Trimap, Mask> prepareFigment(Photo image) {
        Segmenter segmenter = Method.STANDARD.untrained(Settings.DEFAULT).prepare(image, Job.parallel());
        return strokes -> BenchmarkContext.predictMask(segmenter, strokes);
    }

    /** The first call initializes grabCut, and each later call runs one more iteration. */
    static Function<Trimap, Mask> prepareGrabCut(Photo image) {
        List<GrabCut> state = new ArrayList<>();
        return strokes -> {
            if (state.isEmpty()) state.add(new GrabCut(image, strokes));
            else state.getFirst().refine(strokes, 1);
            return state.getFirst().toMask();
        };
    }
}

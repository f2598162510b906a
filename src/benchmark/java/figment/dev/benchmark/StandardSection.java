package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmenter;
import figment.engine.setting.Settings;
import figment.evaluation.EvaluationCase;
import figment.image.Photo;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Times the default method through the library. All rows except training are warm. */
final class StandardSection implements Benchmark.Section {
    private final Job job = Job.parallel();

    @Override
    public void run(BenchmarkContext context) {
        Baseline grabCut = context.getGrabCutBaseline();
        List<Example> examples = List.copyOf(context.readExamples("horses/train"));
        context.measureRow(
                "training on " + examples.size() + " horses",
                grabCut,
                () -> Timing.measureOnce(() -> Method.STANDARD.learn(examples, Settings.DEFAULT, job)));
        Path file = context.getModelFile("horses");
        context.measureRow(
                "reading that model's file", grabCut, () -> Timing.of(5, 1, () -> BenchmarkContext.readModel(file)));
        Model model = BenchmarkContext.readModel(file);
        context.measureRow(
                "first mask of a horse",
                context.getRetimedGrabCutBaseline(0.2),
                () -> Timing.of(
                        context.getHorses(), 130, horse -> BenchmarkContext.predictFirstMask(model, horse.image())));
        Timing stroke = context.measureRow(
                "a stroke to its mask", context.getGrabCutIterationBaseline().withMaxRatio(0.5), () -> {
                    timeStrokes(context.getHorses().stream().limit(50), model);
                    return timeStrokes(context.getHorses().stream(), model);
                });
        context.measureRow(
                "the same",
                context.getGrabCutIterationBaseline().atPercentile(95).withMaxRatio(1),
                () -> stroke);
        context.measureRow(
                "evaluating a horse from its files",
                grabCut,
                () -> Timing.of(
                        context.readExamples("horses/val").stream().limit(40).toList(),
                        5,
                        horse -> EvaluationCase.evaluate(model, "", horse, Optional.empty(), 0, job)));
        Model plants = BenchmarkContext.readModel(context.getModelFile("plants"));
        List<Photo> plantImages =
                context.readExamples("plants/val").stream().map(Example::image).toList();
        context.measureRow(
                "first mask of a field of plants",
                context.getRetimedGrabCutBaseline(1),
                () -> Timing.of(plantImages, 5, image -> BenchmarkContext.predictFirstMask(plants, image)));
    }

    /** Times one click on the largest error of each horse's trimap-guided mask. */
    private Timing timeStrokes(Stream<BenchmarkContext.TestImage> horses, Model model) {
        return Timing.merge(horses.flatMap(horse -> {
            Segmenter segmenter = model.prepare(horse.image(), job);
            return SimulatedClick.findCorrection(
                            BenchmarkContext.predictMask(segmenter, horse.strokes()), horse.truth(), horse.strokes())
                    .stream()
                    .map(click -> click.addTo(horse.strokes()))
                    .map(strokes -> Timing.measureOnce(() -> BenchmarkContext.predictMask(segmenter, strokes)));
        }));
    }
}

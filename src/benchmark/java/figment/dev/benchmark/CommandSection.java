package figment.dev.benchmark;

import java.nio.file.Path;
import java.util.List;

/** The default method through the command line, each run a cold process. */
final class CommandSection implements Benchmark.Section {
    @Override
    public void run(BenchmarkContext context) {
        Baseline grabCut = context.getGrabCutBaseline();
        context.measureRow(
                "`--version`, cold", grabCut, () -> Timing.repeat(3, () -> context.timeCommand("--version")));
        List.of("horses", "plants", "lesions", "cars").forEach(context::getModelFile);
        Path model = context.getModelFile("horses"), images = context.resolveData("horses/val/images");
        int count = context.getHorses().size();
        context.measureRow(
                "`segment` on one horse, cold",
                grabCut,
                () -> context.timeSegmentCommand(
                        3, BenchmarkContext.listImages(images).getFirst().file(), model));
        context.measureRow(
                "`segment` on " + count + " horses, cold, for each",
                context.getRetimedGrabCutBaseline(0.2),
                () -> context.timeSegmentCommand(3, images, model).divideByItemCount(count));
        context.measureRow(
                "`evaluate` on " + count + " horses, cold, for each",
                grabCut,
                () -> context.timeCommand("evaluate", context.resolveData("horses/val"), "--model", model)
                        .divideByItemCount(count));
    }
}

package figment.dev.benchmark;

import figment.engine.Method;
import figment.engine.Model;
import figment.engine.matching.ClassConsistency;
import figment.engine.matching.PartCorrespondences;
import figment.format.NamedFile;
import figment.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times the papers' methods and part matching, through the library and the command line. */
final class PapersSection implements Benchmark.Section {
    static final List<Method> METHODS = List.of(Method.SHOTTON_2004, Method.BORENSTEIN_2002, Method.BORENSTEIN_2004);

    /** Returns the file of the method's model of the horses. */
    static Path getModelFile(BenchmarkContext context, Method method) {
        List<Object> arguments = new ArrayList<>(List.of(context.resolveData("horses/train"), "--method", method.id()));
        if (method != Method.SHOTTON_2004) arguments.addAll(List.of("--non-class", context.resolveData("non-class")));
        return context.trainModelFile(
                "the horses by `" + method.id() + "`", context.getGrabCutBaseline(), arguments.toArray());
    }

    @Override
    public void run(BenchmarkContext context) {
        List<NamedFile> images = BenchmarkContext.listImages(context.resolveData("horses/val/images"));
        for (Method method : METHODS)
            measureMethod(context, method, images.getFirst().file());
        List<MatchingPair> pairs = context.readExamples("horses/train").stream()
                .map(MatchingPair::withShading)
                .toList();
        ClassConsistency consistency = MatchingErrors.createConsistency(pairs);
        context.measureRow(
                "matching the parts of two images, by " + pairs.size() + " objects",
                context.getGrabCutBaseline(),
                () -> Timing.of(
                        pairs.subList(0, 3),
                        1,
                        pair -> PartCorrespondences.compute(
                                pair.source(), pair.target(), consistency, Job.parallel())));
        context.measureRow(
                "`match`, cold",
                context.getGrabCutBaseline(),
                () -> context.timeCommand(
                        "match",
                        images.get(0).file(),
                        images.get(1).file(),
                        "--set-a",
                        context.resolveData("horses/train/images"),
                        "--out",
                        context.createScratchPath()));
    }

    /** Only {@code shotton-2004} is given trimaps, which it requires. */
    private static void measureMethod(BenchmarkContext context, Method method, Path image) {
        Path file = getModelFile(context, method);
        boolean isShotton = method == Method.SHOTTON_2004;
        context.measureRow(
                "`" + method.id() + "`, one horse",
                isShotton ? context.getRetimedGrabCutBaseline(0.5) : context.getGrabCutBaseline(),
                () -> {
                    Model model = BenchmarkContext.readModel(file);
                    return isShotton
                            ? Timing.of(
                                    context.getHorses(),
                                    30,
                                    horse -> BenchmarkContext.predictFirstMask(model, horse.image(), horse.strokes()))
                            : Timing.of(
                                    context.getHorses().stream().limit(20).toList(),
                                    5,
                                    horse -> BenchmarkContext.predictFirstMask(model, horse.image()));
                });
        Object[] trimaps =
                isShotton ? new Object[] {"--trimaps", context.resolveData("horses/val/trimaps")} : new Object[0];
        context.measureRow(
                "`segment` on one horse by `" + method.id() + "`, cold",
                context.getGrabCutBaseline(),
                () -> context.timeSegmentCommand(1, image, file, trimaps));
    }
}

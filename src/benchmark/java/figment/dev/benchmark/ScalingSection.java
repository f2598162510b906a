package figment.dev.benchmark;

import figment.engine.Model;
import figment.format.ImageFile;
import figment.format.io.MessageFormatting;
import figment.image.Photo;
import figment.project.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

/**
 * Measures how time and memory scale with example count, image count and image size, in the library and the command
 * line.
 */
final class ScalingSection {
    static final double[] IMAGE_COUNTS = {10, 1000, 10_000};

    private static final int REPETITION_COUNT = 5;

    private ScalingSection() {}

    static void measureCounts(BenchmarkContext context) {
        SyntheticData synthetic = new SyntheticData(context);
        measureSeries(
                context,
                "`train` on %s, cold",
                createCountFormatter("synthetic horse"),
                n -> synthetic.timeTraining((int) n),
                1,
                50,
                500);
        measureSeries(
                context,
                "`new` with the masks of %s, cold",
                createCountFormatter("image"),
                n -> synthetic.timeProjectCreation((int) n),
                IMAGE_COUNTS);
        measureSeries(
                context,
                "opening and listing a project of %s",
                createCountFormatter("image"),
                n -> timeProjectOpening(synthetic.getProject((int) n)),
                IMAGE_COUNTS);
        measureSeries(
                context,
                "`segment` on %s, cold",
                createCountFormatter("image"),
                n -> context.timeSegmentCommand(
                        1, synthetic.getDataset((int) n).resolve("images"), synthetic.getModelFile()),
                10,
                1000);
    }

    private static Timing timeProjectOpening(Path directory) {
        return Timing.of(3, 1, () -> {
            try (Project project = Project.open(directory)) {
                project.images().list().forEach(project.annotations()::getStatus);
            }
        });
    }

    static void measureImageSizes(BenchmarkContext context, double... sizes) {
        SyntheticData synthetic = new SyntheticData(context);
        Model model = synthetic.loadWarmModel();
        measureSeries(
                context,
                "decoding a JPEG of %s",
                SyntheticData::formatMegapixels,
                size -> {
                    Path imageFile = synthetic.getImageFile(size);
                    return timeWarm(size, () -> ImageFile.read(imageFile));
                },
                sizes);
        measureSeries(
                context,
                "first whole mask of %s",
                SyntheticData::formatMegapixels,
                size -> {
                    Photo image = ImageFile.read(synthetic.getImageFile(size));
                    return timeWarm(size, () -> BenchmarkContext.predictFirstMask(model, image));
                },
                sizes);
        measureColdSegment(context, synthetic, sizes);
    }

    /** Interleaves the sizes, so that drift in the machine's speed affects all equally. */
    private static void measureColdSegment(BenchmarkContext context, SyntheticData synthetic, double... sizes) {
        Map<Double, List<Timing>> runs = new HashMap<>();
        for (int repetition = 0; repetition < REPETITION_COUNT; repetition++) {
            for (double size : sizes) {
                runs.computeIfAbsent(size, _ -> new ArrayList<>())
                        .add(context.timeSegmentCommand(1, synthetic.getImageFile(size), synthetic.getModelFile()));
            }
        }
        Baseline smallestSize = Baseline.NONE;
        for (double size : sizes) {
            Timing timing = context.measureRow(
                    "`segment` on " + SyntheticData.formatMegapixels(size) + ", cold",
                    size == 24 && sizes[0] == SyntheticData.SMALL_MEGAPIXELS
                            ? smallestSize.withMaxRatio(2.5)
                            : smallestSize,
                    () -> Timing.merge(runs.get(size).stream()));
            if (size == sizes[0]) smallestSize = Baseline.of(SyntheticData.formatMegapixels(size), timing);
        }
    }

    /** Uses more runs for small images, which need them to warm up. */
    private static Timing timeWarm(double megapixels, Runnable operation) {
        int runs = (int) Math.clamp(20 / megapixels, 2, 20);
        return Timing.of(runs, runs / 2, operation);
    }

    static DoubleFunction<String> createCountFormatter(String noun) {
        return count -> MessageFormatting.formatCount((int) count, noun);
    }

    /** Prints a row for each input size. The target is at most linear growth from the previous size. */
    static void measureSeries(
            BenchmarkContext context,
            String pattern,
            DoubleFunction<String> name,
            DoubleFunction<Timing> measure,
            double... sizes) {
        Baseline previousSize = Baseline.NONE;
        for (int i = 0; i < sizes.length; i++) {
            double size = sizes[i];
            Baseline baseline = i == 0 ? previousSize : previousSize.withMaxRatio(size / sizes[i - 1]);
            Timing timing =
                    context.measureRow(pattern.formatted(name.apply(size)), baseline, () -> measure.apply(size));
            previousSize = Baseline.of(name.apply(size), timing);
        }
    }
}

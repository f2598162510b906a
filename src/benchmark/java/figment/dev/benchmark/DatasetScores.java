package figment.dev.benchmark;

import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.setting.Settings;
import figment.format.Dataset;
import figment.format.ImageFile;
import figment.format.NamedExample;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.dataset.TrimapDirectory;
import figment.image.Agreement;
import figment.image.Photo;
import figment.image.Trimap;
import figment.job.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Scores the default method on every one-class data set: {@code DatasetScores DATA cv|val SEEDS [SET...]}.
 *
 * <p>{@code cv} is threefold cross-validation on {@code train/}, for tuning. {@code val} trains on {@code train/} and scores
 * {@code val/}, for reporting. A set {@code NAME/scribbled} trains on the trimaps in that directory alone, and under {@code cv}
 * is scored on the other training images. {@code NAME:N} trains on the first N examples.
 */
public final class DatasetScores {
    private static final int FOLD_COUNT = 3;
    private static final String SCRIBBLED = "/scribbled";
    private static final List<String> ALL_SETS = List.of(
            "horses",
            "lesions",
            "cars",
            "plants",
            "birds",
            "vessels",
            "cracks",
            "vessels" + SCRIBBLED,
            "plants" + SCRIBBLED);

    private DatasetScores() {}

    private record Split(List<Example> training, List<Example> test) {}

    /** The true and the expected IoU of one test image; the latter is NaN if the model has no estimate. */
    private record ImageScore(double iou, double confidence) {}

    public static void main(String... arguments) {
        if (arguments.length < 3 || !List.of("cv", "val").contains(arguments[1])) {
            System.err.println(
                    "Usage: benchmark.DatasetScores DATA cv|val SEEDS [SET...], such as: DATA val 3 birds birds:10");
            System.exit(2);
        }
        MarkdownTable.printHeader("Set", "Mean IoU", "By seed", "Confidence error", "Rank correlation", "Training, s");
        for (String set : arguments.length > 3 ? List.of(arguments).subList(3, arguments.length) : ALL_SETS)
            printRow(
                    set,
                    createSplits(Path.of(arguments[0]), set, arguments[1].equals("cv")),
                    Integer.parseInt(arguments[2]));
        System.exit(0);
    }

    private static List<Split> createSplits(Path dataDirectory, String set, boolean crossValidates) {
        Path directory = dataDirectory.resolve(set.split("[/:]", -1)[0]);
        List<NamedExample> examples = readExamples(directory.resolve("train"));
        List<Example> validation = crossValidates ? List.of() : List.copyOf(readExamples(directory.resolve("val")));
        if (set.endsWith(SCRIBBLED)) {
            List<NamedFile> images =
                    BenchmarkContext.listImages(dataDirectory.resolve(set).resolve("images"));
            TrimapDirectory trimaps =
                    TrimapDirectory.open(dataDirectory.resolve(set).resolve("trimaps"), images, Reading.UNDECIDED);
            List<Example> training = images.stream()
                    .map(image -> Example.ofStrokes(
                            image.name(),
                            ImageFile.read(image.file()),
                            trimaps.readTrimap(image).orElseThrow()))
                    .toList();
            List<Example> others = examples.stream()
                    .filter(example -> images.stream()
                            .noneMatch(image ->
                                    image.stem().equals(example.imageFile().stem())))
                    .map(Example.class::cast)
                    .toList();
            return List.of(new Split(training, crossValidates ? others : validation));
        }
        int maxCount = set.contains(":") ? Integer.parseInt(set.substring(set.indexOf(':') + 1)) : examples.size();
        if (!crossValidates) return List.of(new Split(select(examples, _ -> true, maxCount), validation));
        return IntStream.range(0, FOLD_COUNT)
                .mapToObj(fold -> new Split(
                        select(examples, i -> i % FOLD_COUNT != fold, maxCount),
                        select(examples, i -> i % FOLD_COUNT == fold, examples.size())))
                .toList();
    }

    private static List<NamedExample> readExamples(Path directory) {
        return Dataset.in(directory, Reading.UNDECIDED, Job.parallel()).examples();
    }

    private static List<Example> select(List<NamedExample> examples, IntPredicate indexFilter, int maxCount) {
        return IntStream.range(0, examples.size())
                .filter(indexFilter)
                .limit(maxCount)
                .<Example>mapToObj(examples::get)
                .toList();
    }

    private static void printRow(String set, List<Split> splits, int seedCount) {
        Job job = Job.parallel();
        List<double[]> metricsBySeed = new ArrayList<>();
        for (int seed = 1; seed <= seedCount; seed++) {
            List<ImageScore> scores = new ArrayList<>();
            double trainingSeconds = 0;
            for (Split split : splits) {
                long start = System.nanoTime();
                Model model = Method.DEFAULT.learn(split.training, Settings.DEFAULT.with(Method.SEED, seed), job);
                trainingSeconds += (System.nanoTime() - start) / 1e9 / splits.size();
                scores.addAll(job.map(split.test.size(), i -> score(model, split.test.get(i), job)));
            }
            double[] ious = scores.stream().mapToDouble(ImageScore::iou).toArray();
            double[] confidences =
                    scores.stream().mapToDouble(ImageScore::confidence).toArray();
            metricsBySeed.add(new double[] {
                Arrays.stream(ious).average().orElseThrow(),
                scores.stream()
                        .mapToDouble(score -> Math.abs(score.confidence - score.iou))
                        .average()
                        .orElseThrow(),
                AccuracySection.computeRankCorrelation(confidences, ious),
                trainingSeconds
            });
        }
        IntFunction<Double> mean = column -> metricsBySeed.stream()
                .mapToDouble(metrics -> metrics[column])
                .average()
                .orElseThrow();
        MarkdownTable.printRow(
                set,
                MarkdownTable.format("%.3f", mean.apply(0)),
                metricsBySeed.stream()
                        .map(metrics -> MarkdownTable.format("%.3f", metrics[0]))
                        .collect(Collectors.joining(", ")),
                Double.isNaN(mean.apply(1)) ? "" : MarkdownTable.format("%.3f", mean.apply(1)),
                MarkdownTable.formatNumber(mean.apply(2)),
                MarkdownTable.formatNumber(mean.apply(3)));
    }

    private static ImageScore score(Model model, Example example, Job job) {
        Photo image = example.image();
        Segmentation result = model.prepare(image, job).segment(Trimap.blank(image.size()), List.of(), job);
        return new ImageScore(
                Agreement.computeIou(result.mask(), example.mask()),
                result.confidence().orElse(Double.NaN));
    }
}

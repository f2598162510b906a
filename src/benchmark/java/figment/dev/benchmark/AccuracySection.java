package figment.dev.benchmark;

import boofcv.struct.image.GrayU8;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.setting.Settings;
import figment.evaluation.EvaluationCase;
import figment.format.ImageFile;
import figment.format.NamedFile;
import figment.format.Reading;
import figment.format.dataset.TrimapDirectory;
import figment.image.BoundingBox;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Plane;
import figment.image.Size;
import figment.image.Trimap;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ddogleg.sorting.QuickSelect;

/** Accuracy metrics that {@code figment evaluate} does not report. Models train on {@code train} only. */
final class AccuracySection implements Benchmark.Section {
    /** Ground-truth value of pixels that are excluded from scoring. */
    private static final int IGNORED = 128;

    private final Job job = Job.parallel();

    @Override
    public void run(BenchmarkContext context) {
        MarkdownTable.printHeader("`accuracy`", "Figment", "Target");
        measureWithoutModel(context);
        measureHorses(context);
        measureCars(context);
        List<EvaluationCase> lesions =
                evaluateAll(trainModel(context.readExamples("lesions/train")), context.readExamples("lesions/val"));
        double[] errors = mapToArray(
                lesions,
                evaluation -> (double) evaluation.prediction().area()
                                / evaluation.groundTruth().area()
                        - 1);
        reportWithin(
                "lesions, median area error", QuickSelect.select(errors, errors.length / 2, errors.length), 0, 0.03);
    }

    private void measureHorses(BenchmarkContext context) {
        List<? extends Example> train = context.readExamples("horses/train"), val = context.readExamples("horses/val");
        Model model = trainModel(train);
        List<EvaluationCase> horses = evaluateAll(model, val),
                negatives = evaluateAll(model, context.readNegativeExamples());
        reportAtLeast("horses, IoU", computeIou(horses), 0.89);
        reportWithin(
                "horses mirrored, IoU",
                computeIou(evaluateAll(model, reframe(val, 1, Framing.MIRRORED))),
                computeIou(horses),
                0.01);
        reportAtMost(
                "horses, foreground and background components in a mask",
                computeMean(horses, evaluation -> countComponents(evaluation.prediction())),
                4);
        reportAtLeast(
                "horses from the first ten examples, IoU",
                computeIou(evaluateAll(trainModel(train.stream().limit(10).toList()), val)),
                0.8);

        double[] confidences = mapToArray(horses, AccuracySection::getConfidence),
                ious = mapToArray(horses, AccuracySection::computeIou);
        reportAtLeast("confidence against true IoU, rank correlation", computeRankCorrelation(confidences, ious), 0.65);
        reportAtMost(
                "the same, mean error",
                computeMean(horses, evaluation -> Math.abs(getConfidence(evaluation) - computeIou(evaluation))),
                0.05);
        double[] negativeConfidences = mapToArray(negatives, AccuracySection::getConfidence);
        reportAtLeast(
                "confidence against scenes with no horse, area under the ROC curve",
                computeMean(horses, horse -> computeFractionBelow(getConfidence(horse), negativeConfidences)),
                0.95);

        int half = negatives.size() / 2;
        Model modelWithNegatives = trainModel(Stream.concat(
                        train.stream(), context.readNegativeExamples().stream().limit(half))
                .toList());
        ToDoubleFunction<EvaluationCase> isEmptyMask =
                evaluation -> evaluation.prediction().area() == 0 ? 1 : 0;
        reportAtLeast(
                "after training on the first half of those scenes, empty masks on the rest",
                computeMean(
                        evaluateAll(
                                modelWithNegatives,
                                context.readNegativeExamples().subList(half, negatives.size())),
                        isEmptyMask),
                0.9);
        reportAtMost("and on horses", computeMean(evaluateAll(modelWithNegatives, val), isEmptyMask), 0.03);
    }

    private void measureCars(BenchmarkContext context) {
        Model model = trainModel(context.readExamples("cars/train"));
        List<? extends Example> val = context.readExamples("cars/val");
        double baselineIou = computeIou(evaluateAll(model, val));
        reportAtLeast("cars, IoU", baselineIou, 0.8);
        reportWithin(
                "cars padded to twice the side, IoU",
                computeIou(evaluateAll(model, reframe(val, 2, Framing.CENTERED))),
                baselineIou,
                0.04);
        reportWithin(
                "cars cropped around the car to half the side, IoU",
                computeIou(evaluateAll(model, reframe(val, 0.5, Framing.AROUND_OBJECT))),
                baselineIou,
                0.04);
        printRow(
                "cars cropped to the central half, wherever the car is, IoU",
                computeIou(evaluateAll(model, reframe(val, 0.5, Framing.CENTERED))),
                false,
                "");
    }

    private void measureWithoutModel(BenchmarkContext context) {
        Function<Segmentation, Plane> mask = Segmentation::mask;
        reportAtLeast(
                "objects with scribbles, IoU",
                computeMean(
                        segmentWithoutModel(context, "objects", "scribbles", "masks", mask),
                        PixelComparison::computeIou),
                0.82);
        reportAtMost(
                "objects with lassos, wrong pixels in the band",
                computeMean(
                        segmentWithoutModel(context, "objects", "lassos", "masks", mask),
                        pixels -> pixels.computeBandError(true)),
                0.049);
        reportAtMost(
                "mattes, alpha error in the band",
                computeMean(
                        segmentWithoutModel(context, "mattes", "trimaps", "alphas", result -> result.alpha(job)),
                        pixels -> pixels.computeBandError(false)),
                0.07);
    }

    /** The prediction, ground truth and input trimap of one image. */
    private record PixelComparison(GrayU8 prediction, int[] truth, GrayU8 strokes) {
        double computeIou() {
            IntPredicate isPredicted = i -> prediction.data[i] != 0, isTrue = i -> truth[i] > IGNORED;
            return (double) labeledIndices().filter(isPredicted.and(isTrue)).count()
                    / labeledIndices().filter(isPredicted.or(isTrue)).count();
        }

        double computeBandError(boolean skipsIgnored) {
            return IntStream.range(0, truth.length)
                    .filter(i -> strokes.data[i] == (byte) Label.UNKNOWN.value())
                    .mapToDouble(i -> skipsIgnored && truth[i] == IGNORED
                            ? 0
                            : Math.abs((prediction.data[i] & 0xFF) - truth[i]) / 255.0)
                    .average()
                    .orElseThrow();
        }

        private IntStream labeledIndices() {
            return IntStream.range(0, truth.length).filter(i -> truth[i] != IGNORED);
        }
    }

    private List<PixelComparison> segmentWithoutModel(
            BenchmarkContext context,
            String datasetName,
            String strokes,
            String truthDirectory,
            Function<Segmentation, Plane> prediction) {
        Path directory = context.resolveData(datasetName + "/val");
        List<NamedFile> images = BenchmarkContext.listImages(directory.resolve("images"));
        TrimapDirectory trimaps = TrimapDirectory.open(directory.resolve(strokes), images, Reading.UNDECIDED);
        Model model = Method.STANDARD.untrained(Settings.DEFAULT);
        return job.map(images.size(), i -> {
            NamedFile image = images.get(i);
            Trimap trimap = trimaps.readTrimap(image).orElseThrow();
            Segmentation result =
                    model.prepare(ImageFile.read(image.file()), job).segment(trimap, List.of(), job);
            int[] truth = ImageFile.read(directory.resolve(truthDirectory).resolve(image.stem() + ".png"))
                    .pixels();
            return new PixelComparison(
                    prediction.apply(result).toGrayU8(),
                    Arrays.stream(truth).map(rgb -> rgb & 0xFF).toArray(),
                    trimap.toGrayU8());
        });
    }

    private enum Framing {
        CENTERED,
        MIRRORED,
        /** Centered on the object's bounding box, as far as the image bounds allow. */
        AROUND_OBJECT
    }

    /** Crops or pads each example to {@code sideFactor} times its width and height. Padding replicates the edge. */
    private static List<Example> reframe(List<? extends Example> examples, double sideFactor, Framing framing) {
        return examples.stream()
                .map(example -> {
                    Photo image = example.image();
                    GrayU8 truth = example.mask().toGrayU8();
                    Size originalSize = image.size(), size = originalSize.scale(sideFactor);
                    BoundingBox anchor = framing == Framing.AROUND_OBJECT
                            ? RunLengthRegion.of(example.mask()).bounds()
                            : originalSize.bounds();
                    int left = computeOffset(anchor.centerX(), size.width(), originalSize.width());
                    int top = computeOffset(anchor.centerY(), size.height(), originalSize.height());
                    int[] pixels = new int[size.area()];
                    GrayU8 mask = new GrayU8(size.width(), size.height());
                    for (int i = 0; i < pixels.length; i++) {
                        int column =
                                framing == Framing.MIRRORED ? size.width() - 1 - i % size.width() : i % size.width();
                        int x = left + column, y = top + i / size.width();
                        pixels[i] = image.getRgb(
                                Math.clamp(x, 0, originalSize.width() - 1),
                                Math.clamp(y, 0, originalSize.height() - 1));
                        mask.data[i] = (byte) (truth.isInBounds(x, y) ? truth.get(x, y) : 0);
                    }
                    return Example.of(
                            example.id(),
                            new Photo(size, pixels),
                            Mask.where(Plane.of(mask)).materialize(Job.serial()));
                })
                .toList();
    }

    private static int computeOffset(double center, int length, int originalLength) {
        return Math.clamp(
                (int) (center - length / 2.0),
                Math.min(0, originalLength - length),
                Math.max(0, originalLength - length));
    }

    private Model trainModel(List<? extends Example> examples) {
        return Method.STANDARD.learn(List.copyOf(examples), Settings.DEFAULT, job);
    }

    private List<EvaluationCase> evaluateAll(Model model, List<? extends Example> examples) {
        return job.map(
                examples.size(), i -> EvaluationCase.evaluate(model, "", examples.get(i), Optional.empty(), 0, job));
    }

    private static int countComponents(Mask mask) {
        GrayU8 inverse = mask.toGrayU8();
        for (int i = 0; i < inverse.data.length; i++) inverse.data[i] ^= -1;
        return RunLengthRegion.of(mask).findConnectedComponents().size()
                + RunLengthRegion.of(Mask.where(Plane.of(inverse)))
                        .findConnectedComponents()
                        .size();
    }

    private static double computeIou(List<EvaluationCase> evaluateAll) {
        return computeMean(evaluateAll, AccuracySection::computeIou);
    }

    private static double computeIou(EvaluationCase evaluation) {
        return evaluation.metrics().agreement().iou();
    }

    private static double getConfidence(EvaluationCase evaluation) {
        return evaluation.metrics().confidence().orElseThrow();
    }

    /** Spearman's rank correlation. */
    static double computeRankCorrelation(double[] first, double[] second) {
        double product = 0, firstSquares = 0, secondSquares = 0;
        for (int i = 0; i < first.length; i++) {
            double a = computeFractionBelow(first[i], first) - 0.5, b = computeFractionBelow(second[i], second) - 0.5;
            product += a * b;
            firstSquares += a * a;
            secondSquares += b * b;
        }
        return product / Math.sqrt(firstSquares * secondSquares);
    }

    /** Returns the fraction of the array that is below {@code value}. Ties count half. */
    private static double computeFractionBelow(double value, double[] negativeConfidences) {
        return Arrays.stream(negativeConfidences)
                .map(other -> (1 + Math.signum(value - other)) / 2)
                .average()
                .orElseThrow();
    }

    private static <T> double[] mapToArray(List<T> items, ToDoubleFunction<T> metric) {
        return items.stream().mapToDouble(metric).toArray();
    }

    private static <T> double computeMean(List<T> items, ToDoubleFunction<T> metric) {
        return items.stream().mapToDouble(metric).average().orElseThrow();
    }

    private static void reportAtLeast(String name, double value, double target) {
        printRow(name, value, value < target, "at least " + target);
    }

    private static void reportAtMost(String name, double value, double target) {
        printRow(name, value, value > target, "at most " + target);
    }

    private static void reportWithin(String name, double value, double center, double tolerance) {
        printRow(
                name,
                value,
                Math.abs(value - center) > tolerance,
                MarkdownTable.format("within %s of %.3f", tolerance, center));
    }

    private static void printRow(String name, double value, boolean missesTarget, String target) {
        MarkdownTable.printRow(name, MarkdownTable.boldIf(MarkdownTable.format("%.3f", value), missesTarget), target);
    }
}

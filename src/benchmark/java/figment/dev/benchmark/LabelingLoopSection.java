package figment.dev.benchmark;

import figment.dev.benchmark.BenchmarkContext.TestImage;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.Segmentation;
import figment.engine.Segmenter;
import figment.engine.setting.Settings;
import figment.evaluation.ActiveLearningSelector;
import figment.image.Agreement;
import figment.image.BoundingBox;
import figment.image.Label;
import figment.image.Mask;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.image.Trimap;
import figment.image.ops.ColorLayoutDescriptor;
import figment.image.ops.RunLengthRegion;
import figment.image.ops.SimulatedClick;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/**
 * Simulates labeling all of {@code horses/val} from no examples. The user clicks on the deepest error until a mask
 * reaches the target IoU. Models train on the accepted masks, never on the ground truth.
 *
 * <p>{@code -Dloop.images=N} limits the image count, and {@code -Dloop.seeds=N} sets the number of runs per order.
 */
final class LabelingLoopSection implements Benchmark.Section {
    private static final double TARGET_IOU = 0.85;
    private static final int MAX_CLICKS = 20;
    private static final int CLICKS_PER_BOX = 2;

    /**
     * Retrains when the example count has grown by this factor, since more masks are accepted during a longer training
     * run.
     */
    private static final double RETRAINING_GROWTH_FACTOR = 1.3;

    private final Job job = Job.parallel();

    /** An accepted mask, its click count, and its IoU with the ground truth. */
    private record LabelingResult(Mask mask, int clicks, double iou) {}

    @Override
    public void run(BenchmarkContext context) {
        List<TestImage> images = context.getHorses().stream()
                .limit(Integer.getInteger("loop.images", Integer.MAX_VALUE))
                .toList();
        System.out.printf(
                "%n| %d horses, each to IoU %s | Clicks | Against grabCut | With no click | Not reached | Mean IoU |%n|---|--:|--:|--:|--:|--:|%n",
                images.size(), TARGET_IOU);
        List<LabelingResult> grabCutResults =
                images.stream().map(LabelingLoopSection::labelWithGrabCut).toList();
        printRow("grabCut, from a box", List.of(grabCutResults), grabCutResults);
        for (boolean usesSuggestedOrder : new boolean[] {true, false}) {
            String order = usesSuggestedOrder ? "suggested order" : "random order";
            List<List<LabelingResult>> runs = new ArrayList<>();
            for (int seed = 1; seed <= Integer.getInteger("loop.seeds", 3); seed++) {
                runs.add(labelAll(images, usesSuggestedOrder, seed));
                printRow(order + ", seed " + seed, List.of(runs.getLast()), grabCutResults);
            }
            printRow("**" + order + ", mean**", runs, grabCutResults);
        }
    }

    private List<LabelingResult> labelAll(List<TestImage> images, boolean usesSuggestedOrder, int seed) {
        Method method = Method.DEFAULT;
        Settings settings = Settings.DEFAULT.with(Method.SEED, seed);
        List<TestImage> unlabeled = new ArrayList<>(images);
        Collections.shuffle(unlabeled, new Random(seed));
        List<Example> examples = new ArrayList<>();
        List<LabelingResult> results = new ArrayList<>();
        while (!unlabeled.isEmpty()) {
            Model model = examples.isEmpty()
                    ? method.untrained(settings)
                    : method.learn(List.copyOf(examples), settings, job);
            int batchSize =
                    Math.clamp(Math.round(examples.size() * (RETRAINING_GROWTH_FACTOR - 1)), 1, unlabeled.size());
            for (TestImage image : usesSuggestedOrder
                    ? selectNextImages(unlabeled, examples, model, batchSize)
                    : List.copyOf(unlabeled.subList(0, batchSize))) {
                LabelingResult result = labelWithFigment(image, model);
                results.add(result);
                examples.add(Example.of("image " + examples.size(), image.image(), result.mask));
                unlabeled.remove(image);
            }
        }
        return results;
    }

    private List<TestImage> selectNextImages(
            List<TestImage> unlabeled, List<Example> labeled, Model model, int batchSize) {
        List<ActiveLearningSelector.Candidate<TestImage>> candidates = job.map(unlabeled.size(), i -> {
            Photo image = unlabeled.get(i).image();
            Segmentation prediction =
                    model.prepare(image, Job.serial()).segment(Trimap.blank(image.size()), List.of(), Job.serial());
            return new ActiveLearningSelector.Candidate<>(
                    unlabeled.get(i), ColorLayoutDescriptor.of(image), prediction.confidence());
        });
        return ActiveLearningSelector.selectNext(
                candidates,
                labeled.stream()
                        .map(example -> ColorLayoutDescriptor.of(example.image()))
                        .toList(),
                batchSize);
    }

    private LabelingResult labelWithFigment(TestImage image, Model model) {
        Segmenter segmenter = model.prepare(image.image(), job);
        Function<Trimap, Mask> predictMask =
                strokes -> segmenter.segment(strokes, List.of(), job).mask().materialize(job);
        Trimap blank = Trimap.blank(image.image().size());
        return correctByClicks(image, blank, predictMask.apply(blank), 0, predictMask);
    }

    private static LabelingResult labelWithGrabCut(TestImage image) {
        Size size = image.image().size();
        // grabCut needs background pixels to initialize, even where the object fills the image.
        BoundingBox box = RunLengthRegion.of(image.truth())
                .bounds()
                .intersection(size.bounds().expand(-1));
        Trimap boxTrimap = Trimap.blank(size)
                .painted(SpanRegion.of(size.bounds()), Label.BACKGROUND)
                .painted(SpanRegion.of(box), Label.UNKNOWN);
        GrabCut grabCut = new GrabCut(image.image(), boxTrimap);
        return correctByClicks(image, boxTrimap, grabCut.toMask(), CLICKS_PER_BOX, strokes -> {
            grabCut.refine(strokes, 1);
            return grabCut.toMask();
        });
    }

    private static LabelingResult correctByClicks(
            TestImage image,
            Trimap initialStrokes,
            Mask initialMask,
            int initialClickCount,
            Function<Trimap, Mask> predictMask) {
        Trimap strokes = initialStrokes;
        Mask mask = initialMask;
        int clicks = 0;
        for (; clicks < MAX_CLICKS && Agreement.computeIou(mask, image.truth()) < TARGET_IOU; clicks++) {
            Optional<SimulatedClick> click = SimulatedClick.findCorrection(mask, image.truth(), strokes);
            if (click.isEmpty()) break;
            strokes = click.get().addTo(strokes);
            mask = predictMask.apply(strokes);
        }
        return new LabelingResult(mask, initialClickCount + clicks, Agreement.computeIou(mask, image.truth()));
    }

    private static void printRow(String name, List<List<LabelingResult>> runs, List<LabelingResult> grabCutResults) {
        List<LabelingResult> all = runs.stream().flatMap(List::stream).toList();
        double clicks = (double) all.stream().mapToInt(LabelingResult::clicks).sum() / runs.size();
        System.out.printf(
                Locale.ROOT,
                "| %s | %.0f | %.2f | %.0f | %.0f | %.3f |%n",
                name,
                clicks,
                clicks
                        / grabCutResults.stream()
                                .mapToInt(LabelingResult::clicks)
                                .sum(),
                (double) all.stream().filter(result -> result.clicks == 0).count() / runs.size(),
                (double) all.stream().filter(result -> result.iou < TARGET_IOU).count() / runs.size(),
                all.stream().mapToDouble(LabelingResult::iou).average().orElseThrow());
    }
}

package figment.engine.standard.dense;

import boofcv.struct.image.GrayF32;
import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.IncompatibleImageException;
import figment.engine.convnet.ChannelSource;
import figment.engine.convnet.ChannelStatistics;
import figment.engine.convnet.LabeledImage;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Loads examples at the network's resolution, within a fixed memory budget. An image that exceeds its part is cropped. */
final class NetworkTrainingSet {
    private static final int MAX_EXAMPLES = 160;

    /** The total number of floats, over channels and labels. */
    private static final int MAX_VALUE_COUNT = 64_000_000;

    private static final int CROP_SIDE = 256;

    /** Larger images are loaded one at a time, since each takes several full-size arrays. */
    private static final int MAX_PARALLEL_PIXEL_COUNT = 4_000_000;

    private NetworkTrainingSet() {}

    static List<LabeledImage> load(List<Example> allExamples, NetworkInput input, long seed, Job job) {
        List<Example> examples = Example.sampleEvenly(allExamples, MAX_EXAMPLES);
        int pixelBudget = MAX_VALUE_COUNT / (input.getChannelCount() + 2) / examples.size();
        Job loadingJob = examples.getFirst().mask().size().area() > MAX_PARALLEL_PIXEL_COUNT ? Job.serial() : job;
        return loadingJob
                .map(examples.size(), i -> {
                    job.checkpoint();
                    return loadExample(examples.get(i), input, pixelBudget, new SplittableRandom(seed + i));
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<LabeledImage> loadExample(
            Example example, NetworkInput input, int pixelBudget, RandomGenerator random) {
        ChannelSource source;
        try {
            source = input.createSource(example.image());
        } catch (IncompatibleImageException e) {
            throw new CannotLearnException("the images must all have the same channels: " + e.getMessage());
        }
        Size size = source.size();
        GrayF32 foreground = example.mask().computeCoverage(size);
        GrayF32 background = example.strokes()
                .map(strokes -> strokes.computeBackgroundCoverage(size))
                .orElseGet(() -> FloatImageOps.complement(foreground));
        if (FloatImageOps.sum(foreground) + FloatImageOps.sum(background) == 0) return List.of();
        List<ChannelStatistics> statistics = ChannelStatistics.estimate(source);
        if (size.area() <= pixelBudget)
            return List.of(new LabeledImage(source.read(size.bounds()), statistics, foreground, background));

        List<LabeledImage> crops = new ArrayList<>();
        for (int i = 0; i < Math.max(1, pixelBudget / (CROP_SIDE * CROP_SIDE)); i++) {
            GrayF32 preferred = i % 2 == 0 ? foreground : background, other = i % 2 == 0 ? background : foreground;
            int center = samplePixel(preferred, random)
                    .orElseGet(() -> samplePixel(other, random).orElseThrow());
            BoundingBox box = computeCropBounds(center % size.width(), center / size.width(), size);
            crops.add(new LabeledImage(source.read(box), statistics, crop(foreground, box), crop(background, box)));
        }
        return crops;
    }

    /** Returns the first pixel with nonzero coverage from a random index on, wrapping around. */
    private static OptionalInt samplePixel(GrayF32 coverage, RandomGenerator random) {
        int length = coverage.data.length, start = random.nextInt(length);
        return IntStream.range(start, start + length)
                .map(i -> i < length ? i : i - length)
                .filter(i -> coverage.data[i] > 0)
                .findFirst();
    }

    private static BoundingBox computeCropBounds(int centerX, int centerY, Size size) {
        int width = Math.min(CROP_SIDE, size.width()), height = Math.min(CROP_SIDE, size.height());
        return new BoundingBox(
                Math.clamp(centerX - width / 2, 0, size.width() - width),
                Math.clamp(centerY - height / 2, 0, size.height() - height),
                width,
                height);
    }

    private static GrayF32 crop(GrayF32 map, BoundingBox box) {
        return map.subimage(box.x(), box.y(), box.right(), box.bottom()).clone();
    }
}

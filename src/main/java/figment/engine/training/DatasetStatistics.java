package figment.engine.training;

import figment.engine.Example;
import figment.image.Photo;
import figment.image.Samples;
import figment.image.ops.RunLengthRegion;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The properties of a training set from which the pipeline is configured.
 *
 * @param thickness the median of {@code 2 * area / perimeter} over the positive masks, or over the foreground strokes if
 *     there are no such masks, relative to the square root of the image area
 * @param hasMasks whether any positive example has a complete mask
 * @param hasSingleObject whether one connected component holds most of the median positive mask
 * @param storedChannelCount the number of stored channels if all images have {@link Photo#samples} with that
 *     number, or else 0
 */
public record DatasetStatistics(double thickness, boolean hasMasks, boolean hasSingleObject, int storedChannelCount) {
    private static final int MAX_PROBED_MASKS = 32;

    private static final double MIN_LARGEST_COMPONENT_FRACTION = 0.7;

    /** The statistics of one mask that has foreground. */
    private record MaskStatistics(boolean isComplete, double thickness, double largestComponentFraction) {
        static Optional<MaskStatistics> of(Example example) {
            RunLengthRegion region = RunLengthRegion.of(example.mask());
            if (region.area() == 0) return Optional.empty();
            long edgeCount = 2L * region.runs().size();
            for (int shift : new int[] {-1, 1})
                edgeCount += region.findRowDifferences(shift).stream()
                        .mapToLong(RunLengthRegion.Run::length)
                        .sum();
            // A staircase of pixel edges is 4/π times as long as the curve, on average over orientations.
            double thickness = 2 * region.area() / (edgeCount * Math.PI / 4);
            long largestArea = region.findConnectedComponents().stream()
                    .mapToLong(RunLengthRegion::area)
                    .max()
                    .orElseThrow();
            return Optional.of(new MaskStatistics(
                    example.strokes().isEmpty(),
                    thickness / Math.sqrt(region.imageSize().area()),
                    (double) largestArea / region.area()));
        }
    }

    /** Returns empty if no example has a foreground pixel. */
    public static Optional<DatasetStatistics> of(List<Example> examples, Job job) {
        List<MaskStatistics> masks = new ArrayList<>();
        // Striding through the examples finds enough complete positive masks without loading all of a large set.
        int stride = Math.ceilDiv(examples.size(), MAX_PROBED_MASKS);
        for (int start = 0;
                start < stride
                        && masks.stream().filter(MaskStatistics::isComplete).count() < MAX_PROBED_MASKS / 2;
                start++) {
            int first = start;
            job.map(
                            Math.ceilDiv(examples.size() - first, stride),
                            i -> MaskStatistics.of(examples.get(first + i * stride)))
                    .forEach(mask -> mask.ifPresent(masks::add));
        }
        if (masks.isEmpty()) return Optional.empty();
        boolean hasMasks = masks.stream().anyMatch(MaskStatistics::isComplete);
        masks.removeIf(mask -> mask.isComplete != hasMasks);
        return Optional.of(new DatasetStatistics(
                computeMedian(masks, MaskStatistics::thickness),
                hasMasks,
                computeMedian(masks, MaskStatistics::largestComponentFraction) >= MIN_LARGEST_COMPONENT_FRACTION,
                findStoredChannelCount(examples, job)));
    }

    private static double computeMedian(List<MaskStatistics> masks, ToDoubleFunction<MaskStatistics> statistic) {
        return masks.stream().mapToDouble(statistic).sorted().toArray()[masks.size() / 2];
    }

    private static int findStoredChannelCount(List<Example> examples, Job job) {
        int firstCount = countStoredChannels(examples.getFirst());
        if (firstCount == 0) return 0;
        List<Integer> counts = job.map(examples.size(), i -> countStoredChannels(examples.get(i)));
        return counts.stream().allMatch(count -> count == firstCount) ? firstCount : 0;
    }

    private static int countStoredChannels(Example example) {
        return example.image().samples().map(Samples::channelCount).orElse(0);
    }
}

package figment.engine.borenstein;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import boofcv.struct.image.GrayF32;
import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.Size;
import figment.image.SourceRegion;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FragmentCoverTest {
    private static final Job JOB = Job.serial();

    private static Photo createNoiseImage(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Size coarseSize = new Size(20, 15);
        int[] pixels = random.ints(coarseSize.area(), 0, 256)
                .map(gray -> 0xFF000000 | gray * 0x010101)
                .toArray();
        return new Photo(coarseSize, pixels).resize(NormalizedGrayImage.SIZE);
    }

    private static FragmentTrainingImages.PositiveImage createPositiveImage(Photo image) {
        return FragmentTrainingImages.PositiveImage.of("noise", image, Mask.full(image.size()));
    }

    @Test
    void bestMatchEqualsBruteForceSearch() {
        NormalizedRectangle anchor = new NormalizedRectangle(37.3f, 28.1f, 22, 17);
        Fragment fragment = createPositiveImage(createNoiseImage(1)).extractFragment(anchor);
        GrayF32 template = new GrayF32(Fragment.SIDE, Fragment.SIDE);
        template.data = fragment.gray().values();
        for (int seed = 1; seed < 5; seed++) {
            NormalizedGrayImage normalized = NormalizedGrayImage.of(createNoiseImage(seed));
            SearchWindows windows = new SearchWindows(anchor);
            IntToDoubleFunction score = window -> Math.abs(computeNcc(
                    FloatImageOps.downsampleByTwo(template).data,
                    windows.getLocation(window)
                            .sample(normalized.gray(), SearchWindows.SIDE, SearchWindows.SIDE)
                            .data));
            int best = IntStream.range(0, windows.windowCount())
                    .boxed()
                    .max(Comparator.comparingDouble(score::applyAsDouble))
                    .orElseThrow();
            FragmentDetection detection = new FragmentDetector(List.of(fragment), FragmentSimilarityMetric.ABSOLUTE_NCC)
                    .findBestMatches(normalized, JOB)
                    .getFirst();
            assertThat(detection.location()).isEqualTo(windows.getLocation(best));
            assertThat((double) detection.score()).isCloseTo(score.applyAsDouble(best), within(0.015));
        }
    }

    private static double computeNcc(float[] a, float[] b) {
        double n = a.length, sa = 0, sb = 0, aa = 0, bb = 0, ab = 0;
        for (int i = 0; i < a.length; i++) {
            sa += a[i];
            sb += b[i];
            aa += a[i] * a[i];
            bb += b[i] * b[i];
            ab += a[i] * b[i];
        }
        return (ab - sa * sb / n) / Math.sqrt((aa - sa * sa / n) * (bb - sb * sb / n));
    }

    @Test
    void detectionStatisticsMatchAppendixD() {
        float[] scores = {0.9f, 0.8f, 0.3f, 0.7f, 0.4f, 0.2f, 0.1f};
        DetectionThreshold threshold = DetectionThreshold.forFalseAlarmRate(0.25, scores, 3);
        assertThat(threshold.detected().stream()).containsExactly(0, 1, 3);
        assertThat(threshold.computeLikelihoodRatio()).isCloseTo((3.0 / 4) / (2.0 / 5), within(1e-9));
        // H(0.55) - 3/7 H(0.75) - 4/7 H(0.4)
        assertThat(threshold.computeMutualInformation()).isCloseTo(0.99277 - 0.34769 - 0.55483, within(1e-4));
        assertThat(DetectionThreshold.maximizeInformation(new float[] {0.9f, 0.6f, 0.5f, 0.4f}, 2)
                        .threshold())
                .isEqualTo(0.6f);
    }

    @Test
    void duplicateOfSelectedFragmentHasNoInformationGain() {
        DetectionThreshold strong = DetectionThreshold.of(1, new float[] {1, 1, 1, 0, 0, 0, 0, 0}, 4);
        DetectionThreshold other = DetectionThreshold.of(1, new float[] {0, 0, 0, 1, 0, 0, 0, 0}, 4);
        assertThat(FragmentSelector.selectByInformationGain(List.of(other, strong, strong), 2, JOB))
                .containsExactly(1, 0);
    }

    @Test
    void greedyCoverIsLocalOptimum() {
        SplittableRandom random = new SplittableRandom(3);
        List<FragmentDetection> detections = IntStream.range(0, 60)
                .mapToObj(_ -> {
                    float[] mask = new float[Fragment.SIDE * Fragment.SIDE];
                    Arrays.fill(mask, 0, random.nextInt(mask.length), 1);
                    NormalizedRectangle location =
                            new NormalizedRectangle(random.nextInt(20, 60), random.nextInt(20, 40), 24, 24);
                    Patch patch = new Patch(Fragment.SIDE, 1, mask);
                    return new FragmentDetection(
                            new Fragment(
                                    location, patch, patch, new SourceRegion("", new BoundingBox(0, 0, 1, 1)), 0, 2),
                            location,
                            random.nextFloat(0.5f, 1));
                })
                .toList();
        List<FragmentDetection> cover = GreedyCover.compute(detections, JOB).getDetections();
        assertThat(cover).hasSizeBetween(2, detections.size() - 1);
        GreedyCover objective = new GreedyCover(detections);
        for (FragmentDetection detection : detections) {
            double gain = detection.computeWeight()
                    + cover.stream()
                            .filter(other -> !other.equals(detection))
                            .mapToDouble(other -> objective.computePairScore(
                                    detections.indexOf(detection), detections.indexOf(other)))
                            .sum();
            assertThat(gain > 0).isEqualTo(cover.contains(detection));
        }
    }

    @Test
    void regionMergingSplitsAtStepEdge() {
        float[] gray = new float[64];
        for (int i = 0; i < gray.length; i++) gray[i] = (i % 8 < 3 ? 0.2f : 0.7f) + i % 5 * 0.01f;
        int[] regions = RegionMerging.segment(new Patch(8, 1, gray), 2);
        for (int i = 0; i < gray.length; i++)
            assertThat(regions[i] == regions[0]).isEqualTo(i % 8 < 3);
    }
}

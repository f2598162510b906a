package figment.engine.standard.fragment;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.EdgeFeatures;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ImageFeatures;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.engine.training.AugmentedSample;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.SourceRegion;
import figment.image.ops.FloatImageOps;
import figment.job.Job;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Fragment indices for two window sizes, with the transforms that map each fragment back to its training example. */
final class FragmentVoter {
    /** The planes of {@link #computeDescriptorPlanes}, in order. */
    static final List<String> DESCRIPTOR_PLANE_NAMES = FeatureExtractor.concatNames(
            ImageFeatures.listOrientationNames("descriptor"),
            List.of("border.color-posterior.descriptor", "border.geodesic-distance.descriptor"));

    private static final int SCALE_COUNT = 2;

    /** The spacing of the query windows, in pixels of that scale's descriptor planes. */
    private static final int SMALL_WINDOW_STRIDE = 5;

    private static final int LARGE_WINDOW_STRIDE = 4;
    private static final float BORDER_CONTRAST_WEIGHT = 0.5f;
    private static final int DESCRIPTOR_PLANE_COUNT = DESCRIPTOR_PLANE_NAMES.size();
    private static final int MAX_SAMPLE_COUNT = 10_000;
    private static final int MAX_LISTED_VOTES = 12;

    private final List<FragmentIndex> indexByScale;

    /** Per augmented sample, the id and bounds of its source example. */
    private final List<SourceRegion> sampleSources;

    /** Per augmented sample, the six coefficients of {@link AugmentedSample#toSourceTransform}. */
    private final float[] transforms;

    private FragmentVoter(List<FragmentIndex> indexByScale, List<SourceRegion> sampleSources, float[] transforms) {
        this.indexByScale = indexByScale;
        this.sampleSources = sampleSources;
        this.transforms = transforms;
    }

    /**
     * Returns the planes from which window descriptors are sampled, per scale. They are mostly edges, because color
     * varies within a class.
     */
    static List<DescriptorPlanes> computeDescriptorPlanes(ImageFeatures.GlobalInput input) {
        EdgeFeatures edges = input.local().edges();
        List<GrayF32> planes = new ArrayList<>(edges.oriented());
        planes.add(input.borderPosterior());
        planes.add(input.borderDistance());
        List<DescriptorPlanes> descriptorPlanes = new ArrayList<>();
        while (descriptorPlanes.size() < SCALE_COUNT) {
            List<GrayF32> smoothed = new ArrayList<>();
            for (GrayF32 plane : planes) {
                GrayF32 blurred = FloatImageOps.blur(plane, 1);
                smoothed.add(
                        smoothed.size() < edges.oriented().size()
                                ? FloatImageOps.sqrtInPlace(blurred)
                                : FloatImageOps.scale(blurred, BORDER_CONTRAST_WEIGHT));
            }
            descriptorPlanes.add(new DescriptorPlanes(smoothed));
            planes = planes.stream().map(FloatImageOps::downsampleByTwo).toList();
        }
        return descriptorPlanes;
    }

    /**
     * Indexes fragments of {@code samples}. {@code descriptorPlanes} and the coarse {@code masks} are parallel to them.
     */
    static FragmentVoter train(
            List<AugmentedSample> samples,
            List<List<DescriptorPlanes>> descriptorPlanes,
            List<GrayF32> masks,
            int fragmentCount,
            TrainingContext context) {
        Job job = context.job();
        long seed = context.random().nextLong();
        List<FragmentIndex> indexByScale = job.map(
                SCALE_COUNT,
                scale -> FragmentIndex.train(
                        descriptorPlanes.stream()
                                .map(planesByScale -> planesByScale.get(scale))
                                .toList(),
                        scale == 0
                                ? masks
                                : masks.stream()
                                        .map(FloatImageOps::downsampleByTwo)
                                        .toList(),
                        context.scaleCount(fragmentCount, 1),
                        new SplittableRandom(seed + scale),
                        job));
        float[] transforms = new float[6 * samples.size()];
        double[] matrix = new double[6];
        for (int i = 0; i < samples.size(); i++) {
            samples.get(i).toSourceTransform().getMatrix(matrix);
            for (int k = 0; k < 6; k++) transforms[6 * i + k] = (float) matrix[k];
        }
        List<SourceRegion> sampleSources = samples.stream()
                .map(sample -> new SourceRegion(
                        sample.source().id(), sample.grid().imageSize().bounds()))
                .toList();
        return new FragmentVoter(indexByScale, sampleSources, transforms);
    }

    /** Returns the nearest fragments per scale, among the samples whose index satisfies {@code isEligibleSample}. */
    List<FragmentMatches> findMatches(List<DescriptorPlanes> descriptorPlanes, IntPredicate isEligibleSample, Job job) {
        return job.map(
                SCALE_COUNT,
                scale -> indexByScale
                        .get(scale)
                        .findMatches(
                                descriptorPlanes.get(scale),
                                scale == 0 ? SMALL_WINDOW_STRIDE : LARGE_WINDOW_STRIDE,
                                isEligibleSample));
    }

    /** Returns the strongest votes on {@code box}, merged per training example. */
    List<FragmentVote> listVotes(List<FragmentMatches> matchesByScale, BoundingBox box, Size imageSize) {
        List<FragmentMatches.WeightedMatch> matches = matchesByScale.stream()
                .flatMap(scaleMatches -> scaleMatches.findMatchesOverlapping(box, imageSize).stream())
                .sorted(Comparator.comparingDouble(match -> -match.weight()))
                .toList();
        float total = (float) matches.stream()
                .mapToDouble(FragmentMatches.WeightedMatch::weight)
                .sum();
        Map<String, FragmentVote> byExample = new LinkedHashMap<>();
        for (FragmentMatches.WeightedMatch match : matches) {
            FragmentVote vote =
                    new FragmentVote(toSourceRegion(match), match.weight() / total, match.foregroundFraction());
            if (!vote.source().area().isEmpty()) byExample.merge(vote.source().image(), vote, FragmentVote::merge);
        }
        return byExample.values().stream()
                .sorted(Comparator.comparingDouble(vote -> -vote.weight()))
                .limit(MAX_LISTED_VOTES)
                .toList();
    }

    private SourceRegion toSourceRegion(FragmentMatches.WeightedMatch match) {
        int start = 6 * match.imageIndex();
        var area = new AffineTransform(Arrays.copyOfRange(transforms, start, start + 6))
                .createTransformedShape(match.window())
                .getBounds();
        SourceRegion source = sampleSources.get(match.imageIndex());
        return new SourceRegion(
                source.image(), new BoundingBox(area.x, area.y, area.width, area.height).intersection(source.area()));
    }

    void save(ModelArchive archive) {
        archive.put("pictures", sampleSources.size());
        archive.putSourceRegions(
                "pictures.examples", sampleSources.stream().map(List::of).toList());
        archive.put("pictures.transforms", transforms);
        for (int scale = 0; scale < SCALE_COUNT; scale++)
            indexByScale.get(scale).save(archive, "fragments" + scale);
    }

    static FragmentVoter load(ModelArchive archive) {
        int sampleCount = archive.getInt("pictures", 1, MAX_SAMPLE_COUNT);
        List<SourceRegion> sampleSources = archive.getSourceRegions("pictures.examples", sampleCount).stream()
                .flatMap(List::stream)
                .toList();
        if (sampleSources.size() != sampleCount)
            throw new CorruptModelException(
                    "pictures.examples must have " + sampleCount + " regions, but has " + sampleSources.size());
        return new FragmentVoter(
                IntStream.range(0, SCALE_COUNT)
                        .mapToObj(scale ->
                                FragmentIndex.load(archive, "fragments" + scale, sampleCount, DESCRIPTOR_PLANE_COUNT))
                        .toList(),
                sampleSources,
                archive.getFloats("pictures.transforms", 6L * sampleCount));
    }
}

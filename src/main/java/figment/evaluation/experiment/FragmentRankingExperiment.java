package figment.evaluation.experiment;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.borenstein.CandidateFragments;
import figment.engine.borenstein.DetectionThreshold;
import figment.engine.borenstein.Fragment;
import figment.engine.borenstein.FragmentDetection;
import figment.engine.borenstein.FragmentSimilarityMetric;
import figment.engine.borenstein.FragmentTrainingImages;
import figment.engine.borenstein.NormalizedGrayImage;
import figment.evaluation.HtmlPageBuilder;
import figment.evaluation.SvgChart;
import figment.format.NamedExample;
import figment.format.Png;
import figment.image.Mask;
import figment.image.Patch;
import figment.image.Photo;
import figment.image.SourceRegion;
import figment.job.Job;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranks random fragments by likelihood ratio and by mutual information, and shows the best and worst (figures 3.3 and
 * 3.4).
 */
final class FragmentRankingExperiment {
    private static final int CANDIDATE_COUNT = 1000;
    private static final int MAX_POSITIVE_IMAGES = 40;
    private static final int MAX_NEGATIVE_IMAGES = 100;
    private static final double FALSE_ALARM_RATE = 0.05;
    private static final int GALLERY_SIZE = 8;
    private static final int DETECTIONS_PER_STRIP = 5;

    private final List<FragmentTrainingImages.PositiveImage> positives;
    private final List<Photo> images;
    private final ExperimentReport report;

    private FragmentRankingExperiment(ExperimentData data, Job job) {
        List<NamedExample> examples = Example.sampleEvenly(data.train(), MAX_POSITIVE_IMAGES);
        positives = job.map(
                examples.size(),
                i -> FragmentTrainingImages.PositiveImage.of(
                        examples.get(i).imageFile().name(),
                        examples.get(i).image(),
                        examples.get(i).mask()));
        images = job.map(examples.size(), i -> examples.get(i).image().resize(NormalizedGrayImage.SIZE));
        report = new ExperimentReport(
                "Fragment ranking",
                data,
                "ranking",
                "rank",
                "image",
                "x",
                "y",
                "width",
                "height",
                "figure_share",
                "threshold",
                "hit_rate",
                "false_alarm_rate",
                "likelihood_ratio",
                "mutual_information");
    }

    static ExperimentReport run(ExperimentData data, Job job) {
        if (data.nonClass().isEmpty())
            throw new CannotLearnException(
                    "ranking fragments needs images without the object; give a directory of them with --non-class");
        FragmentRankingExperiment experiment = new FragmentRankingExperiment(data, job);
        List<NamedExample> negativeExamples = Example.sampleEvenly(data.nonClass(), MAX_NEGATIVE_IMAGES);
        List<NormalizedGrayImage> negatives = job.map(
                negativeExamples.size(),
                i -> NormalizedGrayImage.of(negativeExamples.get(i).image()));
        experiment
                .report
                .page()
                .addParagraph(
                        "Random fragments, matched in " + experiment.positives.size() + " class images and "
                                + negatives.size()
                                + " non-class images. Each strip shows a fragment, its ground-truth mask, and its five best matches in class images. The first match is in its source image.");

        CandidateFragments maskedCandidates = CandidateFragments.sample(
                new FragmentTrainingImages(experiment.positives, negatives),
                CANDIDATE_COUNT,
                FragmentSimilarityMetric.MASKED_NCC_AND_EDGE,
                new SplittableRandom(1),
                job.withProgressRange(0, 0.7));
        experiment.addRanking(
                "likelihood ratio",
                "figure 3.3",
                maskedCandidates,
                maskedCandidates.computeThresholds(
                        (scores, positiveCount) ->
                                DetectionThreshold.forFalseAlarmRate(FALSE_ALARM_RATE, scores, positiveCount),
                        job),
                DetectionThreshold::computeLikelihoodRatio);

        // The 2004 paper uses no masks, so its candidates may contain no figure pixels.
        List<FragmentTrainingImages.PositiveImage> unmaskedPositives = experiment.positives.stream()
                .map(positive -> new FragmentTrainingImages.PositiveImage(
                        positive.id(),
                        positive.size(),
                        positive.normalized(),
                        Mask.full(NormalizedGrayImage.SIZE).computeCoverage(NormalizedGrayImage.SIZE)))
                .toList();
        CandidateFragments unmaskedCandidates = CandidateFragments.sample(
                new FragmentTrainingImages(unmaskedPositives, negatives),
                CANDIDATE_COUNT,
                FragmentSimilarityMetric.ABSOLUTE_NCC,
                new SplittableRandom(1),
                job.withProgressRange(0.7, 1));
        experiment.addRanking(
                "mutual information",
                "figure 3.4",
                unmaskedCandidates,
                unmaskedCandidates.computeThresholds(DetectionThreshold::maximizeInformation, job),
                DetectionThreshold::computeMutualInformation);
        return experiment.report;
    }

    private void addRanking(
            String name,
            String figureName,
            CandidateFragments candidates,
            List<DetectionThreshold> thresholds,
            ToDoubleFunction<DetectionThreshold> criterion) {
        if (thresholds.isEmpty()) throw new CannotLearnException("the objects are too small to sample fragments from");
        double[] values = thresholds.stream().mapToDouble(criterion).toArray();
        List<Patch> masks = candidates.fragments().stream()
                .map(this::extractGroundTruthMask)
                .toList();
        List<Integer> ranked = IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -values[i]))
                .toList();
        for (int rank = 0; rank < ranked.size(); rank++) {
            int i = ranked.get(rank);
            SourceRegion source = candidates.fragments().get(i).source();
            DetectionThreshold threshold = thresholds.get(i);
            report.addRow(
                    name,
                    rank + 1,
                    source.image(),
                    source.area().x(),
                    source.area().y(),
                    source.area().width(),
                    source.area().height(),
                    masks.get(i).computeMean(),
                    threshold.threshold(),
                    threshold.hitRate(),
                    threshold.computeFalseAlarmRate(),
                    threshold.computeLikelihoodRatio(),
                    threshold.computeMutualInformation());
        }
        Function<Integer, HtmlPageBuilder.Figure> createFigure = i -> new HtmlPageBuilder.Figure(
                renderStrip(candidates, i, masks.get(i)),
                name + " " + HtmlPageBuilder.formatScore(values[i]) + " · threshold "
                        + HtmlPageBuilder.formatScore(thresholds.get(i).threshold()));
        report.page()
                .addHeading("Highest " + name + " (" + figureName + ")")
                .addGallery(
                        ranked.stream().limit(GALLERY_SIZE).map(createFigure).toList())
                .addHeading("Lowest " + name)
                .addGallery(ranked.reversed().stream()
                        .limit(GALLERY_SIZE)
                        .map(createFigure)
                        .toList())
                .addChart(new SvgChart("Figure fraction of the fragment", name)
                        .addScatter(
                                "",
                                masks.stream().mapToDouble(Patch::computeMean).toArray(),
                                values));
    }

    private Patch extractGroundTruthMask(Fragment fragment) {
        return positives.stream()
                .filter(positive -> positive.id().equals(fragment.source().image()))
                .findFirst()
                .orElseThrow()
                .extractFragment(fragment.anchor())
                .mask();
    }

    private Png renderStrip(CandidateFragments candidates, int candidate, Patch mask) {
        Function<Integer, FragmentDetection> detectionInImage =
                imageIndex -> candidates.detections().get(imageIndex).get(candidate);
        Fragment fragment = candidates.fragments().get(candidate);
        Stream<Photo> detectionImages = IntStream.range(0, positives.size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(imageIndex -> !positives
                                .get(imageIndex)
                                .id()
                                .equals(fragment.source().image()))
                        .thenComparingDouble(imageIndex ->
                                -detectionInImage.apply(imageIndex).score()))
                .limit(DETECTIONS_PER_STRIP)
                .map(imageIndex -> ReportImages.drawBox(
                        images.get(imageIndex),
                        detectionInImage.apply(imageIndex).location().toBox(NormalizedGrayImage.SIZE)));
        Stream<Photo> fragmentImages = Stream.of(fragment.gray(), mask)
                .map(patch -> ReportImages.upscalePatch(patch, NormalizedGrayImage.SIZE.height()));
        return ReportImages.concatenateHorizontally(
                Stream.concat(fragmentImages, detectionImages).toList());
    }
}

package figment.engine.borenstein;

import figment.engine.CannotLearnException;
import figment.engine.Example;
import figment.engine.Method;
import figment.engine.Model;
import figment.engine.serialization.ModelArchive;
import figment.engine.setting.Setting;
import figment.engine.setting.Settings;
import figment.engine.spi.ModelMetadata;
import figment.engine.spi.Trainer;
import figment.image.Mask;
import figment.image.Photo;
import figment.job.Job;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Samples candidate fragments from class (positive) images and selects those that best discriminate them from non-class
 * (negative) images (Shotton 2004, chapter 3). There is one subclass for each of Borenstein and Ullman's papers.
 */
public abstract sealed class BorensteinTrainer implements Trainer {
    static final Setting<Integer> CANDIDATES = Setting.ofInt(
                    "candidates",
                    "Candidate fragments",
                    "The number of fragments sampled before selection.",
                    4000,
                    10,
                    8000)
            .requiringTraining();
    static final Setting<Double> FALSE_ALARMS = Setting.ofDouble(
                    "false-alarms",
                    "False alarm rate",
                    "α: the maximum fraction of non-class images in which a fragment is detected.",
                    0.2,
                    0,
                    0.9)
            .requiringTraining();
    public static final Setting<Boolean> LEARN_MASKS = Setting.ofBoolean(
                    "learn-masks",
                    "Estimate fragment masks",
                    "Training masks only indicate whether the object is present. Figure and ground are estimated.",
                    false)
            .requiringTraining();

    /** Every candidate is matched against every image, and more images barely change its detection statistics. */
    private static final int MAX_IMAGES_PER_CLASS = 100;

    abstract Method getMethod();

    abstract FragmentSimilarityMetric getSimilarityMetric();

    abstract FragmentSet selectFragments(
            CandidateFragments candidates, FragmentTrainingImages trainingImages, Settings settings, Job job);

    abstract FragmentCover computeCover(List<FragmentDetection> detections, Job job);

    @Override
    public int revision() {
        return 1;
    }

    @Override
    public Model train(List<Example> examples, Settings settings, Job job) {
        job.reportProgress("Loading examples", 0);
        List<Boolean> containsObject =
                job.map(examples.size(), i -> examples.get(i).mask().area() > 0);
        List<Example> positives = selectExamples(examples, containsObject, true);
        List<Example> negatives = selectExamples(examples, containsObject, false);
        if (positives.isEmpty()) throw new CannotLearnException("no mask contains an object");
        if (negatives.isEmpty()) {
            throw new CannotLearnException(
                    getMethod().id() + " also needs images without the object; give 'figment train'"
                            + " a directory of them with --non-class, or mark some as \"No object\" in the studio");
        }
        boolean useMasks = !(settings().contains(LEARN_MASKS) && settings.get(LEARN_MASKS));
        FragmentTrainingImages trainingImages = new FragmentTrainingImages(
                job.map(positives.size(), i -> {
                    Example positive = positives.get(i);
                    Photo image = positive.image();
                    return FragmentTrainingImages.PositiveImage.of(
                            positive.id(), image, useMasks ? positive.mask() : Mask.full(image.size()));
                }),
                job.map(
                        negatives.size(),
                        i -> NormalizedGrayImage.of(negatives.get(i).image())));
        CandidateFragments candidates = CandidateFragments.sample(
                trainingImages,
                settings.get(CANDIDATES),
                getSimilarityMetric(),
                new SplittableRandom(settings.get(SEED)),
                job.withProgressRange(0.05, 0.8));
        if (candidates.fragments().isEmpty())
            throw new CannotLearnException("the objects are too small to sample fragments for "
                    + getMethod().id());
        return createModel(
                new ModelMetadata(getMethod(), settings, examples.size()),
                selectFragments(candidates, trainingImages, settings, job.withProgressRange(0.8, 1)));
    }

    private static List<Example> selectExamples(
            List<Example> examples, List<Boolean> containsObject, boolean positive) {
        List<Example> matching = IntStream.range(0, examples.size())
                .filter(i -> containsObject.get(i) == positive)
                .mapToObj(examples::get)
                .toList();
        return Example.sampleEvenly(matching, MAX_IMAGES_PER_CLASS);
    }

    @Override
    public Model createUntrained(Settings settings) {
        return createModel(new ModelMetadata(getMethod(), settings, 0), new FragmentSet(List.of()));
    }

    @Override
    public Model load(ModelMetadata metadata, ModelArchive archive) {
        return createModel(metadata, FragmentSet.load(archive));
    }

    private Model createModel(ModelMetadata metadata, FragmentSet fragments) {
        return new BorensteinModel(
                metadata, this, fragments, new FragmentDetector(fragments.fragments(), getSimilarityMetric()));
    }

    /** The 2002 method: selection by hit rate, matching by masked NCC and edges, and a greedy cover. */
    public static final class Trainer2002 extends BorensteinTrainer {
        @Override
        Method getMethod() {
            return Method.BORENSTEIN_2002;
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(CANDIDATES, FALSE_ALARMS, SEED);
        }

        @Override
        FragmentSimilarityMetric getSimilarityMetric() {
            return FragmentSimilarityMetric.MASKED_NCC_AND_EDGE;
        }

        @Override
        FragmentSet selectFragments(
                CandidateFragments candidates, FragmentTrainingImages trainingImages, Settings settings, Job job) {
            return FragmentSet.selectReliable(candidates, settings.get(FALSE_ALARMS), job);
        }

        @Override
        FragmentCover computeCover(List<FragmentDetection> detections, Job job) {
            return GreedyCover.compute(detections, job);
        }
    }

    /** The 2004 method: selection by mutual information, optional mask estimation, and a voting cover. */
    public static final class Trainer2004 extends BorensteinTrainer {
        @Override
        Method getMethod() {
            return Method.BORENSTEIN_2004;
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(CANDIDATES, LEARN_MASKS, SEED);
        }

        @Override
        FragmentSimilarityMetric getSimilarityMetric() {
            return FragmentSimilarityMetric.ABSOLUTE_NCC;
        }

        @Override
        FragmentSet selectFragments(
                CandidateFragments candidates, FragmentTrainingImages trainingImages, Settings settings, Job job) {
            return settings.get(LEARN_MASKS)
                    ? FragmentSet.selectWithEstimatedMasks(candidates, trainingImages, job)
                    : FragmentSet.selectInformative(candidates, job);
        }

        @Override
        FragmentCover computeCover(List<FragmentDetection> detections, Job job) {
            return VotingCover.compute(detections);
        }
    }
}

package figment.engine.standard.fragment;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.EdgeFeatures;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ImageFeatures;
import figment.engine.features.OpponentColorImage;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.CoarseFeatures;
import figment.engine.standard.pipeline.CoarsePrediction;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.OutOfFoldSample;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.Prediction;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.standard.pipeline.UserInput;
import figment.engine.training.AugmentedSample;
import figment.engine.training.ImageWithTarget;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.List;
import java.util.Optional;

/**
 * The first stage: nearest-neighbor mask transfer. It computes the coarse image features, matches image windows with
 * training fragments, and averages the fragments' masks into the initial coarse logits.
 */
public final class FragmentStage implements PipelineStage {
    private final FragmentVoter voter;

    private FragmentStage(FragmentVoter voter) {
        this.voter = voter;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param fragmentCount the number of fragments per window size, at the full training budget
     */
    public record Config(int fragmentCount) implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(48_000);

        @Override
        public String id() {
            return "fragments";
        }

        @Override
        public List<String> getChannelNames() {
            return FragmentVoter.DESCRIPTOR_PLANE_NAMES;
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            record SampleData(Features features, GrayF32 target) {}
            Job job = context.job();
            job.reportProgress("Indexing fragments", 0);
            List<AugmentedSample> samples = state.getAllSamples();
            List<SampleData> data = job.map(samples.size(), i -> {
                ImageWithTarget rendered = samples.get(i).renderWorking();
                OpponentColorImage colors = OpponentColorImage.of(rendered.image());
                Features features = Features.of(colors, EdgeFeatures.of(colors), Job.serial());
                return new SampleData(features, FloatImageOps.downsampleByTwo(rendered.target()));
            });
            List<SampleData> positives = data.subList(0, state.getSamples().size());
            FragmentVoter voter = FragmentVoter.train(
                    state.getSamples(),
                    positives.stream()
                            .map(sample -> sample.features.descriptorPlanes)
                            .toList(),
                    positives.stream().map(SampleData::target).toList(),
                    fragmentCount,
                    context);

            // Leave-one-out: a sample gets no votes from augmentations of its own example.
            int[] groups =
                    samples.stream().mapToInt(AugmentedSample::groupIndex).toArray();
            state.setAllCoarseResults(job.map(samples.size(), i -> {
                Features features = data.get(i).features;
                List<FragmentMatches> matches =
                        voter.findMatches(features.descriptorPlanes, other -> groups[other] != groups[i], Job.serial());
                return new OutOfFoldSample(
                        samples.get(i), data.get(i).target, features.toPrediction(matches, Job.serial()));
            }));
            return Optional.of(new FragmentStage(voter));
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new FragmentStage(FragmentVoter.load(archive));
        }
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        OpponentColorImage colors = OpponentColorImage.of(state.getWorkingImage());
        EdgeFeatures edges = EdgeFeatures.of(colors);
        Features features = Features.of(colors, edges, job);
        List<FragmentMatches> matches = voter.findMatches(features.descriptorPlanes, _ -> true, job);
        CoarsePrediction prediction = features.toPrediction(matches, job);
        state.setFullImagePass(new ImageState.CoarsePass(colors, edges, prediction));
        return new VotePredictor(voter, matches, prediction.logits());
    }

    @Override
    public void save(ModelArchive archive) {
        voter.save(archive);
    }

    /** The stage's predictor, which retains the matches for the inspector. */
    public static final class VotePredictor implements Predictor {
        private final FragmentVoter voter;
        private final List<FragmentMatches> matches;
        private final GrayF32 logits;

        private VotePredictor(FragmentVoter voter, List<FragmentMatches> matches, GrayF32 logits) {
            this.voter = voter;
            this.matches = matches;
            this.logits = logits;
        }

        @Override
        public Prediction predict(UserInput input, Prediction previous, Job job) {
            return previous.withLogits("Fragments", logits);
        }

        /** Returns the votes on {@code box}, in an image of {@code imageSize}, by descending weight. */
        public List<FragmentVote> listVotes(BoundingBox box, Size imageSize) {
            return voter.listVotes(matches, box, imageSize);
        }
    }

    /** The coarse image channels, and the descriptor planes for each window size. */
    private record Features(CoarseFeatures coarseFeatures, List<DescriptorPlanes> descriptorPlanes) {
        static Features of(OpponentColorImage workingColors, EdgeFeatures workingEdges, Job job) {
            ImageFeatureContext context = ImageFeatureContext.of(workingColors.downsampleByTwo());
            ImageFeatures.GlobalInput input = ImageFeatures.GlobalInput.of(context, workingEdges.downsampleByTwo());
            return new Features(CoarseFeatures.of(context, input, job), FragmentVoter.computeDescriptorPlanes(input));
        }

        CoarsePrediction toPrediction(List<FragmentMatches> matchesByScale, Job job) {
            GrayF32 small = matchesByScale.getFirst().computeVoteMap();
            GrayF32 large = FloatImageOps.resize(matchesByScale.getLast().computeVoteMap(), small);
            GrayF32 mean = FloatImageOps.weightedSum(small, 0.5f, large, 0.5f);
            return new CoarsePrediction(
                    coarseFeatures.withVotes(new CoarseFeatures.VoteMaps(small, large, mean), job),
                    List.of(LogitMath.toLogits(mean)),
                    FloatImageOps.resize(matchesByScale.getLast().nearestDistances(), small));
        }
    }
}

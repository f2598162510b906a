package figment.engine.standard.boundary;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.BoostedTreeEnsemble;
import figment.engine.boosting.BoostingConfig;
import figment.engine.boosting.BoostingExample;
import figment.engine.boosting.BoostingInput;
import figment.engine.boosting.GradientBoostingTrainer;
import figment.engine.boosting.GradientBoostingTrainer.TrainingResult;
import figment.engine.boosting.QuantizedFeatureStack;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.engine.boosting.TrainingContext;
import figment.engine.features.AutoContextFeatures;
import figment.engine.features.EdgeFeatures;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ImageFeatures;
import figment.engine.serialization.ModelArchive;
import figment.engine.standard.pipeline.CoarseBoundaryMaps;
import figment.engine.standard.pipeline.ImageState;
import figment.engine.standard.pipeline.PipelineStage;
import figment.engine.standard.pipeline.TrainingState;
import figment.engine.training.AugmentedSample;
import figment.engine.training.ImageWithTarget;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import figment.image.ops.LogitMath;
import figment.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Boundary refinement with boosted trees, which learn where a class's boundaries lie relative to the image edges. The
 * output is blended with that of {@link ColorBoundaryStage}.
 */
public final class TreeBoundaryStage implements PipelineStage {
    private static final String ARCHIVE_KEY = "trace";

    /** The maximum offset, in pixels at the boundary resolution, at which a tree reads a channel. */
    private static final int MAX_OFFSET = 5;

    /** Boundary accuracy peaks at this multiple of the shrinkage that minimizes the out-of-fold loss. */
    private static final float SHRINKAGE_GAIN = 1.5f;

    /** A training tile is centered on a pixel whose logit has at most this magnitude. */
    private static final float MAX_TILE_CENTER_LOGIT = 2;

    private static final int MAX_SAMPLING_ATTEMPTS = 1000;

    private static final FeatureExtractor<BoundaryTile> FEATURES = FeatureExtractor.<BoundaryTile>empty()
            .addAll(
                    ImageFeatures.LOCAL,
                    tile -> ImageFeatures.LocalInput.of(tile.colors(), EdgeFeatures.of(tile.colors())))
            .add("context.unary-logit", tile -> Channel.ofSignedRange(tile.unaryLogits(), LogitMath.MAX_LOGIT))
            .addAll(AutoContextFeatures.BOUNDARY, BoundaryTile::contextInput);

    private final Config config;
    private final BoostedTreeEnsemble ensemble;

    private TreeBoundaryStage(Config config, BoostedTreeEnsemble ensemble) {
        this.config = config;
        this.ensemble = ensemble;
    }

    /**
     * The stage's hyperparameters.
     *
     * @param tileCount the number of training tiles at the full training budget
     * @param colorModelWeight the weight of the untrained color model, in [0, 1]. Accepted masks are mostly the previous
     *     model's predictions, so without this term boundary errors accumulate over retraining and dilate the masks.
     */
    public record Config(BoostingConfig boosting, int tileCount, float colorModelWeight)
            implements PipelineStage.Factory {
        public static final Config DEFAULT = new Config(BoostingConfig.ofTreeCount(96), 200, 0.3f);

        @Override
        public String id() {
            return "boundary";
        }

        @Override
        public List<String> getChannelNames() {
            return FEATURES.getChannelNames();
        }

        @Override
        public Optional<PipelineStage> train(TrainingState state, TrainingContext context) {
            Job job = context.job();
            job.reportProgress("Training the boundary stage", 0);
            List<CoarseBoundaryMaps> coarseMaps = state.getMrfResults();
            List<AugmentedSample> samples = state.getSamples().subList(0, coarseMaps.size());
            long seed = context.random().nextLong();
            List<BoostingExample> examples =
                    job.map(context.scaleCount(tileCount, GradientBoostingTrainer.FOLD_COUNT), i -> {
                        int index = i % samples.size();
                        return sampleExample(samples.get(index), coarseMaps.get(index), new SplittableRandom(seed + i));
                    });
            TrainingResult result = GradientBoostingTrainer.train(examples, boosting, context);

            // With few examples the trees overfit their colors and make other images noisy, so the leaves are shrunk.
            // A single example leaves no held-out image to estimate the shrinkage on.
            boolean hasHeldOutImage = samples.stream()
                            .map(sample -> sample.source().id())
                            .distinct()
                            .count()
                    > 1;
            float leafScale = hasHeldOutImage ? Math.min(1, SHRINKAGE_GAIN * result.shrinkage()) : 0;
            return Optional.of(new TreeBoundaryStage(this, result.ensemble().scaleLeaves(leafScale)));
        }

        @Override
        public PipelineStage load(ModelArchive archive) {
            return new TreeBoundaryStage(this, BoostedTreeEnsemble.load(archive, ARCHIVE_KEY, MAX_OFFSET));
        }
    }

    private static BoostingExample sampleExample(
            AugmentedSample sample, CoarseBoundaryMaps coarseMaps, RandomGenerator random) {
        BoundingBox box = sampleUncertainTile(coarseMaps.logits(), sample.boundarySize(), random);
        ImageWithTarget rendered = sample.renderBoundaryRegion(box);
        BoundaryTile tile = BoundaryTile.of(rendered.image(), box, sample.boundarySize(), coarseMaps);
        return BoostingExample.of(createInput(tile), rendered.target(), sample.fold());
    }

    private static BoundingBox sampleUncertainTile(GrayF32 logits, Size size, RandomGenerator random) {
        int pixel = random.nextInt(logits.data.length);
        for (int attempt = 0; attempt < MAX_SAMPLING_ATTEMPTS; attempt++) {
            if (Math.abs(logits.data[pixel]) <= MAX_TILE_CENTER_LOGIT) break;
            pixel = random.nextInt(logits.data.length);
        }
        int width = Math.min(BoundaryRefiner.TILE_SIZE, size.width());
        int height = Math.min(BoundaryRefiner.TILE_SIZE, size.height());
        long x = (long) (pixel % logits.width) * size.width() / logits.width - width / 2;
        long y = (long) (pixel / logits.width) * size.height() / logits.height - height / 2;
        return new BoundingBox(
                Math.clamp(x, 0, size.width() - width), Math.clamp(y, 0, size.height() - height), width, height);
    }

    private static BoostingInput createInput(BoundaryTile tile) {
        QuantizedFeatureStack stack =
                new QuantizedFeatureStack(tile.colors().width(), tile.colors().height(), MAX_OFFSET);
        return new BoostingInput(stack.withChannels(FEATURES.extract(tile, Job.serial())), tile.logits());
    }

    @Override
    public Predictor prepare(ImageState state, Job job) {
        return new BoundaryRefiner(state, this::refineTile);
    }

    private GrayF32 refineTile(BoundaryTile tile) {
        GrayF32 treeLogits = ensemble.predictLogits(createInput(tile), Job.serial());
        float weight = config.colorModelWeight;
        return FloatImageOps.weightedSum(treeLogits, 1 - weight, ColorBoundaryStage.refineTile(tile), weight);
    }

    @Override
    public void save(ModelArchive archive) {
        ensemble.save(archive, ARCHIVE_KEY);
    }
}

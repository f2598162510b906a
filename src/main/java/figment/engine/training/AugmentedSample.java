package figment.engine.training;

import figment.engine.boosting.GradientBoostingTrainer;
import figment.engine.shape.CellGrid;
import figment.image.BoundingBox;
import figment.image.Size;
import figment.image.ops.FloatImageOps;
import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A training example with one {@link Augmentation} and its fold assignment. Pixels are rendered on each request, so
 * that many samples fit in memory.
 */
public final class AugmentedSample {
    /** Standard deviation of the log object size up to which the examples count as uniform in size. */
    private static final double UNIFORM_SIZE_LOG_STD_DEV = 0.22;

    private final ResampledExample source;
    private final int groupIndex;
    private final int cascadeFold;
    private final Augmentation augmentation;

    private AugmentedSample(ResampledExample source, int groupIndex, int cascadeFold, Augmentation augmentation) {
        this.source = source;
        this.groupIndex = groupIndex;
        this.cascadeFold = cascadeFold;
        this.augmentation = augmentation;
    }

    /**
     * Generates {@code sampleCount} samples, cycling through {@code sources}. The first sample of each source is at
     * most mirrored.
     */
    public static List<AugmentedSample> generate(
            List<ResampledExample> sources, int sampleCount, RandomGenerator random) {
        double sizeVariation = computeSizeVariation(sources);
        return IntStream.range(0, sampleCount)
                .mapToObj(index -> createSample(sources, index, sizeVariation, random))
                .toList();
    }

    /**
     * Returns the variation of object size, in [0, 1]. It is 0 for uniform sizes, where strong augmentation lowers
     * accuracy.
     */
    private static double computeSizeVariation(List<ResampledExample> sources) {
        double[] logSides = sources.stream()
                .map(source -> source.working().target())
                .mapToDouble(target -> StrictMath.log((FloatImageOps.sum(target) + 1) / target.data.length) / 2)
                .toArray();
        double mean = Arrays.stream(logSides).average().orElse(0);
        double standardDeviation = Math.sqrt(Arrays.stream(logSides)
                .map(side -> (side - mean) * (side - mean))
                .average()
                .orElse(0));
        return Math.clamp((standardDeviation / UNIFORM_SIZE_LOG_STD_DEV - 1) * 4, 0, 1);
    }

    private static AugmentedSample createSample(
            List<ResampledExample> sources, int index, double sizeVariation, RandomGenerator random) {
        int sourceIndex = index % sources.size();
        int repetition = index / sources.size();
        ResampledExample source = sources.get(sourceIndex);
        boolean mirrored = (repetition + sourceIndex / GradientBoostingTrainer.FOLD_COUNT) % 2 == 1;
        Augmentation augmentation = repetition == 0
                ? Augmentation.createIdentity(mirrored)
                : Augmentation.createRandom(source.grid().workingSize(), mirrored, sizeVariation, random);
        int cascadeFold = (sources.size() < GradientBoostingTrainer.FOLD_COUNT ? repetition / 2 : sourceIndex)
                % GradientBoostingTrainer.FOLD_COUNT;
        // With a single example, pairs of its augmented samples substitute for independent images.
        return new AugmentedSample(source, sources.size() == 1 ? index / 2 : sourceIndex, cascadeFold, augmentation);
    }

    public ResampledExample source() {
        return source;
    }

    /**
     * Returns the group of correlated samples, normally the source example's index. A held-out prediction must not use
     * its own group.
     */
    public int groupIndex() {
        return groupIndex;
    }

    /** Returns the cross-validation fold, which holds out whole groups. */
    public int fold() {
        return groupIndex % GradientBoostingTrainer.FOLD_COUNT;
    }

    /**
     * Returns the fold for a stage whose out-of-fold predictions train the next stage. With only two or three examples,
     * holding one out degrades a stage so much that the next stage would ignore it. These folds then hold out augmented
     * samples instead of whole examples.
     */
    public int cascadeFold() {
        return cascadeFold;
    }

    public CellGrid grid() {
        return source.grid();
    }

    /** Renders the whole sample at the working resolution. */
    public ImageWithTarget renderWorking() {
        Size size = grid().workingSize();
        return augmentation.render(source.working(), size, size.bounds());
    }

    public Size boundarySize() {
        return source.boundary().image().size();
    }

    /** Renders {@code region} of the sample at the boundary resolution. */
    public ImageWithTarget renderBoundaryRegion(BoundingBox region) {
        return augmentation.render(source.boundary(), boundarySize(), region);
    }

    /** Returns the transform from normalized coordinates in this sample to pixels of the full-size source image. */
    public AffineTransform toSourceTransform() {
        AffineTransform transform = AffineTransform.getScaleInstance(
                grid().imageSize().width(), grid().imageSize().height());
        transform.concatenate(augmentation.toSource());
        return transform;
    }
}

package figment.engine.boosting;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.PixelDifferenceFeature.ChannelOffset;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.job.Job;
import figment.kernel.ComputeKernels;
import figment.kernel.LogitAccumulator;
import figment.kernel.ObliviousTrees;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An additive ensemble of oblivious decision trees. It maps a feature stack to a per-pixel correction, which is added
 * to the input logits. Immutable.
 */
public final class BoostedTreeEnsemble {
    /** Fixed-point scale of leaf values and their sums: this value represents a logit of 1. */
    static final int LOGIT_SCALE = 256;

    private static final int PIXELS_PER_TASK = 3200;
    static final int MAX_TREE_COUNT = 5000;

    /** Two per split: the minuend and the subtrahend. */
    private final List<ChannelOffset> channelOffsets;

    private final byte[] thresholds;
    private final byte[] leafValues;

    BoostedTreeEnsemble(List<ChannelOffset> channelOffsets, byte[] thresholds, byte[] leafValues) {
        this.channelOffsets = channelOffsets;
        this.thresholds = thresholds;
        this.leafValues = leafValues;
    }

    /**
     * Returns a new image of the input logits plus the sum of the trees' leaf values.
     *
     * @throws CorruptModelException if a tree reads a channel that the feature stack lacks
     */
    public GrayF32 predictLogits(BoostingInput input, Job job) {
        QuantizedFeatureStack featureStack = input.featureStack();
        int[] arrayOffsets = new int[channelOffsets.size()];
        for (int i = 0; i < arrayOffsets.length; i++) {
            ChannelOffset channelOffset = channelOffsets.get(i);
            if (channelOffset.channel() >= featureStack.channelCount()) {
                throw new CorruptModelException("tree " + i / (2 * ObliviousTrees.DEPTH) + " reads channel "
                        + channelOffset.channel() + ", but the feature stack has " + featureStack.channelCount()
                        + " channels");
            }
            arrayOffsets[i] = channelOffset.toArrayOffset(featureStack);
        }
        ObliviousTrees trees = new ObliviousTrees(arrayOffsets, thresholds, leafValues);
        int length = LogitAccumulator.roundUpToBlocks(featureStack.height() * featureStack.stride());
        LogitAccumulator corrections = new LogitAccumulator(length);
        job.forRanges(
                length,
                PIXELS_PER_TASK,
                (from, to) -> ComputeKernels.PREFERRED.evaluateTrees(
                        trees, featureStack.data(), featureStack.origin() + from, corrections, from, to));
        GrayF32 logits = input.logits().clone();
        for (int y = 0, outputIndex = 0; y < featureStack.height(); y++) {
            for (int x = 0, rowOffset = y * featureStack.stride(); x < featureStack.width(); x++)
                logits.data[outputIndex++] += corrections.get(rowOffset + x) * (1f / LOGIT_SCALE);
        }
        return logits;
    }

    /** Returns this ensemble with every leaf value multiplied by {@code factor}, in [0, 1]. */
    public BoostedTreeEnsemble scaleLeaves(float factor) {
        byte[] scaledValues = new byte[leafValues.length];
        for (int leaf = 0; leaf < leafValues.length; leaf++)
            scaledValues[leaf] = (byte) Math.rint(leafValues[leaf] * factor);
        return new BoostedTreeEnsemble(channelOffsets, thresholds, scaledValues);
    }

    public void save(ModelArchive archive, String name) {
        archive.put(name + ".trees", thresholds.length / ObliviousTrees.DEPTH);
        archive.put(
                name + ".planes",
                channelOffsets.stream().mapToInt(ChannelOffset::channel).toArray());
        archive.put(
                name + ".offsets",
                channelOffsets.stream()
                        .flatMapToInt(channelOffset -> IntStream.of(channelOffset.x(), channelOffset.y()))
                        .toArray());
        archive.put(name + ".thresholds", thresholds);
        archive.put(name + ".leaves", leafValues);
    }

    /** Reads an ensemble, and checks that no pixel offset exceeds the feature stack's {@code margin}. */
    public static BoostedTreeEnsemble load(ModelArchive archive, String name, int margin) {
        long treeCount = archive.getInt(name + ".trees", 0, MAX_TREE_COUNT);
        int[] channels = archive.getInts(name + ".planes", treeCount * ObliviousTrees.DEPTH * 2, 0, Integer.MAX_VALUE);
        int[] offsets = archive.getInts(name + ".offsets", channels.length * 2L, -margin, margin);
        return new BoostedTreeEnsemble(
                IntStream.range(0, channels.length)
                        .mapToObj(i -> new ChannelOffset(channels[i], offsets[2 * i], offsets[2 * i + 1]))
                        .toList(),
                archive.getBytes(name + ".thresholds", treeCount * ObliviousTrees.DEPTH),
                archive.getBytes(name + ".leaves", treeCount * ObliviousTrees.LEAF_COUNT));
    }
}

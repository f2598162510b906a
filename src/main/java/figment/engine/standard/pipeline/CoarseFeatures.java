package figment.engine.standard.pipeline;

import boofcv.struct.image.GrayF32;
import figment.engine.boosting.QuantizedFeatureStack;
import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.engine.features.AutoContextFeatures;
import figment.engine.features.FeatureExtractor;
import figment.engine.features.ImageFeatureContext;
import figment.engine.features.ImageFeatures;
import figment.job.Job;
import java.util.ArrayList;
import java.util.List;

/**
 * The feature stack that all coarse stages share: image channels, then fragment votes. A stage appends the auto-context
 * channels of its own input logits with {@link #createStack}.
 */
public record CoarseFeatures(ImageFeatureContext context, QuantizedFeatureStack stack) {
    /** The maximum offset, in coarse pixels, at which a tree reads a channel. */
    public static final int MAX_OFFSET = 26;

    private static final FeatureExtractor<VoteMaps> VOTES = FeatureExtractor.<VoteMaps>empty()
            .add("fragment.vote.small", votes -> Channel.ofUnitRange(votes.small))
            .add("fragment.vote.large", votes -> Channel.ofUnitRange(votes.large))
            .add("fragment.vote.mean", votes -> Channel.ofUnitRange(votes.mean));

    /** The channels of {@link #createStack}, before any that the caller adds. */
    public static final List<String> CHANNEL_NAMES = FeatureExtractor.concatNames(
            FeatureExtractor.concatNames(ImageFeatures.LOCAL_AND_GLOBAL.getChannelNames(), VOTES.getChannelNames()),
            AutoContextFeatures.LOCAL_AND_GLOBAL.getChannelNames());

    /** Computes the image channels. {@link #withVotes} must be called before {@link #createStack}. */
    public static CoarseFeatures of(ImageFeatureContext context, ImageFeatures.GlobalInput input, Job job) {
        QuantizedFeatureStack stack = new QuantizedFeatureStack(context.width(), context.height(), MAX_OFFSET);
        return new CoarseFeatures(context, stack.withChannels(ImageFeatures.LOCAL_AND_GLOBAL.extract(input, job)));
    }

    public CoarseFeatures withVotes(VoteMaps votes, Job job) {
        return new CoarseFeatures(context, stack.withChannels(VOTES.extract(votes, job)));
    }

    /** Returns the shared channels, the auto-context channels of {@code logits}, and {@code stageChannels}. */
    public QuantizedFeatureStack createStack(GrayF32 logits, List<Channel> stageChannels, Job job) {
        AutoContextFeatures.Input input = AutoContextFeatures.Input.of(context, logits);
        List<Channel> channels = new ArrayList<>(AutoContextFeatures.LOCAL_AND_GLOBAL.extract(input, job));
        channels.addAll(stageChannels);
        return stack.withChannels(channels);
    }

    /** The foreground probabilities voted by the small fragments and by the large ones, and their mean. */
    public record VoteMaps(GrayF32 small, GrayF32 large, GrayF32 mean) {}
}

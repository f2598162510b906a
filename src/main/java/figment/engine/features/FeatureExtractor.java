package figment.engine.features;

import figment.engine.boosting.QuantizedFeatureStack.Channel;
import figment.job.Job;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * An immutable, ordered list of named feature channels, with the functions that compute them from an input.
 *
 * <p>Trees address channels by index. A model file therefore lists the channel names of each stage, and loading
 * compares them with the extractors' names. A channel whose definition or value range changes must get a new name.
 *
 * @param <I> the input, which also holds any intermediate results that several channels share
 */
public final class FeatureExtractor<I> {
    private final List<String> channelNames;
    private final List<BiFunction<I, Job, List<Channel>>> groups;

    private FeatureExtractor(List<String> channelNames, List<BiFunction<I, Job, List<Channel>>> groups) {
        this.channelNames = channelNames;
        this.groups = groups;
    }

    /** Returns an extractor with no channels. */
    public static <I> FeatureExtractor<I> empty() {
        return new FeatureExtractor<>(List.of(), List.of());
    }

    /** Returns the channels of {@code first} followed by those of {@code second}, computed as two parallel tasks. */
    public static <I> FeatureExtractor<I> concatParallel(FeatureExtractor<I> first, FeatureExtractor<I> second) {
        return FeatureExtractor.<I>empty().append(concat(first.channelNames, second.channelNames), (input, job) -> {
            List<List<Channel>> results = job.map(2, i -> (i == 0 ? first : second).extract(input, job));
            return concat(results.getFirst(), results.getLast());
        });
    }

    /** Returns this extractor with one more channel. */
    public FeatureExtractor<I> add(String name, Function<I, Channel> function) {
        return append(List.of(name), (input, _) -> List.of(function.apply(input)));
    }

    /** Returns this extractor with several more channels, which {@code function} returns in the order of their names. */
    public FeatureExtractor<I> addGroup(List<String> names, Function<I, List<Channel>> function) {
        return append(names, (input, _) -> {
            List<Channel> channels = function.apply(input);
            if (channels.size() != names.size()) {
                throw new IllegalStateException(
                        "expected " + names.size() + " channels for " + names + ", but got " + channels.size());
            }
            return channels;
        });
    }

    /** Returns this extractor with the channels of {@code other}, whose input {@code toInput} computes once. */
    public <J> FeatureExtractor<I> addAll(FeatureExtractor<J> other, Function<I, J> toInput) {
        return append(other.channelNames, (input, job) -> other.extract(toInput.apply(input), job));
    }

    private FeatureExtractor<I> append(List<String> names, BiFunction<I, Job, List<Channel>> group) {
        return new FeatureExtractor<>(concatNames(channelNames, names), concat(groups, List.of(group)));
    }

    /** Returns the channel names, in the order of {@link #extract}. */
    public List<String> getChannelNames() {
        return channelNames;
    }

    /** Computes every channel. */
    public List<Channel> extract(I input, Job job) {
        List<Channel> channels = new ArrayList<>(channelNames.size());
        for (BiFunction<I, Job, List<Channel>> group : groups) channels.addAll(group.apply(input, job));
        return channels;
    }

    /**
     * Concatenates the names of two consecutive parts of a feature stack.
     *
     * @throws IllegalArgumentException if a name occurs twice
     */
    public static List<String> concatNames(List<String> first, List<String> second) {
        List<String> names = concat(first, second);
        Set<String> uniqueNames = new HashSet<>();
        for (String name : names) {
            if (!uniqueNames.add(name))
                throw new IllegalArgumentException("channel names must be unique, but '" + name + "' occurs twice");
        }
        return names;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> result = new ArrayList<>(first);
        result.addAll(second);
        return List.copyOf(result);
    }
}

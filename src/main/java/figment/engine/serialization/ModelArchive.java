package figment.engine.serialization;

import figment.image.BoundingBox;
import figment.image.Patch;
import figment.image.SourceRegion;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A serialized model: named strings and flat arrays of {@code byte}, {@code int} or {@code float}. Names are lowercase
 * words joined by dots and hyphens. An archive is untrusted input, so every getter validates its entry and throws
 * {@link CorruptModelException}.
 */
public final class ModelArchive {
    private static final int MAX_COORDINATE = 1 << 28;

    private final SortedMap<String, String> texts = new TreeMap<>();
    private final SortedMap<String, Object> arrays = new TreeMap<>();

    public void put(String name, String text) {
        texts.put(name, text);
    }

    public void put(String name, byte[] array) {
        arrays.put(name, array);
    }

    public void put(String name, int... array) {
        arrays.put(name, array);
    }

    public void put(String name, float... array) {
        arrays.put(name, array);
    }

    /** Stores patches of equal size. */
    public void putPatches(String name, List<Patch> patches) {
        FloatBuffer values = FloatBuffer.allocate(
                patches.stream().mapToInt(patch -> patch.values().length).sum());
        patches.forEach(patch -> values.put(patch.values()));
        put(name, values.array());
    }

    /** Stores lists of regions in training images. */
    public void putSourceRegions(String name, List<List<SourceRegion>> lists) {
        List<SourceRegion> regions = lists.stream().flatMap(List::stream).toList();
        put(name + ".counts", lists.stream().mapToInt(List::size).toArray());
        put(
                name + ".images",
                String.join("\n", regions.stream().map(SourceRegion::image).toList()));
        put(
                name + ".areas",
                regions.stream()
                        .map(SourceRegion::area)
                        .flatMapToInt(box -> IntStream.of(box.x(), box.y(), box.width(), box.height()))
                        .toArray());
    }

    public SortedMap<String, String> texts() {
        return Collections.unmodifiableSortedMap(texts);
    }

    /** Returns every array, each a {@code byte[]}, an {@code int[]} or a {@code float[]}. */
    public SortedMap<String, Object> arrays() {
        return Collections.unmodifiableSortedMap(arrays);
    }

    public boolean containsArray(String name) {
        return arrays.containsKey(name);
    }

    public String getText(String name) {
        String text = texts.get(name);
        if (text == null) throw new CorruptModelException(name + " is missing");
        return text;
    }

    /** Returns a scalar, which must be in [min, max]. */
    public int getInt(String name, int min, int max) {
        return getInts(name, 1, min, max)[0];
    }

    public byte[] getBytes(String name, long length) {
        byte[] array = getArray(name, byte[].class);
        requireLength(name, length, array.length);
        return array;
    }

    /** Returns an array of the given length, whose values must be in [min, max]. */
    public int[] getInts(String name, long length, int min, int max) {
        int[] array = getArray(name, int[].class);
        requireLength(name, length, array.length);
        for (int value : array) {
            if (value < min || value > max) throw createValueException(name, "in [" + min + ", " + max + "]", value);
        }
        return array;
    }

    /** Returns an array of the given length, whose values must be finite. */
    public float[] getFloats(String name, long length) {
        float[] array = getArray(name, float[].class);
        requireLength(name, length, array.length);
        for (float value : array) {
            if (!Float.isFinite(value)) throw createValueException(name, "finite", value);
        }
        return array;
    }

    /** Returns at most {@code maxCount} square patches, whose values must be in [0, 1] up to rounding. */
    public List<Patch> getPatches(String name, int side, int channelCount, int maxCount) {
        float[] values = getArray(name, float[].class);
        int length = side * side * channelCount;
        if (values.length % length != 0 || values.length / length > maxCount) {
            throw new CorruptModelException(name + " must hold at most " + maxCount + " patches of length " + length
                    + ", but has length " + values.length);
        }
        for (float value : values) {
            boolean isInRange = value > -0.01f && value < 1.01f;
            if (!isInRange) throw createValueException(name, "in [0, 1]", value);
        }
        return IntStream.range(0, values.length / length)
                .mapToObj(i -> new Patch(side, channelCount, Arrays.copyOfRange(values, i * length, (i + 1) * length)))
                .toList();
    }

    public List<List<SourceRegion>> getSourceRegions(String name, int listCount) {
        int[] counts = getInts(name + ".counts", listCount, 0, MAX_COORDINATE);
        long total = Arrays.stream(counts).asLongStream().sum();
        int[] areas = getInts(name + ".areas", 4 * total, -MAX_COORDINATE, MAX_COORDINATE);
        String[] images = getText(name + ".images").split("\n", (int) total + 1);
        if (total > 0) requireLength(name + ".images", total, images.length);
        List<List<SourceRegion>> lists = new ArrayList<>();
        int offset = 0;
        for (int count : counts) {
            lists.add(IntStream.range(offset, offset + count)
                    .mapToObj(i -> new SourceRegion(
                            images[i],
                            new BoundingBox(areas[4 * i], areas[4 * i + 1], areas[4 * i + 2], areas[4 * i + 3])))
                    .toList());
            offset += count;
        }
        return lists;
    }

    private <T> T getArray(String name, Class<T> type) {
        Object array = arrays.get(name);
        if (!type.isInstance(array)) throw new CorruptModelException(name + " is missing");
        return type.cast(array);
    }

    private static void requireLength(String name, long expected, int actual) {
        if (actual != expected)
            throw new CorruptModelException(name + " must have length " + expected + ", but has length " + actual);
    }

    private static CorruptModelException createValueException(String name, String constraint, Number value) {
        return new CorruptModelException("the values of " + name + " must be " + constraint + ", but one is " + value);
    }
}

package figment.engine;

import figment.image.Mask;
import figment.image.Photo;
import figment.image.Trimap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A training image with its ground-truth mask. Implementations may load both on each call, so that a data set need not
 * fit in memory.
 */
public interface Example {
    /** Returns the identifier by which a model refers to this image, normally a hash of its content. */
    String id();

    Photo image();

    /** Returns the mask, which has the image's size. An empty mask marks a negative example. */
    Mask mask();

    /**
     * Returns the strokes of a sparsely labeled example, whose other pixels are unknown and whose {@link #mask} is its
     * foreground strokes. It is empty for an example with a complete mask.
     */
    default Optional<Trimap> strokes() {
        return Optional.empty();
    }

    /** Returns at most {@code maxCount} of {@code examples}, at evenly spaced indices. */
    static <E extends Example> List<E> sampleEvenly(List<E> examples, int maxCount) {
        int count = Math.min(examples.size(), maxCount);
        return IntStream.range(0, count)
                .mapToObj(i -> examples.get((int) ((long) i * examples.size() / count)))
                .toList();
    }

    /**
     * Returns an example that is held in memory.
     *
     * @throws IllegalArgumentException if the sizes of {@code image} and {@code mask} differ
     */
    static Example of(String id, Photo image, Mask mask) {
        if (!image.size().equals(mask.size())) {
            throw new IllegalArgumentException(
                    "mask size must equal the image size " + image.size() + ", but is " + mask.size());
        }
        return new InMemoryExample(id, image, mask);
    }

    /** Returns an in-memory example of which only the pixels that {@code strokes} paints are labeled. */
    static Example ofStrokes(String id, Photo image, Trimap strokes) {
        strokes.requireSize(image.size());
        return new StrokeExample(id, image, strokes);
    }
}

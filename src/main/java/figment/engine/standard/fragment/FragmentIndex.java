package figment.engine.standard.fragment;

import boofcv.struct.image.GrayF32;
import figment.engine.serialization.ModelArchive;
import figment.engine.shape.Shift;
import figment.image.Size;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A searchable set of training windows (fragments) at one scale, whose masks vote on similar windows of a query image.
 * Fragment voting follows Borenstein and Ullman (2002); the edge descriptors and the nearest-neighbor search do not.
 */
final class FragmentIndex {
    /** Number of fragments that vote on each window. */
    static final int NEIGHBOR_COUNT = 6;

    private static final int MAX_FRAGMENT_COUNT = 200_000;
    private static final int PROJECTION_SAMPLE_COUNT = 5000;
    private static final int KEYS_PER_TASK = 256;

    private final Matrix projection;
    private final InvertedFileIndex index;
    private final FragmentSources sources;

    private FragmentIndex(Matrix projection, InvertedFileIndex index, FragmentSources sources) {
        this.projection = projection;
        this.index = index;
        this.sources = sources;
    }

    /**
     * Samples {@code fragmentCount} windows and indexes their descriptors.
     *
     * @param masks per image, the foreground fraction of each pixel, at the size of its descriptor planes
     */
    public static FragmentIndex train(
            List<DescriptorPlanes> descriptorPlanes,
            List<GrayF32> masks,
            int fragmentCount,
            SplittableRandom random,
            Job job) {
        FragmentSources sources = FragmentSources.sampleRandom(masks, fragmentCount, random);
        IntFunction<float[]> descriptorOf = i -> descriptorPlanes
                .get(sources.getImageIndex(i))
                .computeDescriptor(sources.getCenterX(i), sources.getCenterY(i));
        int sampleCount = Math.min(fragmentCount, PROJECTION_SAMPLE_COUNT);
        Matrix projection = DescriptorProjection.fit(
                IntStream.range(0, sampleCount).mapToObj(descriptorOf).toList(),
                IntStream.range(0, sampleCount)
                        .mapToObj(sources::downsampleMask)
                        .toList());
        List<float[]> keys = job
                .map(
                        Math.ceilDiv(fragmentCount, KEYS_PER_TASK),
                        task -> projectDescriptors(
                                projection,
                                IntStream.range(
                                                task * KEYS_PER_TASK,
                                                Math.min(fragmentCount, (task + 1) * KEYS_PER_TASK))
                                        .mapToObj(descriptorOf)
                                        .toList()))
                .stream()
                .flatMap(List::stream)
                .toList();
        InvertedFileIndex.BuildResult buildResult = InvertedFileIndex.build(keys, random, job);
        return new FragmentIndex(projection, buildResult.index(), sources.reorder(buildResult.order()));
    }

    /** Projects each descriptor to a search key. */
    private static List<float[]> projectDescriptors(Matrix projection, List<float[]> descriptors) {
        Matrix rows = new Matrix(descriptors.size(), projection.rows());
        for (int i = 0; i < descriptors.size(); i++) {
            System.arraycopy(descriptors.get(i), 0, rows.values(), i * rows.stride(), projection.rows() - 1);
            rows.set(i, projection.rows() - 1, 1);
        }
        Matrix keys = rows.multiply(projection);
        return IntStream.range(0, keys.rows())
                .mapToObj(i -> Arrays.copyOfRange(keys.values(), i * keys.stride(), i * keys.stride() + keys.columns()))
                .toList();
    }

    /**
     * Finds the nearest fragments for each window of a regular grid.
     *
     * @param step distance between window centers, in pixels
     * @param imageFilter accepts the indices of the training images whose fragments may vote
     */
    public FragmentMatches findMatches(DescriptorPlanes planes, int step, IntPredicate imageFilter) {
        List<Shift> centers = new ArrayList<>();
        for (int y = planes.height() % step / 2; y <= planes.height(); y += step) {
            for (int x = planes.width() % step / 2; x <= planes.width(); x += step) centers.add(new Shift(x, y));
        }
        List<float[]> queries = projectDescriptors(
                projection,
                centers.stream()
                        .map(center -> planes.computeDescriptor(center.x(), center.y()))
                        .toList());
        var neighbors =
                index.search(queries, NEIGHBOR_COUNT, fragment -> imageFilter.test(sources.getImageIndex(fragment)));
        GrayF32 nearestDistances = new GrayF32(planes.width() / step + 1, planes.height() / step + 1);
        for (int i = 0; i < centers.size(); i++)
            nearestDistances.data[i] = neighbors.get(i).getNearestDistance();
        return new FragmentMatches(
                new Size(planes.width(), planes.height()), sources, centers, neighbors, nearestDistances);
    }

    public void save(ModelArchive archive, String name) {
        archive.put(name + ".count", sources.getFragmentCount());
        float[] coefficients = new float[projection.rows() * DescriptorProjection.KEY_LENGTH];
        for (int i = 0; i < coefficients.length; i++)
            coefficients[i] = projection.get(i / DescriptorProjection.KEY_LENGTH, i % DescriptorProjection.KEY_LENGTH);
        archive.put(name + ".projection", coefficients);
        index.save(archive, name);
        sources.save(archive, name);
    }

    /** Reads an index that was trained on {@code imageCount} images with {@code planeCount} descriptor planes each. */
    public static FragmentIndex load(ModelArchive archive, String name, int imageCount, int planeCount) {
        int fragmentCount = archive.getInt(name + ".count", 1, MAX_FRAGMENT_COUNT);
        Matrix projection =
                new Matrix(DescriptorPlanes.getDescriptorLength(planeCount) + 1, DescriptorProjection.KEY_LENGTH);
        float[] coefficients =
                archive.getFloats(name + ".projection", (long) projection.rows() * DescriptorProjection.KEY_LENGTH);
        for (int i = 0; i < coefficients.length; i++)
            projection.set(i / DescriptorProjection.KEY_LENGTH, i % DescriptorProjection.KEY_LENGTH, coefficients[i]);
        return new FragmentIndex(
                projection,
                InvertedFileIndex.load(archive, name, fragmentCount),
                FragmentSources.load(archive, name, imageCount, fragmentCount));
    }
}

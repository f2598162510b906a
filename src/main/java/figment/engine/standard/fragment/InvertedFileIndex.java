package figment.engine.standard.fragment;

import figment.engine.clustering.KMeans;
import figment.engine.serialization.CorruptModelException;
import figment.engine.serialization.ModelArchive;
import figment.job.Job;
import figment.kernel.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;

/**
 * Approximate nearest-neighbor search by an inverted file (IVF). Keys are grouped into lists by their nearest k-means
 * centroid, and a query scans only the {@value #PROBE_COUNT} nearest lists.
 */
final class InvertedFileIndex {
    private static final int PROBE_COUNT = 3;
    private static final int KEYS_PER_LIST = 250;
    private static final int CLUSTERING_SAMPLE_COUNT = 5000;
    private static final int KEYS_PER_TASK = 512;

    private final QuantizedDescriptorStore centroids;
    private final QuantizedDescriptorStore keys;
    private final int[] listSizes;
    private final int[] listStarts;

    private InvertedFileIndex(QuantizedDescriptorStore centroids, QuantizedDescriptorStore keys, int[] listSizes) {
        this.centroids = centroids;
        this.keys = keys;
        this.listSizes = listSizes;
        listStarts = computeListStarts(listSizes);
    }

    /** Builds an index. It renumbers the keys in list order; see {@link BuildResult}. */
    static BuildResult build(List<float[]> keys, RandomGenerator random, Job job) {
        List<float[]> sample = keys.subList(0, Math.min(keys.size(), CLUSTERING_SAMPLE_COUNT));
        List<float[]> centroids = KMeans.computeCentroids(
                sample, KMeans.cluster(sample, Math.ceilDiv(keys.size(), KEYS_PER_LIST), 6, random));
        int[] assignments = new int[keys.size()];
        job.forRanges(
                keys.size(),
                KEYS_PER_TASK,
                (from, to) -> System.arraycopy(
                        KMeans.assignToNearest(centroids, KMeans.toColumnMatrix(keys.subList(from, to))),
                        0,
                        assignments,
                        from,
                        to - from));
        int[] listSizes = new int[centroids.size()];
        for (int list : assignments) listSizes[list]++;
        int[] nextPositions = computeListStarts(listSizes);
        int[] order = new int[assignments.length];
        for (int key = 0; key < assignments.length; key++) order[nextPositions[assignments[key]]++] = key;
        QuantizedDescriptorStore sortedKeys = QuantizedDescriptorStore.of(
                Arrays.stream(order).mapToObj(keys::get).toList());
        return new BuildResult(
                new InvertedFileIndex(QuantizedDescriptorStore.of(centroids), sortedKeys, listSizes), order);
    }

    private static int[] computeListStarts(int[] listSizes) {
        int[] listStarts = new int[listSizes.length + 1];
        for (int list = 0; list < listSizes.length; list++) listStarts[list + 1] = listStarts[list] + listSizes[list];
        return listStarts;
    }

    /** Returns, per query, up to {@code neighborCount} keys that pass {@code keyFilter}, nearest first. */
    List<TopKNeighbors> search(List<float[]> queries, int neighborCount, IntPredicate keyFilter) {
        Matrix scratch = QuantizedDescriptorStore.createScratchMatrix();
        List<TopKNeighbors> nearestLists = createNeighborLists(queries, PROBE_COUNT);
        centroids.searchRange(0, listSizes.length, nearestLists, _ -> true, scratch);
        List<TopKNeighbors> neighbors = createNeighborLists(queries, neighborCount);
        List<List<TopKNeighbors>> queriesByList = new ArrayList<>();
        while (queriesByList.size() < listSizes.length) queriesByList.add(new ArrayList<>());
        for (int query = 0; query < queries.size(); query++) {
            for (int list : nearestLists.get(query).getKeys())
                queriesByList.get(list).add(neighbors.get(query));
        }
        for (int list = 0; list < listSizes.length; list++) {
            if (!queriesByList.get(list).isEmpty())
                keys.searchRange(listStarts[list], listStarts[list + 1], queriesByList.get(list), keyFilter, scratch);
        }
        return neighbors;
    }

    private static List<TopKNeighbors> createNeighborLists(List<float[]> queries, int capacity) {
        return queries.stream().map(query -> new TopKNeighbors(query, capacity)).toList();
    }

    void save(ModelArchive archive, String name) {
        archive.put(name + ".files", listSizes.length);
        archive.put(name + ".file-sizes", listSizes);
        centroids.save(archive, name + ".centres");
        keys.save(archive, name + ".keys");
    }

    static InvertedFileIndex load(ModelArchive archive, String name, int keyCount) {
        int listCount = archive.getInt(name + ".files", 1, Math.ceilDiv(keyCount, KEYS_PER_LIST));
        int[] listSizes = archive.getInts(name + ".file-sizes", listCount, 0, keyCount);
        int totalSize = computeListStarts(listSizes)[listCount];
        if (totalSize != keyCount) {
            throw new CorruptModelException(
                    name + ".file-sizes must sum to the fragment count " + keyCount + ", but sums to " + totalSize);
        }
        return new InvertedFileIndex(
                QuantizedDescriptorStore.load(archive, name + ".centres", listCount),
                QuantizedDescriptorStore.load(archive, name + ".keys", keyCount),
                listSizes);
    }

    /** An index and its permutation: key {@code i} of the index is input key {@code order[i]}. */
    record BuildResult(InvertedFileIndex index, int[] order) {}
}

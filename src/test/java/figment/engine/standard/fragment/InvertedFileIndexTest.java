package figment.engine.standard.fragment;

import static org.assertj.core.api.Assertions.assertThat;

import figment.engine.serialization.ModelArchive;
import figment.job.Job;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InvertedFileIndexTest {
    /**
     * The search is exact here: 700 keys fill only as many lists as are probed, and the components quantize without
     * error.
     */
    @Test
    void filteredSearchMatchesBruteForceAfterSaveAndLoad() {
        SplittableRandom random = new SplittableRandom(3);
        List<float[]> keys =
                Stream.generate(() -> createRandomKey(random)).limit(700).toList();
        List<float[]> queries =
                Stream.generate(() -> createRandomKey(random)).limit(20).toList();
        InvertedFileIndex.BuildResult buildResult = InvertedFileIndex.build(keys, random, Job.parallel());
        ModelArchive archive = new ModelArchive();
        buildResult.index().save(archive, "test");

        List<TopKNeighbors> neighbors = InvertedFileIndex.load(archive, "test", keys.size())
                .search(queries, 5, key -> buildResult.order()[key] % 2 == 0);

        for (int i = 0; i < queries.size(); i++) {
            float[] query = queries.get(i);
            double[] expected = IntStream.range(0, keys.size() / 2)
                    .mapToDouble(key -> computeSquaredDistance(query, keys.get(2 * key)))
                    .sorted()
                    .limit(5)
                    .toArray();
            assertThat(Arrays.stream(neighbors.get(i).getKeys())
                            .mapToDouble(key -> computeSquaredDistance(
                                    query, keys.get(buildResult.order()[key])))
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    private static float[] createRandomKey(SplittableRandom random) {
        float[] key = new float[DescriptorProjection.KEY_LENGTH];
        for (int k = 0; k < key.length; k++) key[k] = random.nextInt(-40, 41) / 64f;
        return key;
    }

    private static double computeSquaredDistance(float[] first, float[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(k -> Math.pow(first[k] - second[k], 2))
                .sum();
    }
}

package figment.engine.standard.fragment;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The k highest-scoring keys found so far for one query, in descending order. A score is
 * {@code query · key - |key|² / 2}.
 */
final class TopKNeighbors {
    private final float[] query;
    private final int[] keys;
    private final float[] scores;
    private int size;

    TopKNeighbors(float[] query, int capacity) {
        this.query = query;
        keys = new int[capacity];
        scores = new float[capacity];
        Arrays.fill(scores, Float.NEGATIVE_INFINITY);
    }

    float[] query() {
        return query;
    }

    /**
     * Inserts the qualifying keys in [{@code from}, {@code to}). The score of a key is
     * {@code candidateScores[scoreOffset + key]}.
     */
    void offerRange(float[] candidateScores, int scoreOffset, int from, int to, IntPredicate keyFilter) {
        for (int index = findNextImprovement(candidateScores, scoreOffset + from, scoreOffset + to);
                index < scoreOffset + to;
                index = findNextImprovement(candidateScores, index + 1, scoreOffset + to)) {
            if (keyFilter.test(index - scoreOffset)) insert(index - scoreOffset, candidateScores[index]);
        }
    }

    /**
     * Returns the first index whose score exceeds the k-th best, or {@code to}. Few do, so this hot loop is kept
     * minimal.
     */
    private int findNextImprovement(float[] candidateScores, int from, int to) {
        float worstScore = scores[scores.length - 1];
        for (int index = from; index < to; index++) {
            if (candidateScores[index] > worstScore) return index;
        }
        return to;
    }

    private void insert(int key, float score) {
        size = Math.min(size + 1, keys.length);
        int position = size - 1;
        for (; position > 0 && scores[position - 1] < score; position--) {
            keys[position] = keys[position - 1];
            scores[position] = scores[position - 1];
        }
        keys[position] = key;
        scores[position] = score;
    }

    /** Returns the Euclidean distance to the nearest key, or the query's norm if there is no key. */
    float getNearestDistance() {
        float squaredDistance = size == 0 ? 0 : -2 * scores[0];
        for (float value : query) squaredDistance += value * value;
        return (float) Math.sqrt(Math.max(0, squaredDistance));
    }

    int[] getKeys() {
        return Arrays.copyOf(keys, size);
    }
}

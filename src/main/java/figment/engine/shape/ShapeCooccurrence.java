package figment.engine.shape;

import java.util.Arrays;

/**
 * The co-occurrence statistics of shapes in adjacent cells, per direction (Shotton 2004, section 4.4.2). Immutable.
 *
 * <p>The report does not specify which of the two conditional tables an MRF edge uses. Here it is their mean.
 */
public final class ShapeCooccurrence {
    private final int shapeCount;
    private final int[] counts;
    private final float[] conditionals;
    private final float[] logPotentials;

    /** Takes ownership of {@code counts}, indexed by {@link #getTableIndex}. Probabilities use add-one smoothing. */
    ShapeCooccurrence(int shapeCount, int[] counts) {
        this.shapeCount = shapeCount;
        this.counts = counts;
        conditionals = new float[counts.length];
        for (int row = 0; row < counts.length; row += shapeCount) {
            float total = shapeCount
                    + (float) Arrays.stream(counts, row, row + shapeCount)
                            .asLongStream()
                            .sum();
            for (int offset = row; offset < row + shapeCount; offset++)
                conditionals[offset] = (counts[offset] + 1f) / total;
        }
        logPotentials = new float[counts.length];
        for (Direction direction : Direction.ALL) {
            for (int shape = 0; shape < shapeCount; shape++) {
                for (int other = 0; other < shapeCount; other++) {
                    float probabilitySum = getConditionalProbability(shape, direction, other)
                            + getConditionalProbability(other, direction.opposite(), shape);
                    logPotentials[getTableIndex(shapeCount, shape, direction, other)] =
                            (float) StrictMath.log(probabilitySum / 2);
                }
            }
        }
    }

    static ShapeCooccurrence createUniform(int shapeCount) {
        return new ShapeCooccurrence(shapeCount, new int[getTableLength(shapeCount)]);
    }

    static int getTableLength(int shapeCount) {
        return Direction.ALL.size() * shapeCount * shapeCount;
    }

    static int getTableIndex(int shapeCount, int shape, Direction direction, int neighbor) {
        return (direction.ordinal() * shapeCount + shape) * shapeCount + neighbor;
    }

    int[] counts() {
        return counts;
    }

    /**
     * Returns P({@code neighbor} | {@code shape}) for the adjacent cell in {@code direction}. Both are shape indices.
     */
    public float getConditionalProbability(int shape, Direction direction, int neighbor) {
        return conditionals[getTableIndex(shapeCount, shape, direction, neighbor)];
    }

    /**
     * Returns the log of the mean of the two conditional probabilities, which is the same from either end of an edge.
     */
    public float getLogPotential(int shape, Direction direction, int neighbor) {
        return logPotentials[getTableIndex(shapeCount, shape, direction, neighbor)];
    }
}

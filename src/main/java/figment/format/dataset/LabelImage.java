package figment.format.dataset;

import figment.image.Size;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A run-length encoded image of {@link LabelValue}s. Runs are row-major and may span rows, so most operations take time
 * proportional to the contour length instead of the area.
 *
 * @param runEnds the exclusive end index of each run
 * @param labels the label of each run; adjacent runs have different labels
 */
record LabelImage(Size size, int[] runEnds, long[] labels) {
    static LabelImage of(Size size, int[] pixels) {
        return of(
                size,
                index -> pixels[index],
                index -> Arrays.mismatch(pixels, index, pixels.length - 1, pixels, index + 1, pixels.length));
    }

    static LabelImage of(Size size, byte[] pixels) {
        return of(
                size,
                index -> pixels[index] & 0xFF,
                index -> Arrays.mismatch(pixels, index, pixels.length - 1, pixels, index + 1, pixels.length));
    }

    /** Encodes an image that {@code rowReader} reads row by row. The labels are the bits of the double samples. */
    static LabelImage ofSampleBits(Size size, ObjIntConsumer<double[]> rowReader) {
        IntStream.Builder runEnds = IntStream.builder();
        LongStream.Builder labels = LongStream.builder();
        double[] row = new double[size.width()];
        long previous = 0;
        for (int y = 0, index = 0; y < size.height(); y++) {
            rowReader.accept(row, y);
            for (int x = 0; x < row.length; x++, index++) {
                long bits = Double.doubleToLongBits(row[x]);
                if (index > 0 && bits == previous) continue;
                if (index > 0) runEnds.add(index);
                labels.add(bits);
                previous = bits;
            }
        }
        return new LabelImage(
                size, runEnds.add(size.area()).build().toArray(), labels.build().toArray());
    }

    /**
     * Encodes runs; {@code repeatCountAt} returns how many following pixels have the same label, or a negative value if
     * all do.
     */
    private static LabelImage of(Size size, IntToLongFunction labelAt, IntUnaryOperator repeatCountAt) {
        IntStream.Builder runs = IntStream.builder();
        for (int index = 0; index < size.area(); runs.add(index)) {
            int repeatCount = repeatCountAt.applyAsInt(index);
            index = repeatCount < 0 ? size.area() : index + repeatCount + 1;
        }
        int[] endIndices = runs.build().toArray();
        return new LabelImage(
                size,
                endIndices,
                Arrays.stream(endIndices)
                        .mapToLong(end -> labelAt.applyAsLong(end - 1))
                        .toArray());
    }

    LabelImage mapLabels(LongUnaryOperator mapping) {
        long[] mappedLabels = streamLabels().map(mapping).toArray();
        int[] retainedRuns = IntStream.range(0, mappedLabels.length)
                .filter(run -> run == mappedLabels.length - 1 || mappedLabels[run] != mappedLabels[run + 1])
                .toArray();
        return new LabelImage(
                size,
                Arrays.stream(retainedRuns).map(run -> runEnds[run]).toArray(),
                Arrays.stream(retainedRuns).mapToLong(run -> mappedLabels[run]).toArray());
    }

    /** Returns the label of each run. */
    LongStream streamLabels() {
        return Arrays.stream(labels);
    }

    /** Returns the distinct labels in ascending order. */
    long[] findDistinctLabels() {
        long[] sorted = labels.clone();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(index -> index == 0 || sorted[index] != sorted[index - 1])
                .mapToLong(index -> sorted[index])
                .toArray();
    }

    /** Returns for each row-major pixel the index of its label in {@code distinctLabels}. */
    int[] toLabelIndices(long[] distinctLabels) {
        int[] indices = new int[size.area()];
        for (int run = 0; run < labels.length; run++)
            Arrays.fill(indices, getRunStart(run), runEnds[run], Arrays.binarySearch(distinctLabels, labels[run]));
        return indices;
    }

    /** Returns the number of pixels whose label passes {@code labelFilter}. */
    int computeArea(LongPredicate labelFilter) {
        return IntStream.range(0, labels.length)
                .filter(run -> labelFilter.test(labels[run]))
                .map(run -> runEnds[run] - getRunStart(run))
                .sum();
    }

    /** Returns the fraction of the image's border pixels whose label passes {@code labelFilter}. */
    double computeBorderFraction(LongPredicate labelFilter) {
        int width = size.width();
        return IntStream.concat(
                        IntStream.range(0, width).flatMap(x -> IntStream.of(x, size.area() - 1 - x)),
                        IntStream.range(0, size.height()).flatMap(y -> IntStream.of(y * width, y * width + width - 1)))
                .map(index -> labelFilter.test(labels[Math.abs(Arrays.binarySearch(runEnds, index) + 1)]) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private int getRunStart(int run) {
        return run == 0 ? 0 : runEnds[run - 1];
    }
}

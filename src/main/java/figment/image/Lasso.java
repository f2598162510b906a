package figment.image;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** The interior of a closed polygon under the nonzero winding rule, so that a self-overlapping path leaves no hole. */
public final class Lasso implements SpanRegion {
    private final double[] xs;
    private final double[] ys;

    /** Takes ownership of the vertex coordinates. The last vertex connects to the first. */
    public Lasso(double[] xs, double[] ys) {
        this.xs = xs;
        this.ys = ys;
    }

    @Override
    public BoundingBox bounds() {
        DoubleSummaryStatistics xRange = Arrays.stream(xs).summaryStatistics();
        DoubleSummaryStatistics yRange = Arrays.stream(ys).summaryStatistics();
        return BoundingBox.fromEdges(
                (int) Math.floor(xRange.getMin()), (int) Math.floor(yRange.getMin()),
                (int) Math.ceil(xRange.getMax()), (int) Math.ceil(yRange.getMax()));
    }

    @Override
    public int[] getSpans(int y) {
        IntStream.Builder spans = IntStream.builder();
        int winding = 0;
        for (int crossing : findCrossings(y + 0.5)) {
            int previousWinding = winding;
            winding += (crossing & 1) == 0 ? -1 : 1;
            if (previousWinding == 0 || winding == 0) spans.add(crossing >> 1);
        }
        return spans.build().toArray();
    }

    /**
     * Returns the sorted edge crossings at height {@code y}, each encoded as twice the next column, plus 1 for a
     * downward edge.
     */
    private int[] findCrossings(double y) {
        IntStream.Builder crossings = IntStream.builder();
        for (int to = 0, from = xs.length - 1; to < xs.length; from = to++) {
            boolean downwards = ys[to] > y;
            if (downwards == (ys[from] > y)) continue;
            double x = xs[from] + (y - ys[from]) * (xs[to] - xs[from]) / (ys[to] - ys[from]);
            crossings.add(2 * (int) Math.ceil(x - 0.5) + (downwards ? 1 : 0));
        }
        return crossings.build().sorted().toArray();
    }
}

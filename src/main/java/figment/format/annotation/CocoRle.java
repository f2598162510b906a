package figment.format.annotation;

import figment.image.Size;
import figment.image.ops.RunLengthRegion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** COCO run-length encoding. Runs are in column-major order and alternate, starting with background. */
public final class CocoRle {
    private static final int DIGIT_BITS = 5;
    private static final int DIGIT_MASK = 0x1F;
    private static final int SIGN_BIT = 0x10;
    private static final int CONTINUATION_BIT = 0x20;
    private static final char ASCII_OFFSET = '0';

    /** pycocotools traces polygon edges on a grid with this many steps per pixel. */
    private static final int SUPERSAMPLING = 5;

    private CocoRle() {}

    /**
     * Encodes runs as a compressed RLE string, five bits per character. From index 3 on, run {@code i} is stored as its
     * difference from run {@code i - 2}.
     */
    public static String encodeString(int[] runs) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < runs.length; i++) {
            long remainingBits = (long) runs[i] - (i > 2 ? runs[i - 2] : 0);
            for (boolean hasMoreDigits = true; hasMoreDigits; ) {
                int digit = (int) (remainingBits & DIGIT_MASK);
                remainingBits >>= DIGIT_BITS;
                hasMoreDigits = remainingBits != ((digit & SIGN_BIT) == 0 ? 0 : -1);
                text.append((char) (ASCII_OFFSET + (hasMoreDigits ? digit | CONTINUATION_BIT : digit)));
            }
        }
        return text.toString();
    }

    static int[] decodeString(String text) {
        int[] runs = new int[text.length()];
        int outputCount = 0;
        for (int charIndex = 0; charIndex < text.length(); outputCount++) {
            long run = 0;
            int shift = 0;
            int digit;
            do {
                digit = charIndex < text.length() ? text.charAt(charIndex++) - ASCII_OFFSET : -1;
                if (digit < 0 || digit > (CONTINUATION_BIT | DIGIT_MASK))
                    throw new IllegalArgumentException(
                            "the RLE 'counts' string is malformed at character " + charIndex);
                run |= (long) (digit & DIGIT_MASK) << shift;
                shift += DIGIT_BITS;
            } while ((digit & CONTINUATION_BIT) != 0);
            if ((digit & SIGN_BIT) != 0) run |= -1L << shift;
            runs[outputCount] = (int) run + (outputCount > 2 ? runs[outputCount - 2] : 0);
        }
        return Arrays.copyOf(runs, outputCount);
    }

    static void paint(int[] runs, InstanceRaster raster) {
        int height = raster.size().height();
        if (Arrays.stream(runs).anyMatch(run -> run < 0)
                || Arrays.stream(runs).asLongStream().sum() != raster.size().area()) {
            throw new IllegalArgumentException(
                    "the RLE 'counts' must be non-negative and sum to the area of a " + raster.size() + " image");
        }
        for (int i = 0, start = 0; i < runs.length; start += runs[i++]) {
            for (int pixelIndex = start; i % 2 == 1 && pixelIndex < start + runs[i]; pixelIndex++)
                raster.paint(pixelIndex / height, pixelIndex % height);
        }
    }

    /** Returns the runs of {@code region}, identical to those of pycocotools: only the first run can be empty. */
    public static int[] of(RunLengthRegion region) {
        Size size = region.imageSize();
        int[] transitions = region.findRowDifferences(0).stream()
                .flatMapToInt(edge -> IntStream.range(edge.from(), edge.to()).map(x -> x * size.height() + edge.y()))
                .filter(pixelIndex -> pixelIndex < size.area())
                .sorted()
                .toArray();
        int outputCount = 0;
        for (int pixelIndex : transitions) {
            if (outputCount > 0 && transitions[outputCount - 1] == pixelIndex)
                outputCount--; // The run continues at the top of the next column.
            else transitions[outputCount++] = pixelIndex;
        }
        return fromTransitions(Arrays.copyOf(transitions, outputCount), size);
    }

    /** Converts column-major indices of mask transitions to runs. A duplicate index gives an empty run. */
    static int[] fromTransitions(int[] transitions, Size size) {
        Arrays.sort(transitions);
        int[] runs = new int[transitions.length + 1];
        Arrays.setAll(
                runs, i -> (i < transitions.length ? transitions[i] : size.area()) - (i > 0 ? transitions[i - 1] : 0));
        return runs;
    }

    /**
     * Rasterizes a polygon of x, y pairs to runs, pixel-identical to pycocotools. A transition is placed wherever an
     * edge crosses the center of a column.
     */
    static int[] ofPolygon(double[] points, Size size) {
        IntStream.Builder transitions = IntStream.builder();
        for (PolygonRasterizer.Edge edge : PolygonRasterizer.extractEdges(List.of(points), size)) {
            addEdgeCrossings(
                    toSupersampled(edge.fromX()),
                    toSupersampled(edge.fromY()),
                    toSupersampled(edge.toX()),
                    toSupersampled(edge.toY()),
                    size,
                    transitions);
        }
        return fromTransitions(transitions.build().toArray(), size);
    }

    private static int toSupersampled(double coordinate) {
        return (int) (SUPERSAMPLING * coordinate + 0.5);
    }

    /**
     * Traces an edge in the increasing direction of its major axis, so that rounding does not depend on the winding
     * order.
     */
    private static void addEdgeCrossings(
            int fromX, int fromY, int toX, int toY, Size size, IntStream.Builder transitions) {
        boolean isXMajor = Math.abs(toX - fromX) >= Math.abs(toY - fromY);
        if (isXMajor ? fromX > toX : fromY > toY) {
            addEdgeCrossings(toX, toY, fromX, fromY, size, transitions);
            return;
        }
        int stepCount = isXMajor ? toX - fromX : toY - fromY;
        double slope = stepCount == 0 ? 0 : (double) (isXMajor ? toY - fromY : toX - fromX) / stepCount;
        for (int step = 0, previousX = 0, previousY = 0; step <= stepCount; step++) {
            int x = isXMajor ? fromX + step : (int) (fromX + slope * step + 0.5);
            int y = isXMajor ? (int) (fromY + slope * step + 0.5) : fromY + step;
            int left = Math.min(x, previousX);
            if (step > 0
                    && x != previousX
                    && left >= 0
                    && left % SUPERSAMPLING == SUPERSAMPLING / 2
                    && left / SUPERSAMPLING < size.width()) {
                double row = (Math.min(y, previousY) + 0.5) / SUPERSAMPLING - 0.5;
                transitions.add(
                        left / SUPERSAMPLING * size.height() + (int) Math.ceil(Math.clamp(row, 0, size.height())));
            }
            previousX = x;
            previousY = y;
        }
    }
}

package figment.image.ops;

import figment.image.Mask;
import figment.image.SpanRegion;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Encodes a row of pixels in the format of {@link SpanRegion#getSpans}. */
final class SpanEncoder {
    private SpanEncoder() {}

    /** Returns the foreground spans of row {@code y}. */
    static int[] encode(Mask mask, int y) {
        byte[] row = new byte[mask.size().width() + 2];
        mask.read(0, y, 1, row.length - 2, row, 1);
        IntStream.Builder spans = IntStream.builder();
        for (int x = 0; ; x++) {
            int runLength = Arrays.mismatch(row, x, row.length - 1, row, x + 1, row.length);
            if (runLength < 0) return spans.build().toArray();
            x += runLength;
            spans.add(x);
        }
    }

    static int[] encode(BitSet row) {
        IntStream.Builder spans = IntStream.builder();
        for (int from = row.nextSetBit(0), to; from >= 0; from = row.nextSetBit(to)) {
            to = row.nextClearBit(from);
            spans.add(from).add(to);
        }
        return spans.build().toArray();
    }
}

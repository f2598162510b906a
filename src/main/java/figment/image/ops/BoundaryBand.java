package figment.image.ops;

import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.Size;
import figment.image.SpanRegion;
import figment.job.Job;
import java.util.BitSet;
import java.util.List;

/** The pixels that have both foreground and background of a mask within a given Euclidean radius. */
public final class BoundaryBand implements SpanRegion {
    private final Size size;
    private final List<int[]> spans;

    public BoundaryBand(Mask mask, int radius, Job job) {
        size = mask.size();
        List<int[]> foregroundSpans = job.map(size.height(), y -> SpanEncoder.encode(mask, y));
        spans = job.map(size.height(), y -> computeRowSpans(foregroundSpans, y, radius));
    }

    private int[] computeRowSpans(List<int[]> foregroundSpans, int y, int radius) {
        BitSet nearForeground = new BitSet(size.width());
        BitSet nearBackground = new BitSet(size.width());
        for (int row = Math.max(0, y - radius); row <= Math.min(size.height() - 1, y + radius); row++) {
            int halfChord = (int) Math.sqrt(radius * radius - (row - y) * (row - y));
            int[] edges = foregroundSpans.get(row);
            for (int i = 0, from = 0; i <= edges.length; i++) {
                int to = i < edges.length ? edges[i] : size.width();
                BitSet dilated = i % 2 == 0 ? nearBackground : nearForeground;
                if (to > from) dilated.set(Math.max(0, from - halfChord), Math.min(size.width(), to + halfChord));
                from = to;
            }
        }
        nearForeground.and(nearBackground);
        return SpanEncoder.encode(nearForeground);
    }

    @Override
    public BoundingBox bounds() {
        return size.bounds();
    }

    @Override
    public int[] getSpans(int y) {
        return y < 0 || y >= size.height() ? new int[0] : spans.get(y);
    }
}

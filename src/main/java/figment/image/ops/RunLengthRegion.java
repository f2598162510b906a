package figment.image.ops;

import figment.image.BoundingBox;
import figment.image.Mask;
import figment.image.Size;
import figment.image.TiledPlane;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One or more complete 8-connected components of a mask, as horizontal runs in raster order. */
public final class RunLengthRegion {
    private final TiledPlane mask;
    private final List<Run> runs;

    /** The pixels of row {@code y} in the columns [{@code from}, {@code to}). */
    public record Run(int y, int from, int to) {
        public int length() {
            return to - from;
        }
    }

    private RunLengthRegion(TiledPlane mask, List<Run> runs) {
        this.mask = mask;
        this.runs = runs;
    }

    /** Returns the whole foreground of {@code mask}. */
    public static RunLengthRegion of(Mask mask) {
        Mask materialized = mask.materialize(Job.serial());
        List<Run> runs = new ArrayList<>();
        for (int y = 0; y < mask.size().height(); y++) {
            int[] spans = SpanEncoder.encode(materialized, y);
            for (int i = 0; i < spans.length; i += 2) runs.add(new Run(y, spans[i], spans[i + 1]));
        }
        return new RunLengthRegion(materialized.toTiledPlane(), runs);
    }

    public List<Run> runs() {
        return runs;
    }

    /** Returns the size of the source mask. */
    public Size imageSize() {
        return mask.size();
    }

    /** Returns whether a pixel is foreground in the source mask, in any component; false outside the image. */
    public boolean isObject(int x, int y) {
        return x >= 0 && y >= 0 && x < imageSize().width() && y < imageSize().height() && mask.get(x, y) != 0;
    }

    public long area() {
        return runs.stream().mapToLong(Run::length).sum();
    }

    public BoundingBox bounds() {
        return runs.stream()
                .map(run -> new BoundingBox(run.from, run.y, run.length(), 1))
                .reduce(new BoundingBox(0, 0, 0, 0), BoundingBox::union);
    }

    /**
     * Returns the runs in which a row differs from the previous row shifted right by {@code shift} pixels, including
     * the row below the last. For a shift of 0, these are the horizontal boundary segments.
     */
    public List<Run> findRowDifferences(int shift) {
        long stride = imageSize().width() + 3L;
        long[] endpoints = new long[4 * runs.size()];
        int count = 0;
        for (Run run : runs) {
            for (int x : new int[] {run.from + 1, run.to + 1}) {
                endpoints[count++] = run.y * stride + x;
                endpoints[count++] = (run.y + 1) * stride + x + shift;
            }
        }
        Arrays.sort(endpoints);
        List<Run> differences = new ArrayList<>();
        for (int i = 0; i < endpoints.length; i += 2) {
            if (endpoints[i] == endpoints[i + 1]) continue;
            differences.add(new Run(
                    (int) (endpoints[i] / stride),
                    (int) (endpoints[i] % stride) - 1,
                    (int) (endpoints[i + 1] % stride) - 1));
        }
        return differences;
    }

    /** Returns the 8-connected components, in the raster order of their first pixels. */
    public List<RunLengthRegion> findConnectedComponents() {
        DisjointSets sets = new DisjointSets(runs.size());
        for (int below = 0, first = 0; below < runs.size(); below++) {
            Run run = runs.get(below);
            while (endsBefore(runs.get(first), run)) first++;
            for (int above = first; runs.get(above).y < run.y && runs.get(above).from <= run.to; above++) {
                sets.union(below, above);
            }
        }
        Map<Integer, List<Run>> components = new LinkedHashMap<>();
        for (int i = 0; i < runs.size(); i++)
            components.computeIfAbsent(sets.findRoot(i), _ -> new ArrayList<>()).add(runs.get(i));
        return components.values().stream()
                .map(component -> new RunLengthRegion(mask, component))
                .toList();
    }

    /** Returns whether {@code earlier} precedes, in raster order, every run that could touch {@code run} from above. */
    private static boolean endsBefore(Run earlier, Run run) {
        return earlier.y < run.y - 1 || (earlier.y == run.y - 1 && earlier.to < run.from);
    }
}

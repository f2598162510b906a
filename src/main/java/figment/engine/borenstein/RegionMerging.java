package figment.engine.borenstein;

import figment.image.Patch;
import figment.image.ops.DisjointSets;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Bottom-up segmentation of a grayscale patch: merges adjacent regions in approximate order of the increase in squared
 * error (Ward's criterion).
 */
final class RegionMerging {
    private RegionMerging() {}

    /** Returns a region label for each pixel, which is the index of the region's representative pixel. */
    static int[] segment(Patch gray, int targetRegionCount) {
        int side = gray.side();
        float[] sums = gray.values().clone();
        DisjointSets regions = new DisjointSets(sums.length);
        int[] areas = new int[sums.length];
        Arrays.fill(areas, 1);
        // Each sweep applies the merges below a growing cost threshold, which avoids a priority queue.
        int regionCount = sums.length;
        for (float maxCost = 1e-5f; regionCount > targetRegionCount; maxCost *= 1.5f) {
            for (int edge = 0; edge < 2 * sums.length && regionCount > targetRegionCount; edge++) {
                int pixel = edge / 2;
                if (edge % 2 == 0 ? pixel % side == 0 : pixel < side) continue;
                int a = regions.findRoot(pixel);
                int b = regions.findRoot(pixel - (edge % 2 == 0 ? 1 : side));
                float difference = sums[a] / areas[a] - sums[b] / areas[b];
                if (a == b || difference * difference * areas[a] * areas[b] / (areas[a] + areas[b]) > maxCost) continue;
                regions.union(a, b);
                sums[b] += sums[a];
                areas[b] += areas[a];
                regionCount--;
            }
        }
        return IntStream.range(0, sums.length).map(regions::findRoot).toArray();
    }
}

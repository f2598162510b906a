package figment.engine.shape;

import figment.engine.clustering.KMeans;
import figment.image.Patch;
import figment.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * K-means clustering of mask patches that also shifts each patch's window to align it with its cluster center (Shotton
 * 2004, algorithm 3).
 *
 * <p>Departures from the report: an empty cluster is reseeded with the patch of largest error, and the only member of a
 * cluster is not shifted.
 */
final class TranslationInvariantClustering {
    private final List<Patch> patches;
    private final int side;
    private final int[] lefts;
    private final int[] tops;
    private final float[][] windows;
    private final float[] errors;
    private int[] assignments;
    private List<float[]> centers;

    /** Centers every window in its patch, and takes the first {@code clusterCount} windows as the initial centers. */
    TranslationInvariantClustering(List<Patch> patches, int side, int clusterCount) {
        this.patches = patches;
        this.side = side;
        lefts = patches.stream().mapToInt(patch -> (patch.side() - side) / 2).toArray();
        tops = lefts.clone();
        windows = new float[patches.size()][];
        Arrays.setAll(windows, i -> patches.get(i).crop(lefts[i], tops[i], side).values());
        errors = new float[patches.size()];
        assignments = new int[patches.size()];
        centers = List.of(windows).subList(0, Math.min(clusterCount, windows.length));
    }

    /** Iterates until convergence, or at most {@code maxIterations} times. */
    void run(int maxIterations, Job job) {
        for (int iteration = 0; iteration < maxIterations; iteration++) {
            int[] previousAssignments = assignments;
            assignments = KMeans.assignToNearest(centers, KMeans.toColumnMatrix(List.of(windows)));
            refillEmptyClusters();
            centers = KMeans.computeCentroids(List.of(windows), assignments);
            boolean shifted = job.map(centers.size(), this::alignMembers).contains(true);
            centers = KMeans.computeCentroids(List.of(windows), assignments);
            if (!shifted && Arrays.equals(previousAssignments, assignments)) return;
        }
    }

    private void refillEmptyClusters() {
        int[] sizes = new int[centers.size()];
        for (int cluster : assignments) sizes[cluster]++;
        for (int cluster = 0; cluster < sizes.length; cluster++) {
            if (sizes[cluster] > 0) continue;
            int worst = -1;
            for (int i = 0; i < errors.length; i++) {
                if (sizes[assignments[i]] > 1 && (worst < 0 || errors[i] > errors[worst])) worst = i;
            }
            sizes[assignments[worst]]--;
            assignments[worst] = cluster;
        }
    }

    /** Shifts each member by up to one pixel to best fit the mean of the others. Returns whether any member moved. */
    private boolean alignMembers(int cluster) {
        List<Integer> members = getMembers(cluster);
        float[] mean = centers.get(cluster).clone();
        float[] leaveOneOutMean = new float[mean.length];
        int memberCount = members.size();
        boolean shifted = false;
        for (int member : memberCount > 1 ? members : List.<Integer>of()) {
            float[] previousWindow = windows[member];
            for (int k = 0; k < mean.length; k++)
                leaveOneOutMean[k] = (memberCount * mean[k] - previousWindow[k]) / (memberCount - 1);
            if (!alignMember(member, leaveOneOutMean)) continue;
            shifted = true;
            for (int k = 0; k < mean.length; k++) mean[k] += (windows[member][k] - previousWindow[k]) / memberCount;
        }
        return shifted;
    }

    private boolean alignMember(int member, float[] center) {
        Patch patch = patches.get(member);
        int maxOffset = patch.side() - side;
        int left = lefts[member];
        int top = tops[member];
        errors[member] = computeSquaredDistance(patch, left, top, center, Float.POSITIVE_INFINITY);
        for (int y = Math.max(0, top - 1); y <= Math.min(maxOffset, top + 1); y++) {
            for (int x = Math.max(0, left - 1); x <= Math.min(maxOffset, left + 1); x++) {
                float error = x == left && y == top
                        ? errors[member]
                        : computeSquaredDistance(patch, x, y, center, errors[member]);
                if (error < errors[member]) {
                    errors[member] = error;
                    lefts[member] = x;
                    tops[member] = y;
                }
            }
        }
        if (lefts[member] == left && tops[member] == top) return false;
        windows[member] = patch.crop(lefts[member], tops[member], side).values();
        return true;
    }

    /** Returns the squared distance from a window to {@code center}. Stops early once the sum exceeds {@code bound}. */
    private float computeSquaredDistance(Patch patch, int left, int top, float[] center, float bound) {
        float[] values = patch.values();
        float sum = 0;
        for (int y = 0; y < side && sum <= bound; y++) {
            float rowSum = 0;
            for (int x = 0, start = (top + y) * patch.side() + left; x < side; x++) {
                float difference = values[start + x] - center[y * side + x];
                rowSum += difference * difference;
            }
            sum += rowSum;
        }
        return sum;
    }

    /** Returns the sum of squared distances from the windows to their cluster centers. */
    double computeEnergy() {
        return IntStream.range(0, windows.length)
                .mapToDouble(i -> computeSquaredDistance(
                        patches.get(i), lefts[i], tops[i], centers.get(assignments[i]), Float.POSITIVE_INFINITY))
                .sum();
    }

    List<Patch> getCenters() {
        return centers.stream().map(center -> new Patch(side, 1, center)).toList();
    }

    private List<Integer> getMembers(int cluster) {
        return IntStream.range(0, assignments.length)
                .filter(i -> assignments[i] == cluster)
                .boxed()
                .toList();
    }

    /** Returns the members of {@code cluster} in order of increasing error. */
    List<Member> getMembersSortedByError(int cluster) {
        List<Integer> members = new ArrayList<>(getMembers(cluster));
        members.sort(Comparator.comparingDouble(member -> errors[member]));
        return members.stream().map(i -> new Member(i, lefts[i], tops[i])).toList();
    }

    /** A patch index and the top-left corner of the window within that patch. */
    record Member(int patchIndex, int left, int top) {}
}
